"""How many temporary HP someone had to spare at the time of a past hit.

The journal knows what hits have used. What else has happened to them is noted on the sheet's record.
"""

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


def note_change(old: SheetSync, new: SheetSync, left: int, after: int) -> SheetSync:
    """`left` is how many there really were under `old`."""
    # A hit moves as many from one term to the other.
    gained = new.temp + new.temp_spent - old.temp - old.temp_spent
    if not gained:
        return new
    change = TempChange(after, left if gained > 0 else min(left, -gained), gained > 0)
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
