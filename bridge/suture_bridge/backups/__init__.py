"""Copies of campaigns. Each is one SQLite file in the data folder's `backups`.

folder.py     those that the GM makes, adds and restores
rotation.py   the automatic ones
upgrading.py  bringing a file up to today's format, and keeping the old one
files.py      how any of them is written and named
"""
