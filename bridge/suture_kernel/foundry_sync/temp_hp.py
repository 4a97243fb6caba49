"""How many temporary HP someone had to spare at the time of a past hit.

The journal knows what hits have used. What else has happened to them is noted on the sheet's record.
"""

from collections.abc import Iterable

from attrs import evolve, frozen

from ..storage.sheets import SheetSync, TempChange

REMEMBERED_CHANGES = 8


@frozen
class Spare:
    """Temporary HP that were there at some entry, and that no hit has used."""

    gone: int = 0
    """They have run out, or given way to a new lot."""
    kept: int = 0
    """They are still on the sheet."""
    replaced: bool = False


@frozen
class Refund:
    """Temporary HP that a hit took, and that a later correction gives back."""

    amount: int
    taken_at: int
    given_at: int


def note_change(old: SheetSync, new: SheetSync, left: int, after: int) -> SheetSync:
    """`left` is how many there really were under `old`."""
    # A hit moves as many from one term to the other.
    gained = new.temp + new.temp_spent - old.temp - old.temp_spent
    if not gained:
        return new
    change = TempChange(after, left if gained > 0 else min(left, -gained), gained > 0, max(0, gained))
    return evolve(new, temp_changes=(*new.temp_changes, change)[-REMEMBERED_CHANGES:])


def spare_at(sheet: SheetSync, left: int, seq: int) -> Spare:
    """`left` is how many there are now."""
    since = [change for change in sheet.temp_changes if change.after >= seq]
    if len(since) == REMEMBERED_CHANGES:
        return Spare(replaced=True)
    gone = 0
    for change in since:
        gone += change.lost
        if change.is_grant:
            return Spare(gone, replaced=True)
    return Spare(gone, left, replaced=bool(since) and not left)


def given_back(sheet: SheetSync, left: int, refund: Refund, others: Iterable[Refund]) -> int:
    """What a refund adds to the `left` of now, beside the others that stand."""
    others = list(others)
    return _worth(sheet, left, [*others, refund]) - _worth(sheet, left, others)


def _worth(sheet: SheetSync, left: int, refunds: list[Refund]) -> int:
    """Of two lots the larger stands, so refunds to a replaced lot first have to make up the difference."""
    grants = [change for change in sheet.temp_changes if change.is_grant]
    margins = [grant.gain or max(0, left - grant.lost) for grant in grants]
    total = 0
    for refund in sorted(refunds, key=lambda each: each.given_at):
        amount = refund.amount
        for index, grant in enumerate(grants):
            if refund.taken_at <= grant.after < refund.given_at:
                made_up = min(amount, margins[index])
                margins[index] -= made_up
                amount -= made_up
        total += amount
    return total
