"""How each kind of event is shown: its icon, and whether it is a big moment.

A *moment* is a wound, a fall, a death or a rescue, and gets a card of its own. All else in a fight is
*routine*, and a line on its round's card. A look goes by the event's `kind` and is never stored, so an old
journal is drawn like a new one. A rule set adds its own kinds in `RuleSet.looks`.
"""

from collections.abc import Mapping
from enum import IntEnum

from attrs import frozen


class Weight(IntEnum):
    """Of several moments in one step, the heaviest gives the card its headline."""

    ROUTINE = 0
    WOUND = 1
    RESCUE = 2
    FALL = 3
    DYING = 4
    DEATH = 5


@frozen
class Look:
    icon: str
    """One of `ICONS`, which also gives the colour."""
    weight: Weight = Weight.ROUTINE
    headline: str = ""
    """Of a moment. Left out, it is the event's own words, up to the first comma or full stop."""
    lasts: bool = False
    """It begins a state, such as a bleed. A moment's card shows that as a chip."""
    needs_care: bool = False
    """A healer could help, so its card offers to treat them."""
    floats: bool = False
    """In a turn, its words float over the token though it moves no HP."""


WOUND = Look("wounded", Weight.WOUND, needs_care=True)
NEW_WOUND = Look("wounded", Weight.WOUND, needs_care=True, floats=True)
DOWN = Look("downed", Weight.FALL, "Down", needs_care=True)
DEATH = Look("dead", Weight.DEATH, "Death")
UP_AGAIN = Look("bandaged", Weight.RESCUE, "Up again")
REVIVED = Look("bandaged", Weight.RESCUE, "Alive again")
NEW_BLEED = Look("bleeding", lasts=True, needs_care=True)
BLOOD = Look("bleeding")
STUN = Look("stunned")
RELIEF = Look("bandaged")

COMMON_LOOKS: Mapping[str, Look] = {
    "wound": NEW_WOUND,
    "downed": DOWN,
    "unconscious": Look("unconscious", Weight.FALL, "Unconscious", needs_care=True),
    "dying": Look("dying", Weight.DYING, "Dying", needs_care=True, floats=True),
    "died": DEATH,
    "dead": DEATH,
    "stabilised": Look("bandaged", Weight.RESCUE, "Stabilised"),
    "revived": REVIVED,
    "bleed": NEW_BLEED,
    "ongoing": Look("burning"),
    "stood": Look("prone"),
    "warning": Look("dying"),
    "treatment-failed": Look("condition"),
    **dict.fromkeys(("healed", "cured", "mended", "recovered", "patched"), RELIEF),
}
