"""A patient as a program sees them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from attrs import frozen

from suture_engine.model.chart import Health, Vitality
from suture_engine.model.errors import Refused
from suture_engine.rules.runner import PatientReader


@frozen
class Wound:
    id: int
    """What `wound=` takes."""
    name: str
    level: int
    """The marks left, the level from 0 to 5, or the row of a wound table, by the rule set."""


@frozen
class Affliction:
    id: str
    stage: int
    """0 while it incubates."""


class Patient:
    """The GM's view of someone at one moment, made by `Table.show`. Later play does not change it."""

    def __init__(self, reader: PatientReader, name: str, *, acting: bool) -> None:
        # Each value is worked out when it is read: a fight looks often, and mostly at one or two.
        self._reader, self._record, self._acting = reader, reader.records.patient(name), acting

    def __repr__(self) -> str:
        health = f" {self.hp}/{self.max_hp} HP" if self._reader.rules.hit_points else ""
        return f"<Patient {self.name!r}{health}{''.join(f', {status}' for status in self.statuses)}>"

    @property
    def name(self) -> str:
        return self._record.name

    @property
    def hp(self) -> int:
        """Below 0 too. Raises `Refused` under rules that have no HP."""
        return self._health().hp

    @property
    def max_hp(self) -> int:
        """Less whatever wounds have cut from it. Raises `Refused` under rules that have no HP."""
        return self._health().max_hp

    @property
    def up(self) -> bool:
        """Neither dropped nor dead. Someone stunned is still up."""
        return self._reader.rules.vitality(self._record.state) is Vitality.UP

    @property
    def dead(self) -> bool:
        return self._reader.is_dead(self._record)

    @property
    def danger(self) -> str | None:
        """What makes time dangerous to them, such as "Bleeding 2 a round"."""
        return self._reader.drain(self._record)

    @property
    def statuses(self) -> tuple[str, ...]:
        """Ids such as `bleeding`, `stunned` and `dying`."""
        return tuple(status.id for status in self._reader.rules.statuses(self._reader.view(self._record)))

    @property
    def stats(self) -> Mapping[str, int]:
        """Defaults too, under the command language's names. A mark such as `minion` is 0 or 1."""
        return dict(self._reader.view(self._record).stats)

    @property
    def bleeding(self) -> int | None:
        """HP a round from open bleeds. Like the next three, None where the rule set has no such notion."""
        return self.facts.get("bleeding")

    @property
    def stun(self) -> int | None:
        return self.facts.get("stun")

    @property
    def actions(self) -> int | None:
        """For the current or coming turn."""
        return self.facts.get("actions")

    @property
    def speed(self) -> int | None:
        """For the current or coming turn."""
        return self.facts.get("speed")

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return tuple(Wound(each["id"], each["name"], each["level"]) for each in self.facts.get("wounds", ()))

    @property
    def afflictions(self) -> tuple[Affliction, ...]:
        return tuple(Affliction(each["id"], each["stage"]) for each in self.facts.get("afflictions", ()))

    @cached_property
    def facts(self) -> Mapping[str, Any]:
        """All that the rule set adds to the `show` command, such as `blood_loss`."""
        return self._reader.rules.facts(self._reader.view(self._record), self._acting)

    def _health(self) -> Health:
        if health := self._reader.shown_health(self._record):
            return health
        raise Refused(f"{self._reader.rules.title} has no HP.")
