"""The kinds of roll that the sheets of d20 games have, and what an injury can do to one."""

from enum import StrEnum

from attrs import frozen


class RollKind(StrEnum):
    """A roll can be of several kinds, as Stealth is also a Dexterity check and a check. All of them count."""

    ATTACKS = "attacks"
    TWO_HANDED_ATTACKS = "two-handed-attacks"
    CHECKS = "checks"
    STRENGTH_CHECKS = "strength-checks"
    DEXTERITY_CHECKS = "dexterity-checks"
    CONSTITUTION_CHECKS = "constitution-checks"
    MENTAL_CHECKS = "mental-checks"
    """Intelligence and Wisdom."""
    SOCIAL_CHECKS = "social-checks"
    """Charisma."""
    INITIATIVE = "initiative"
    PERCEPTION = "perception"
    INVESTIGATION = "investigation"
    STEALTH = "stealth"
    ATHLETICS = "athletics"
    ACROBATICS = "acrobatics"
    SAVES = "saves"
    MENTAL_SAVES = "mental-saves"

    @property
    def wider(self) -> tuple["RollKind", ...]:
        """The other kinds that every roll of this kind is."""
        parent = _PARENTS.get(self)
        return (parent, *parent.wider) if parent else ()


_PARENTS = {
    RollKind.TWO_HANDED_ATTACKS: RollKind.ATTACKS,
    **{kind: RollKind.CHECKS for kind in RollKind if kind.endswith("-checks")},
    RollKind.INITIATIVE: RollKind.CHECKS,
    RollKind.PERCEPTION: RollKind.MENTAL_CHECKS,
    RollKind.INVESTIGATION: RollKind.MENTAL_CHECKS,
    RollKind.STEALTH: RollKind.DEXTERITY_CHECKS,
    RollKind.ATHLETICS: RollKind.STRENGTH_CHECKS,
    RollKind.ACROBATICS: RollKind.DEXTERITY_CHECKS,
    RollKind.MENTAL_SAVES: RollKind.SAVES,
}


@frozen
class RollEffect:
    """What is done to every roll of one kind."""

    on: RollKind
    bonus: int = 0
    advantage: int = 0
    """1 to roll twice and keep the higher, -1 to keep the lower."""
