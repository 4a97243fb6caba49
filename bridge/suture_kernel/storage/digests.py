"""Knowing a request again, by a digest of its name and its fields.

Digests are stored, so the same request must keep its digest in later releases. A field that is new to a
request, or to a record within one, is therefore declared as `field(default=..., metadata=ADDED)`, and is left
out while it has that default.
"""

import hashlib
import json
from functools import cache
from typing import Any

from attrs import fields

from .packing import fields_of

ADDED = {"added": True}


def digest_of(msg_type: str, request: object) -> bytes:
    """`request` is a record, or its fields as a map."""
    return hashlib.sha256(_to_json([_name_in_digest(msg_type), request]).encode()).digest()


def _name_in_digest(msg_type: str) -> str:
    """`end_combat_request` is `EndCombat`."""
    return msg_type.removesuffix("_request").title().replace("_", "")


def _fields_that_count(record: object) -> dict[str, Any]:
    shape: type = type(record)
    values, defaults = fields_of(record), _added_defaults(shape)
    if defaults:
        values = values.copy()
        for name, default in defaults.items():
            if values[name] == default:
                del values[name]
    return values


_to_json = json.JSONEncoder(default=_fields_that_count, sort_keys=True, check_circular=False).encode


@cache
def _added_defaults(shape: Any) -> dict[str, Any]:
    return {each.name: each.default for each in fields(shape) if each.metadata == ADDED}
