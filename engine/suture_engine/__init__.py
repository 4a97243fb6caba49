"""Suture's rules: synchronous, deterministic, and without I/O beyond reading their own tables.

>>> from suture_engine import Table
>>> table = Table("bleed-stun", seed=1)
>>> table.add("Vincent", hp=14)
>>> events = table.hit("Vincent", 10, "pierce")
>>> table.show("Vincent").bleeding
2

The names in `__all__` are the library. The subpackages are the daemon's, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# ruff: noqa: F405
__all__ = [
    "Affliction",
    "Audience",
    "Event",
    "Patient",
    "Reason",
    "Refused",
    "Roll",
    "SutureError",
    "Table",
    "UnknownName",
    "Wound",
    "rule_sets",
]

if TYPE_CHECKING:
    from .library import *  # noqa: F403
else:
    # Importing any part of the engine runs this file, so the library is loaded only when it is asked for.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".library", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
