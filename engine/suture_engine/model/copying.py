"""Copying and comparing frozen records quickly.

`evolve` is `attrs.evolve`, made quick for the records that the rules copy on every turn. Those are declared
with `slots=False`, so that a copy is one of a dictionary rather than a call that sets each field. They must
have no converter, validator, cached property or base class with slots.
"""

from collections.abc import Callable, Mapping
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
    if readers := _readers(value.__class__):
        hashable, others = readers
        return hashable(value), *[as_key(part) if part else type(part) for part in others(value)]
    if isinstance(value, tuple):
        return tuple(map(as_key, value))
    return (*value, *map(as_key, value.values())) if isinstance(value, Mapping) else value


@cache
def _readers(shape: Any) -> tuple[Callable[[Any], Any], Callable[[Any], Any]] | None:
    """For a record that Python cannot hash: how to read the fields that it can, and how to read the rest."""
    if not attrs.has(shape) or _is_hashable(shape):
        return None
    fields = attrs.fields(shape)
    hashable = [field.name for field in fields if _is_hashable(field.type)]
    others = [field.name for field in fields if field.name not in hashable]
    # With a single name, attrgetter would give no tuple.
    return attrgetter("__class__", *hashable), attrgetter(*others) if others[1:] else lambda record: [
        getattr(record, others[0])
    ]


def _is_hashable(annotation: Any) -> bool:
    if attrs.has(annotation):
        return all(_is_hashable(field.type) for field in attrs.fields(annotation))
    if get_origin(annotation):
        return get_origin(annotation) not in (Mapping, dict) and all(map(_is_hashable, get_args(annotation)))
    return annotation is ... or (annotation is not Any and isinstance(annotation, type))
