"""A campaign's SQLite file. All of Suture's SQL is in this package.

A campaign stores three kinds of thing:

- The present: one *record* for each patient, kind and combat, for the clock, and for the campaign itself
  (`record_store.py`).
- The past: one journal *entry* for each command, with its dice, its events, and an *image* of each record
  before and after it (`entries.py`, `journal.py`). Loading never runs a rule.
- What is known of Foundry, which no undo changes: sheets, chat cards, memos, answers and the lease
  (`side_tables.py`).

Each request is one transaction (`database.py`), so the three always agree. Values are msgpack maps by field
name (`codec.py`). A new field therefore needs a default, and no stored field may be renamed. `format_1/`
upgrades the files of the first release.
"""
