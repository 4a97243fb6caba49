"""Knowing a request again, by a digest of its fields.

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


def digest_of(request: object) -> bytes:
    text = json.dumps([type(request).__name__, request], default=_fields_that_count, sort_keys=True)
    return hashlib.sha256(text.encode()).digest()


def _fields_that_count(record: object) -> dict[str, Any]:
    shape: type = type(record)
    values, defaults = fields_of(record), _added_defaults(shape)
    if not defaults:
        return values
    return {name: value for name, value in values.items() if name not in defaults or value != defaults[name]}


@cache
def _added_defaults(shape: Any) -> dict[str, Any]:
    return {each.name: each.default for each in fields(shape) if each.metadata == ADDED}
