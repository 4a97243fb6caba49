"""Running one command."""
