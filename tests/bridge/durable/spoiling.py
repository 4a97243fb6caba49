"""Ways in which a campaign's file goes bad."""

import sqlite3
from contextlib import closing

from tests.bridge.screen.test_backups import running


def scramble_a_page(file):
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)


SPOILERS = {
    "garbage": lambda file: file.write_bytes(b"scrambled" * 1000),
    "truncated": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "one byte": lambda file: file.write_bytes(b"S"),
    "emptied": lambda file: file.write_bytes(b""),
    "bad page": scramble_a_page,
    "bad record": running("UPDATE records SET data = x'c1' WHERE name = 'ann'"),
    "bad name": running("UPDATE memos SET data = x'c1' WHERE name = 'name'"),
    "lost table": running("DROP TABLE sheets"),
}
spoil_history = running("UPDATE entries SET data = x'c1'")
