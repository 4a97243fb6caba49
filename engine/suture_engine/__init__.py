"""Suture's rules: synchronous, deterministic, and without I/O beyond reading their own tables."""
