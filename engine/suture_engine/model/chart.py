"""A patient as a rule set describes them to the GM."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import cache
from typing import TypeVar

from attrs import Factory, evolve, field, frozen

from .conditions import Condition
from .roll_kinds import RollEffect

V = TypeVar("V")

# The pictures that the module ships.
ICONS = (
    *("bandaged", "bleeding", "blinded", "bruised", "burning", "condition", "dazed", "dead", "deafened"),
    *("downed", "dying", "exhausted", "poisoned", "prone", "sick", "silenced", "slowed", "stunned"),
    *("unconscious", "weakened", "wounded"),
)


class Vitality(IntEnum):
    """The one measure of health that every rule set has. A skip stops before it gets worse."""

    UP = 0
    DOWN = 1
    DEAD = 2


@frozen
class Health:
    hp: int
    max_hp: int


@frozen
class Status:
    """A named state, such as bleeding or prone, which may show as an icon on the token."""

    id: str
    label: str
    icon: str | None = None
    """One of `ICONS`. Without one the status stays off the token."""
    ended_by: str | None = None
    """The action that taking the icon off the token stands for."""
    condition: Condition | None = field()
    """The common condition that it amounts to. Left out, only bleeding, prone and unconscious are one."""
    value: int = 1
    """How much of that condition, for a game system that counts, as in "slowed 2"."""

    @condition.default
    def _by_its_id(self) -> Condition | None:
        return Condition(self.id) if self.id in ("bleeding", "prone", "unconscious") else None


@cache
def with_icon(id: str, ended_by: str | None = None) -> Status:
    """A status that is named and drawn as one of `ICONS`. Each is made once, for long lists of patients."""
    return Status(id, id.title(), id, ended_by)


DEAD = with_icon("dead")


def with_conditions(statuses: tuple[Status, ...], imposed: Iterable[Condition]) -> tuple[Status, ...]:
    """Those statuses, and one for each condition. A status with a condition's name now amounts to it."""
    found = {status.id: status for status in statuses}
    for each in imposed:
        status = found.get(each) or Status(each.value, each.title(), each.icon)
        found[each.value] = evolve(status, icon=status.icon or each.icon, condition=each)
    return tuple(found.values())


@frozen
class Button:
    """One way to use an action now, as the chart draws it. Made by `Action.button`."""

    id: str
    label: str
    wound: int | None = None
    values: Mapping[str, str] = Factory(dict)
    """What the action's fields hold at first, as when editing."""


class Reader(StrEnum):
    """Who may read a finding."""

    EVERYONE = "everyone"
    GM = "gm"
    PLAYER = "player"
    """What the patient's player reads in place of a finding for the GM, such as symptoms without a name."""


class Penalty(StrEnum):
    """How a finding reaches the game system's own rolls. The front end says which applies."""

    DISPLAYED = "displayed"
    EFFECT = "effect"
    """Part of the `Impairment`, which a game system with an adapter applies by itself."""


@frozen
class Track:
    """A count out of a few, which is drawn as boxes."""

    label: str
    filled: int
    boxes: int

    def __str__(self) -> str:
        return f"{self.label} {self.filled}/{self.boxes}"


@frozen
class Shortfall:
    """Missing HP of a kind that ordinary healing does not reach. The bar shows them at its far end."""

    label: str
    points: int
    icon: str = "bleeding"


@frozen
class Finding:
    """One line of a chart, such as a bleed or a penalty."""

    text: str
    detail: str = ""
    actions: tuple[Button, ...] = ()
    """Its buttons, which only the GM sees."""
    reader: Reader = Reader.EVERYONE
    penalty: Penalty | None = None
    part: str | None = None
    """Where on the body, for the diagram."""
    others: tuple[str, ...] = ()
    """Other patients whom the detail names."""
    condition: Condition | None = None
    """In place of `penalty`: the common condition that it amounts to, which a game system may have."""
    icon: str | None = None
    """One of `ICONS`. A finding with one is an injury, and comes before those that only inform."""
    wound: int | None = None
    """The number by which offers and `wound=N` name it."""
    treated_by: tuple[str, ...] = ()
    """The ids of treatments. Their offers for this `wound` are shown on its line."""
    tracks: tuple[Track, ...] = ()
    is_limit: bool = field()
    """Whether it says what they cannot do, and so is shown with their next turn."""

    @is_limit.default
    def _if_it_has_an_effect(self) -> bool:
        return bool(self.penalty or self.condition) and not self.actions

    @property
    def in_words(self) -> str:
        """Its text with its number and tracks, for where nothing is drawn."""
        text = self.text if self.wound is None else f"{self.text} (wound {self.wound})"
        return f"{text}: {', '.join(map(str, self.tracks))}" if self.tracks else text


