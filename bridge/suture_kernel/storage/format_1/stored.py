"""Reading a file of format 1, as plain maps. Nothing here follows today's classes."""

import hashlib
import sqlite3
from collections.abc import Iterator
from typing import Any

import msgpack

FORMAT_1 = 1
SCHEMA_DIGEST = "8350e2ee45458f7f2fea43f6ef64354f5556711d68f2cf6f68300ef37d9d4f8a"

Plain = dict[str, Any]


def has_schema(database: sqlite3.Connection) -> bool:
    schema = sorted(database.execute("SELECT name, sql FROM sqlite_master"))
    return hashlib.sha256(repr(schema).encode()).hexdigest() == SCHEMA_DIGEST


def read_record(data: bytes) -> Plain:
    """Its fields. Its kind is the start of its key."""
    _, fields = _unpack(data)
    return dict(fields)


def read_entry(data: bytes) -> Plain:
    """With its command's `kind` beside the command, and each image as `read_record` gives it, or None."""
    entry: Plain = _unpack(data)
    entry["kind"], entry["command"] = entry["command"]
    for side in ("before", "after"):
        entry[side] = {key: image and image[1] for key, image in entry[side].items()}
    return entry


def records(database: sqlite3.Connection) -> Iterator[tuple[str, Plain]]:
    """In the order in which they were first stored."""
    for key, data in database.execute("SELECT key, data FROM records ORDER BY rowid"):
        yield key, read_record(data)


def entries(database: sqlite3.Connection) -> Iterator[Plain]:
    for (data,) in database.execute("SELECT data FROM entries ORDER BY seq"):
        yield read_entry(data)


def archived(database: sqlite3.Connection) -> set[str]:
    return {patient for (patient,) in database.execute("SELECT patient FROM sheets WHERE archived")}


def last_touches(database: sqlite3.Connection) -> dict[str, int]:
    """For each record, the latest entry in force that read it."""
    undone = "SELECT seq FROM entries WHERE standing = 'undone'"
    return dict(
        database.execute(f"SELECT key, max(seq) FROM touches WHERE seq NOT IN ({undone}) GROUP BY key")
    )


def _unpack(data: bytes) -> Any:
    return msgpack.unpackb(data, strict_map_key=False)
