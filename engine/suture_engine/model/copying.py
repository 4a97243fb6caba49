"""`attrs.evolve`, made quick for the records that the rules copy on every turn.

Those are declared with `slots=False`, so that a copy is one of a dictionary rather than a call that sets
each field. They must have no converter, validator, cached property or base class with slots.
"""

from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["evolve"]


def _evolve(record: Any, /, **changes: object) -> Any:
    values = getattr(record, "__dict__", None)
    if values is None:
        return attrs.evolve(record, **changes)
    changed = values | changes
    if len(changed) > len(values):
        raise TypeError(f"{type(record).__name__} has no field {min(changes.keys() - values)}")
    copy = object.__new__(type(record))
    object.__setattr__(copy, "__dict__", changed)
    return copy


if TYPE_CHECKING:
    # Under this name mypy checks each field and its type.
    from attrs import evolve
else:
    evolve = _evolve
