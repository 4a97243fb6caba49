"""Reading a file of format 1, as plain maps. Nothing here follows today's classes."""

import hashlib
from typing import Any

from ..database import Database
from ..digests import digest_of, fields_that_count
from ..packing import fields_of, unpack

FORMAT_1 = 1
SCHEMA_DIGEST = "8350e2ee45458f7f2fea43f6ef64354f5556711d68f2cf6f68300ef37d9d4f8a"
HOST_REST = "host rest"

Plain = dict[str, Any]


def has_schema(database: Database) -> bool:
    return hashlib.sha256(repr(database.schema()).encode()).hexdigest() == SCHEMA_DIGEST


def read_record(data: bytes) -> Plain:
    """Its fields. Its kind is the start of its key."""
    _, fields = unpack(data)
    return dict(fields)


def read_entry(data: bytes) -> Plain:
    """With its command's `kind` beside the command, and each image as `read_record` gives it, or None."""
    entry: Plain = unpack(data)
    entry["kind"], entry["command"] = entry["command"]
    for side in ("before", "after"):
        entry[side] = {key: image and image[1] for key, image in entry[side].items()}
    return entry


# Format 1's commands listed whom to charge, where today's say only what was done.


def command_of(entry: Plain) -> tuple[str, Plain]:
    """In today's terms, its kind and fields. The reader passes over any that today's command lacks."""
    kind, command = entry["kind"], entry["command"]
    if kind == "turn":
        return kind, _turn(command, entry["before"].get(f"combat:{command['combat']['id']}"))
    if kind == "wait" and command["cause"] == HOST_REST:
        return "rest-alone", {"patient": command["patients"][0], "seconds": command["seconds"]}
    return kind, command


def had_turn(combat: Plain) -> list[str]:
    """Whoever is up counts, even if they were let off for having paid that round in another fight."""
    position, furthest = combat["position"], combat["furthest_round"]
    charged = [patient for patient, round in combat["charged"].items() if round >= furthest]
    return list(dict.fromkeys((*charged, *(_up(position) if position["round"] == furthest else ()))))


def _turn(command: Plain, before: Plain | None) -> Plain:
    combat, steps = command["combat"], command["steps"]
    to = combat["position"]
    started = {step["patient"] for step in steps if (step["phase"], step["round"]) == ("start", to["round"])}
    is_first = not (before and before["position"]["round"])
    return {
        "combat": combat["id"],
        "hosted": combat["hosted"],
        "to": to,
        # Everyone whom the tracker had passed was charged at once, or in a fight first seen late, let off.
        "missed": bool(set(had_turn(combat) if is_first else started) - set(_up(to))),
        "waived": not (steps or command["clock_moved"])
        and combat["charged"] != (before or {}).get("charged", {}),
        "notices": command["notices"],
    }


def _up(position: Plain) -> list[str]:
    return [
        each["patient"] for each in position["order"] if each["id"] == position["current"] and each["patient"]
    ]


# Knowing a request again that format 1 answered.
#
# It kept only a digest of the request, made from every field that the request then had.

NEWER = {"report_request": ("deleted",), "turn_request": ("missed", "time_delta")}
"""The fields that requests gained with format 2."""
WRITE = "id after old revision new temp keeps_hp damage parts critical healing undoes_damage rest regained"
RECORDS = {
    "readings": "patient name party hidden hp max_hp write stamp fresh kind near temp ally sheet",
    "write": WRITE,
    "stamp": WRITE,
    "parts": "damage_type amount",
    "world": "id serial",
    "preferences": "players_roll_saves",
    "resting": "patient nurse",
    "host": "dying rest",
    "order": "id patient defeated",
}
"""The fields of each record within a request, by the name of the field that holds it."""
REMOVED = {"regained": 0}


def digest_in_format_1(msg_type: str, request: object) -> bytes:
    values, newer = fields_that_count(request), NEWER.get(msg_type, ())
    then = {name: _as_then(value, RECORDS.get(name)) for name, value in values.items() if name not in newer}
    return digest_of(msg_type, then)


def _as_then(value: object, names: str | None) -> object:
    """A record, or a tuple of them, with only the fields that are named."""
    if names is None or value is None:
        return value
    if isinstance(value, tuple):
        return [_as_then(each, names) for each in value]
    fields = REMOVED | fields_of(value)
    return {name: _as_then(fields.get(name), RECORDS.get(name)) for name in names.split()}
