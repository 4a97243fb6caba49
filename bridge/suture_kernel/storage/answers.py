"""The first answer to each command that changed something, so that none is carried out twice."""

import sqlite3
from typing import Any

import msgpack
from attrs import frozen

from .packing import compress, decompress, pack


@frozen
class Answered:
    digest: bytes
    reply: dict[str, Any]


def find_answer(database: sqlite3.Connection, command_id: str) -> Answered | None:
    row = database.execute("SELECT digest, reply FROM answers WHERE command_id = ?", (command_id,)).fetchone()
    return Answered(row[0], msgpack.unpackb(decompress(row[1]))) if row else None


def keep_answer(database: sqlite3.Connection, command_id: str, digest: bytes, reply: object) -> None:
    packed = compress(pack(reply))
    database.execute("INSERT INTO answers VALUES (?, ?, ?)", (command_id, digest, packed))
