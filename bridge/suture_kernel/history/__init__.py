"""Performing commands, and taking them back."""
