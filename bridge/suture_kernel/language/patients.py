"""Whom a name stands for."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache

from suture_engine.model.errors import Refused
from suture_engine.model.names import fold, spelling

from ..storage.record_store import RecordStore


class Scene:
    """Those in front of whoever typed, each with the names that they go by there."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self._spelt: dict[str, dict[str, None]] = {}
        self._folded: dict[str, dict[str, None]] = {}
        for patient, own in names.items():
            for name in own:
                self._spelt.setdefault(spelling(name), {})[patient] = None
                self._folded.setdefault(fold(name), {})[patient] = None
        self._in_order = sorted(self._folded)

    def named(self, name: str) -> list[str]:
        return list(self._spelt.get(spelling(name)) or self._folded.get(fold(name), {}))

    def begins_a_name(self, text: str) -> bool:
        head = fold(text)
        place = bisect_left(self._in_order, head)
        return any(name.startswith(head) for name in self._in_order[place : place + 1])


class Patients:
    """For one line, since it remembers its answers. A name on the scene outranks the same one elsewhere."""

    def __init__(self, store: RecordStore, scene: Scene) -> None:
        self._store = store
        self.meant_by = cache(lambda name: scene.named(name) or store.meant_by(name))
        self.begins_a_name = cache(lambda text: scene.begins_a_name(text) or store.begins_a_name(text))

    def find(self, name: str) -> str:
        return self._store.only_one(name, self.meant_by(name))

    def unknown(self, name: str) -> Refused:
        return self._store.unknown_patient(name)
