"""A frame's bytes as plain values, within limits.

Every turn lists the whole fight, and little of it has changed since the last. So `strict.py` remembers the
records in a list by their msgpack bytes, and one that a turn lists again is not even unpacked.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgpack

from ..errors import MalformedMessage
from ..storage.digests import RecentItems

DEEPEST_NESTING = 32
LISTS_OF_THE_FIGHT = ("readings", "order")
WORTH_SEARCHING = range(2**11, 2**17)
"""Sizes of frame. A shorter one is quicker to unpack whole, and a longer one may hold a million items."""

recent_records = RecentItems[bytes, object]()
"""By their bytes, which have passed every check."""


class StillPacked(bytes):
    """In place of a list's item that is among the `recent_records`."""


def unpack_frame(frame: bytes) -> object:
    try:
        # A dry run first: unpacking sets memory aside for every list that a frame merely claims to hold.
        _unpacker_of(frame).skip()
        data = _unpack(frame)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        cause = str(error) or type(error).__name__
        raise MalformedMessage(f"The frame is not valid msgpack ({cause}).") from None
    _check_nesting(data)
    return data


def _unpack(frame: bytes) -> object:
    if len(frame) in WORTH_SEARCHING:
        # If it is not shaped like a request, unpacking it whole shows what is wrong.
        with suppress(ValueError):
            return _unpack_what_is_new(frame)
    return msgpack.unpackb(frame)


def _unpack_what_is_new(frame: bytes) -> object:
    unpacker = _unpacker_of(frame)

    def take_map(takers: Mapping[str, Callable[[], object]]) -> object:
        fields = {}
        for _ in range(unpacker.read_map_header()):
            if type(name := unpacker.unpack()) is not str:
                raise ValueError
            fields[name] = takers.get(name, unpacker.unpack)()
        return fields

    def take_list() -> object:
        items = []
        for _ in range(unpacker.read_array_header()):
            start = unpacker.tell()
            unpacker.skip()
            item = frame[start : unpacker.tell()]
            items.append(StillPacked(item) if item in recent_records else msgpack.unpackb(item))
        return items

    data = take_map({"content": lambda: take_map(dict.fromkeys(LISTS_OF_THE_FIGHT, take_list))})
    if unpacker.tell() != len(frame):
        raise ValueError
    return data


def _unpacker_of(frame: bytes) -> Any:
    unpacker = msgpack.Unpacker(max_buffer_size=len(frame) + 1)
    unpacker.feed(frame)
    return unpacker


def _check_nesting(data: object) -> None:
    level: list[Any] = [[data]]
    for _ in range(DEEPEST_NESTING + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    raise MalformedMessage(f"A frame may nest lists and maps {DEEPEST_NESTING} deep at most.")
