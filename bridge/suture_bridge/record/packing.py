"""Records as msgpack maps. The packer walks them itself, which is several times quicker than cattrs."""

from functools import cache
from typing import Any

import msgpack
from attrs import fields_dict


def pack(value: object) -> bytes:
    return msgpack.packb(value, default=fields_of)


def plain(value: object) -> Any:
    """As a client would receive it."""
    return msgpack.unpackb(pack(value))


def fields_of(record: object) -> dict[str, Any]:
    """Not a copy, where the record has a dictionary of its own."""
    shape: type = type(record)
    return getattr(record, "__dict__", None) or {name: getattr(record, name) for name in _field_names(shape)}


@cache
def _field_names(shape: Any) -> tuple[str, ...]:
    return tuple(fields_dict(shape))
