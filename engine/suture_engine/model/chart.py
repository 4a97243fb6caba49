"""A patient as a rule set describes them to the GM."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum

from attrs import Factory, frozen

# The pictures that the module ships.
ICONS = (
    *("bandaged", "bleeding", "blinded", "bruised", "burning", "condition", "dazed", "dead", "deafened"),
    *("downed", "dying", "exhausted", "poisoned", "prone", "sick", "silenced", "slowed", "stunned"),
    *("unconscious", "weakened", "wounded"),
)


class Vitality(IntEnum):
    UP = 0
    DOWN = 1
    DEAD = 2


@frozen
class Health:
    hp: int
    max_hp: int


@frozen
class Status:
    id: str
    label: str
    icon: str | None = None
    """One of `ICONS`. Without one the status stays off the token."""
    ended_by: str | None = None
    """The action that taking the icon off the token stands for."""


@frozen
class Action:
    """A button on the chart that needs no healer and no roll."""

    id: str
    label: str
    wound: int | None = None
    values: Mapping[str, str] = Factory(dict)
    """What the action's fields hold at first, as when editing."""


class Reader(StrEnum):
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
class Finding:
    text: str
    detail: str = ""
    actions: tuple[Action, ...] = ()
    """For the GM alone."""
    reader: Reader = Reader.EVERYONE
    penalty: Penalty | None = None
    part: str | None = None
    """Where on the body, for the diagram."""
    others: tuple[str, ...] = ()
    """Other patients whom the detail names."""


@frozen
class Impairment:
    """What a game system can apply to its own d20 rolls and to movement."""

    attacks: int = 0
    checks: int = 0
    saves: int = 0
    speed_percent: int = 100


@frozen
class Section:
    title: str
    findings: tuple[Finding, ...]


@frozen
class Chart:
    sections: tuple[Section, ...]
    facts: Mapping[str, object]
    """The same as plain values, for `show`."""
    reports: tuple[Action, ...] = ()
    """Things that happen at the table and that Foundry does not report, such as an action taken."""
    edits: tuple[Action, ...] = ()
    """The GM's ways to add to the chart or overrule it. Edits of one finding sit on that finding."""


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
    """By title. One with nothing to say is left out."""
    found = (Section(title, tuple(each)) for title, each in findings.items())
    return tuple(section for section in found if section.findings)


def sections_for_gm(chart: Chart) -> tuple[Section, ...]:
    return sections(
        {
            each.title: [finding for finding in each.findings if finding.reader is not Reader.PLAYER]
            for each in chart.sections
        }
    )
