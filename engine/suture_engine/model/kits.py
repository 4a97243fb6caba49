"""The healer's kit, where it is an item on their sheet.

The item's uses live on the sheet, and people change them there. So the patient holds two counts that only
one side each ever moves, and what is left is the difference:

    uses left = the sheet's fact `kit` - `Patient.kit_spent`

The fact is what the item shows, plus all that Suture has ever taken off it. Ann's kit shows 10, and first aid
spends 2: the fact is 10 and she has spent 2. Once the item has been written to it shows 8, and the fact is
still 10. Undo the first aid, and she has spent 0, so the item is owed 2.
"""

from .records import Patient
from .vocabulary import LARGEST_NUMBER

KIT = "kit"
"""The fact, and also the stat by which a rule set counts a kit's uses."""
ENDLESS = LARGEST_NUMBER
"""The uses of a kit that has none to count, and never runs out."""


def kit_left(patient: Patient) -> int | None:
    """None if their sheet has no kit."""
    whole = patient.sheet.get(KIT)
    return whole if whole is None or whole >= ENDLESS else max(0, whole - patient.kit_spent)
