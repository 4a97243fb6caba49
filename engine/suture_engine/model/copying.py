"""Copying and comparing frozen records quickly.

`evolve` is `attrs.evolve`, made quick for the records that the rules copy on every turn. Those are declared
with `slots=False`, so that a copy is one of a dictionary rather than a call that sets each field. They must
have no converter, validator, cached property or base class with slots.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, get_args, get_origin

import attrs

__all__ = ["as_key", "evolve"]

_new, _set = object.__new__, object.__setattr__


def _evolve(record: Any, /, **changes: object) -> Any:
    values = getattr(record, "__dict__", None)
    if values is None:
        return attrs.evolve(record, **changes)
    # Unlike `|`, this makes a dictionary that is quick to read fields from.
    changed = {**values, **changes}
    if len(changed) > len(values):
        raise TypeError(f"{type(record).__name__} has no field {min(changes.keys() - values)}")
    copy = _new(type(record))
    _set(copy, "__dict__", changed)
    return copy


if TYPE_CHECKING:
    # Under this name mypy checks each field and its type.
    from attrs import evolve
else:
    evolve = _evolve


def as_key(value: Any) -> Any:
    """The same for equal values. A record cannot be a key itself, since it may hold mappings."""
    return _key_maker(value.__class__)(value)


@cache
def _key_maker(shape: Any) -> Callable[[Any], Hashable]:
    if issubclass(shape, tuple):
        return lambda parts: tuple(map(as_key, parts))
    if issubclass(shape, Mapping):
        return lambda mapping: (*mapping, *map(as_key, mapping.values()))
    if not attrs.has(shape) or _is_hashable(shape):
        return lambda value: value
    # The fields that Python can hash are read in one call. Of the others, most are empty.
    others = [field.name for field in attrs.fields(shape) if not _is_hashable(field.type)]
    plain: Callable[[object], object] = attrgetter(
        "__class__", *(field.name for field in attrs.fields(shape) if field.name not in others)
    )

    def key(record: object) -> Hashable:
        parts = [plain(record)]
        for name in others:
            part = getattr(record, name)
            parts.append(_key_maker(part.__class__)(part) if part else type(part))
        return tuple(parts)

    return key


def _is_hashable(annotation: Any) -> bool:
    if attrs.has(annotation):
        return all(_is_hashable(field.type) for field in attrs.fields(annotation))
    if get_origin(annotation):
        return get_origin(annotation) not in (Mapping, dict) and all(map(_is_hashable, get_args(annotation)))
    return annotation is ... or (annotation is not Any and isinstance(annotation, type))
