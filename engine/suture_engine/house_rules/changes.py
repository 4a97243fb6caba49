"""How one set of tables differs from another."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from attrs import frozen

from suture_engine.model.dice import Formula
from suture_engine.rules.tables import ABSENT, Key, dotted, is_record, near_miss, starting_values, written


@frozen
class Change:
    """One value that house rules change, or one entry that they add."""

    key: str
    detail: str
    """What to print after the key, such as " from 6 to 10"."""
    adds: bool

    def __str__(self) -> str:
        return f"{'Adds' if self.adds else 'Changes'} {self.key}{self.detail}"


def difference(new: object, old: object = ABSENT) -> Any:
    """The least plain data that gives `new` when it is read over `old`."""
    if is_record(new) or isinstance(new, Mapping):
        before = starting_values(type(new), old) if is_record(new) else parts(old)
        pairs = ((name, value, before.get(name, ABSENT)) for name, value in parts(new).items())
        return {str(name): difference(value, was) for name, value, was in pairs if value != was}
    if isinstance(new, tuple):
        return [difference(item) for item in new]
    return str(new) if isinstance(new, Formula) else new.value if isinstance(new, Enum) else new


def changes(new: object, old: object, key: Key) -> Iterator[Change]:
    """Each difference between two sets of tables, or between their parts at `key`."""
    before = parts(old)
    for name, value in parts(new).items():
        was, here = before.get(name, ABSENT), (*key, str(name))
        if value == was:
            continue
        if was is ABSENT:
            near = near_miss(name, before)
            yield Change(dotted(here), f" (or did you mean {near!r}?)" if near else "", adds=True)
        elif parts(value) and was is not None:
            yield from changes(value, was, here)
        else:
            yield Change(
                dotted(here), f" from {written(difference(was))} to {written(difference(value))}", adds=False
            )


def leaves(value: object, key: Key = ()) -> Iterator[tuple[Key, object]]:
    """Every single value, with its key."""
    if isinstance(value, tuple):
        for place, item in enumerate(value, start=1):
            yield from leaves(item, (*key, place))
    elif is_record(value) or isinstance(value, Mapping):
        for name, part in parts(value).items():
            yield from leaves(part, (*key, str(name)))
    else:
        yield key, value


def parts(value: object) -> Mapping[str, object]:
    """A record's fields or a mapping's entries, by name. A single value has none."""
    if is_record(value):
        return starting_values(type(value), value)
    return value if isinstance(value, Mapping) else {}
