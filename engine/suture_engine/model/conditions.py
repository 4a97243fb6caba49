"""The conditions that many games share, in words that belong to none of them.

A status that stands for one of these becomes the game system's own condition, where it has one that means the
same, so that its rules and other modules see it. The module's adapters say which that is.
"""

from enum import StrEnum


class Condition(StrEnum):
    BLEEDING = "bleeding"
    BLINDED = "blinded"
    DEAFENED = "deafened"
    FRIGHTENED = "frightened"
    IMMOBILISED = "immobilised"
    """Can act, but cannot move from the spot."""
    INCAPACITATED = "incapacitated"
    """Awake, but can take no action or reaction."""
    PARALYSED = "paralysed"
    PETRIFIED = "petrified"
    POISONED = "poisoned"
    """Sick enough to be worse at nearly everything. Merely having a poison in one's blood is not this."""
    PRONE = "prone"
    RESTRAINED = "restrained"
    SILENCED = "silenced"
    SLOWED = "slowed"
    """Has some actions fewer in each turn, but not none."""
    STUNNED = "stunned"
    """Loses whole turns."""
    UNCONSCIOUS = "unconscious"
    WEAKENED = "weakened"
    """Has lost strength."""

    @property
    def stops_acting(self) -> bool:
        return self in _HELPLESS

    @property
    def stops_moving(self) -> bool:
        return self in _MOTIONLESS

    @property
    def icon(self) -> str:
        return _ICONS.get(self, self.value)


_HELPLESS = frozenset(
    Condition(each) for each in ("incapacitated", "paralysed", "petrified", "stunned", "unconscious")
)
_MOTIONLESS = _HELPLESS - {Condition.INCAPACITATED} | {Condition.IMMOBILISED, Condition.RESTRAINED}
_ICONS = {
    Condition.FRIGHTENED: "condition",
    Condition.IMMOBILISED: "slowed",
    Condition.INCAPACITATED: "downed",
    Condition.PARALYSED: "condition",
    Condition.PETRIFIED: "condition",
    Condition.RESTRAINED: "slowed",
}
CONDITION_HINTS: dict[str, str] = {
    Condition.BLEEDING: "Loses HP until it is stopped.",
    Condition.BLINDED: "Cannot see.",
    Condition.DEAFENED: "Cannot hear.",
    Condition.FRIGHTENED: "Is in the grip of fear.",
    Condition.IMMOBILISED: "Can act, but cannot move from the spot.",
    Condition.INCAPACITATED: "Awake, but can take no action or reaction.",
    Condition.PARALYSED: "Can neither move nor act.",
    Condition.PETRIFIED: "Turned to stone.",
    Condition.POISONED: "Shows the symptoms of a poison.",
    Condition.PRONE: "On the ground until they stand up.",
    Condition.RESTRAINED: "Held fast, and cannot move.",
    Condition.SILENCED: "Cannot speak.",
    Condition.SLOWED: "Has fewer actions in each turn.",
    Condition.STUNNED: "Loses whole turns.",
    Condition.UNCONSCIOUS: "Can neither move nor act until they wake.",
    Condition.WEAKENED: "Has lost strength.",
}
"""What the icon of each says on hover, where a rule set has no words of its own for it."""
