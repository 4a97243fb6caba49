"""Knowing a request again that format 1 answered.

It kept only a digest of the request, made from every field that the request then had.
"""

from ..digests import digest_of, fields_that_count
from ..packing import fields_of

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