@frozen
class Impairment:
    """What a game system can apply to its own d20 rolls and to movement."""

    attacks: int = 0
    checks: int = 0
    saves: int = 0
    speed_percent: int = 100
    rolls: tuple[RollEffect, ...] = ()
    """Advantage and disadvantage, and numbers that are for only some attacks, checks or saves."""
    squares_lost: int = 0
    """What `speed_percent` comes to on their sheet. The core works it out."""


@frozen
class Section:
    title: str
    findings: tuple[Finding, ...]


@frozen
class Chart:
    """All that the GM reads about a patient, and the buttons that belong to no single finding."""

    sections: tuple[Section, ...]
    reports: tuple[Button, ...] = ()
    """Buttons for what happens in play and Foundry does not report, such as an action taken."""
    edits: tuple[Button, ...] = ()
    """The GM's ways to add to the chart or overrule it. Edits of one finding sit on that finding."""
    shortfalls: tuple[Shortfall, ...] = ()
    tracks: tuple[Track, ...] = ()
    """Shown beside the portrait, where there are no HP to draw a bar of."""
    coming_rolls: tuple[str, ...] = ()
    """What the dice will decide in their next turn, such as "Tests to wake". Their player reads it too."""
    parts: tuple[str, ...] = ()
    """Where a hit can land. Each is a choice of one of the `hit_fields`."""


@frozen(slots=False)
class Offer:
    """One way to treat a patient now, or the reason why it cannot be done."""

    label: str
    difficulty: str
    wound: int | None = None
    unavailable: str | None = None
    formula: str | None = None
    """The healer's roll in dice notation, such as `1d20+4`, whose result is the treatment's `total`."""
    overrule: str | None = None
    """The GM's button for `force`, where only the healer's or assistant's state makes it unavailable."""
    detail: str = ""
    """What tells it from others of its label: where the wound is, and how bad."""
    verb: str = ""
    """A word or two for a button that stands beside its injury, such as "Stop it". Left out, the label."""
    icon: str = "bandaged"
    """One of `ICONS`."""


class Claim(IntEnum):
    """How far some work ties its healer down."""

    TRYING = 0
    """They have tried and failed, and count as still at it until they turn to someone else."""
    HOLDING = 1
    """They may do more for this patient, and nothing for another."""
    WORKING = 2
    """It takes minutes. They can start nothing else, and a hit breaks it off."""


@frozen(slots=False)
class Attendance:
    """A healer's work on a patient that is still going on."""

    healer: str
    task: str
    """Completes "Brawn is busy …", such as "stitching"."""
    claim: Claim


def sections(findings: Mapping[str, Iterable[Finding]]) -> tuple[Section, ...]:
    """A chart's sections, from their findings by title. One with nothing to say is left out."""
    found = (Section(title, tuple(each)) for title, each in findings.items())
    return tuple(section for section in found if section.findings)


def as_limits(findings: Iterable[Finding]) -> list[Finding]:
    """For a section of penalties, where not all have an effect of their own."""
    return [evolve(each, is_limit=True) for each in findings]


def sections_for_gm(chart: Chart) -> tuple[Section, ...]:
    return sections(
        {
            each.title: [finding for finding in each.findings if finding.reader is not Reader.PLAYER]
            for each in chart.sections
        }
    )


def those_that_apply(*candidates: tuple[object, V]) -> tuple[V, ...]:
    """The second of each pair whose first is true, for lists of statuses, buttons and notes."""
    return tuple([value for applies, value in candidates if applies])
