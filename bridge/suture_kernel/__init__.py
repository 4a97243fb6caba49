"""A campaign as a protocol."""
