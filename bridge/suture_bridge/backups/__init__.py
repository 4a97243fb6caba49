"""Copies of campaigns. Each is one SQLite file in the data folder's `backups`.

folder.py     those that the GM makes, adds and restores
rotation.py   the automatic ones
restoring.py  fitting a restored campaign to Foundry as it now is
upgrading.py  bringing a file up to today's format, and keeping the old one
rescue.py     saving a campaign whose open file another program has disturbed
files.py      how any of them is written and named
"""
