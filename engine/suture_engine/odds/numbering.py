"""Equal records get one number, so that branches which end alike can merge."""

from collections.abc import Callable, Hashable, Mapping
from copy import deepcopy
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any

import attrs

from ..core.records import Patient
from .unknown import Unknown

_PLAIN = frozenset((int, bool, str, type(None)))


class Numbering:
    def __init__(self) -> None:
        self.patients: dict[int, Patient] = {}
        self._numbers: dict[Hashable, int] = {}
        self._by_identity: dict[int, int] = {}
        self._kept: list[object] = []
        """Whatever is known by its identity has to stay alive."""
        self._met_unknown = False

    def number(self, patient: Patient) -> int:
        """Reveals any roll that the record still depends on."""
        self._met_unknown = False
        number = self._number(patient)
        if number not in self.patients:
            self.patients[number] = deepcopy(patient) if self._met_unknown else patient
        return number

    def _number(self, record: Any) -> int:
        number = self._by_identity.get(id(record))
        if number is None:
            met_before, self._met_unknown = self._met_unknown, False
            key = (type(record), *self._keys(_reader(record.__class__)(record)))
            number = self._numbers.setdefault(key, len(self._numbers))
            if not self._met_unknown:
                self._by_identity[id(record)] = number
                self._kept.append(record)
            self._met_unknown |= met_before
        return number

    def _keys(self, values: Any) -> list[Hashable]:
        return [value if type(value) in _PLAIN or value == () else self._key(value) for value in values]

    def _key(self, value: object) -> Hashable:
        if isinstance(value, tuple):
            return tuple(self._keys(value))
        if hasattr(value, "__attrs_attrs__"):
            return attrs, self._number(value)
        if isinstance(value, Enum | frozenset):
            return value
        if isinstance(value, Unknown):
            self._met_unknown = True
            return int(value)
        assert isinstance(value, Mapping), f"A state cannot hold a {type(value).__name__}"
        return Mapping, *value, *self._keys(value.values())


@cache
def _reader(shape: Any) -> Callable[[object], tuple[object, ...]]:
    names = [field.name for field in attrs.fields(shape)]
    return attrgetter(*names) if len(names) > 1 else lambda record: tuple(getattr(record, n) for n in names)
