"""Equal records get one number, so that branches which end alike can merge."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import deepcopy
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any

import attrs

from suture_engine.model.records import Patient

from .unknown import Unknown

_PLAIN = frozenset((int, bool, str, type(None)))


class Numbering:
    """Each value that is not plain gets a token, shared by all that equal it, so that keys stay flat."""

    def __init__(self) -> None:
        self.patients: list[Patient] = []
        self._numbers: dict[object, int] = {}
        self._tokens: defaultdict[Hashable, object] = defaultdict(object)
        self._by_identity: dict[int, object] = {}
        self._kept: list[object] = []
        """Whatever is known by its identity has to stay alive."""
        self._unknowns_met = 0

    def number(self, patient: Patient) -> int:
        """Reveals any roll that the record still depends on."""
        unknowns = self._unknowns_met
        token = self._by_identity.get(id(patient)) or self._token(patient)
        if token not in self._numbers:
            self._numbers[token] = len(self.patients)
            self.patients.append(patient if self._unknowns_met == unknowns else deepcopy(patient))
        return self._numbers[token]

    def _token(self, value: Any) -> object:
        shape = value.__class__
        if shape is Unknown:
            self._unknowns_met += 1
            return int(value)
        unknowns, known = self._unknowns_met, self._by_identity.get
        parts = [
            part if type(part) in _PLAIN else known(id(part)) or self._token(part)
            for part in _reader(shape)(value)
        ]
        token = self._tokens[shape, *parts]
        if self._unknowns_met == unknowns:
            self._by_identity[id(value)] = token
            self._kept.append(value)
        return token


@cache
def _reader(shape: Any) -> Callable[[Any], Iterable[object]]:
    """How to list the parts of a value."""
    if issubclass(shape, tuple | frozenset):
        return iter
    if issubclass(shape, Enum):
        return lambda member: (member.name,)
    if issubclass(shape, Mapping):
        return lambda mapping: (*mapping, *mapping.values())
    assert attrs.has(shape), f"A state cannot hold a {shape.__name__}"
    names = [field.name for field in attrs.fields(shape)]
    return attrgetter(*names) if len(names) > 1 else lambda record: [getattr(record, n) for n in names]
