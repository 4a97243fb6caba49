"""Knowing a request again, by a digest of its name and its fields.

Digests are stored, so the same request must keep its digest in later releases. A field that is new to a
request, or to a record within one, is therefore declared as `field(default=..., metadata=ADDED)`, and is left
out while it has that default.

The digest is the SHA-256 of `json.dumps([name, fields], sort_keys=True)`. That text is put together from
pieces here, so that a record which every turn lists again is written as JSON only once.
"""

import hashlib
import json
from functools import cache
from typing import Any, TypeVar

from attrs import fields, has

from .packing import fields_of

K = TypeVar("K")
V = TypeVar("V")

ADDED = {"added": True}
MOST_RECENT_ITEMS = 512
LARGEST_RECENT_ITEM = 2048


class RecentItems(dict[K, V]):
    """What was lately worked out from the items of requests' lists. It keeps few, and only small ones."""

    def keep(self, key: K, value: V, size: int) -> V:
        if len(self) >= MOST_RECENT_ITEMS:
            self.clear()
        if size <= LARGEST_RECENT_ITEM:
            self[key] = value
        return value


_texts = RecentItems[int, tuple[object, str]]()
"""By the `id` of a record: the record itself, so that no other can get its `id`, and its JSON."""


def digest_of(msg_type: str, request: object) -> bytes:
    """`request` is a record, or its fields as a map."""
    values = request if isinstance(request, dict) else fields_that_count(request)
    members = ", ".join([f'"{name}": {_field_as_json(values[name])}' for name in sorted(values)])
    return hashlib.sha256(f'["{_name_in_digest(msg_type)}", {{{members}}}]'.encode()).digest()


def _field_as_json(value: Any) -> str:
    if type(value) is tuple and value and has(type(value[0])):
        return f"[{', '.join(map(_item_as_json, value))}]"
    return _to_json(value)


def _item_as_json(record: object) -> str:
    known = _texts.get(id(record))
    if known is None:
        text = _to_json(record)
        known = _texts.keep(id(record), (record, text), size=len(text))
    return known[1]


def _name_in_digest(msg_type: str) -> str:
    """`end_combat_request` is `EndCombat`."""
    return msg_type.removesuffix("_request").title().replace("_", "")


def fields_that_count(record: object) -> dict[str, Any]:
    """All but the `ADDED` ones that have their defaults."""
    shape: type = type(record)
    values, defaults = fields_of(record), _added_defaults(shape)
    if defaults:
        values = values.copy()
        for name, default in defaults.items():
            if values[name] == default:
                del values[name]
    return values


_to_json = json.JSONEncoder(default=fields_that_count, sort_keys=True, check_circular=False).encode


@cache
def _added_defaults(shape: Any) -> dict[str, Any]:
    return {each.name: each.default for each in fields(shape) if each.metadata == ADDED}
