"""A client's data as attrs records, without guessing: `"false"` is no boolean, nor 2.9 an integer.

Every turn lists the whole fight, and little of it has changed since the last. So the records in a list are
remembered by their msgpack bytes, and one that arrives again is not read again: it is the same object.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, TypeVar, get_args, get_origin

import attrs
import msgpack
from cattrs import (
    BaseValidationError,
    Converter,
    IterableValidationError,
    IterableValidationNote,
    transform_error,
)
from cattrs.v import format_exception

from ..errors import MalformedMessage
from ..storage.codec import is_open_tuple
from ..storage.digests import RecentItems

V = TypeVar("V")

EXPECTED: dict[type, str] = {int: "a whole number of at most 53 bits", str: "text", bool: "true or false"}
LONGEST_KEY_SHOWN = 200
MOST_MISTAKES_SHOWN = 5


class WrongValue(ValueError):
    pass


def read(data: object, shape: type[V], what: str) -> V:
    if not isinstance(data, dict):
        raise MalformedMessage(f"{what} must be a map.")
    try:
        return _converter.structure(data, shape)
    except BaseValidationError as error:
        mistakes = transform_error(error, path="", format_exception=_describe)[:MOST_MISTAKES_SHOWN]
        located = (mistake.replace(" @ .", " at ").removesuffix(" @ ") for mistake in mistakes)
        raise MalformedMessage(f"{what} is malformed: {'; '.join(located)}.") from None


def _describe(error: BaseException, kind: type | None) -> str:
    return str(error) if isinstance(error, WrongValue) else format_exception(error, kind)


def _exactly(value: Any, kind: Any) -> object:
    if type(value) is kind and (kind is not int or abs(value) <= 2**53):
        return value
    if issubclass(kind, Enum):
        return kind(value)
    raise WrongValue(f"expected {EXPECTED[kind]}")


def _is_collection(kind: object) -> bool:
    return get_origin(kind) is Mapping or is_open_tuple(kind)


def _collection_reader(kind: Any) -> Callable[[object, object], object]:
    """Stops at the first mistake. cattrs would gather them all, and a frame can hold a million."""
    is_map = get_origin(kind) is Mapping
    item_kind = get_args(kind)[1 if is_map else 0]
    read_item = _converter.get_structure_hook(item_kind)
    if attrs.has(item_kind):
        read_item = _remembering(read_item)

    def read_all(value: Any, _: object) -> object:
        if is_map and not (isinstance(value, dict) and all(type(key) is str for key in value)):
            raise WrongValue("expected a map whose keys are text")
        if not is_map and not isinstance(value, list | tuple):
            raise WrongValue("expected a list")
        items = {}
        for place, item in value.items() if is_map else enumerate(value):
            try:
                items[place] = read_item(item, item_kind)
            except Exception as error:
                shown = place[:LONGEST_KEY_SHOWN] if isinstance(place, str) else place
                error.add_note(IterableValidationNote("", shown, item_kind))
                raise IterableValidationError("", [error], kind) from None
        return items if is_map else tuple(items.values())

    return read_all


def _remembering(read_record: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    # One packer will do, since frames are read on one thread.
    recent, packer = RecentItems[bytes, object](), msgpack.Packer()

    def read_once(data: object, kind: object) -> object:
        packed = packer.pack(data)
        return recent.get(packed) or recent.keep(packed, read_record(data, kind), size=len(packed))

    return read_once


_converter = Converter()
# By class, because cattrs consults its own lenient hooks for these before any predicate.
for _kind in EXPECTED:
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook_factory(_is_collection, _collection_reader)
