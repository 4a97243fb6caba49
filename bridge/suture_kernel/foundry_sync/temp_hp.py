"""How many temporary HP someone has now, and how many they had to spare at the time of a past hit.

Temporary HP live on the sheet. The patient counts all that hits have ever used (`Patient.temp_spent`), and we
remember how much of that count the sheet has lost (`SheetSync.temp_spent`). The difference is in the outbox.
So this always holds:

    true temporary HP = those on the sheet + the sheet's count - the patient's count

Ann has 5, and the GM enters a hit of 3. Her count is 3 and her sheet's is 0, so she has 2, and the outbox
takes 3 from the sheet. Undo the hit: her count is 0 again, and the outbox gives them back. The engine's
`play/temp_hp.py` keeps what comes back from adding to a newer lot.

The journal knows only what hits have used. Grants and other losses are noted on the sheet's record, so that
a hit which the GM makes larger afterwards can use those that were there at its time.
"""

from attrs import evolve, frozen

from suture_engine.model.commands import GrantTemp
from suture_engine.model.records import Patient
from suture_engine.model.vocabulary import LARGEST_NUMBER

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync, TempChange

REMEMBERED_CHANGES = 8


@frozen
class Spare:
    """Temporary HP that were there at some entry, and that no hit has used."""

    gone: int = 0
    """They have run out, or given way to a new lot."""
    kept: int = 0
    """They are still on the sheet."""
    replaced: bool = False
    """The lot that they belonged to is no longer there."""


def true_temp(sheet: SheetSync, patient: Patient) -> int:
    return max(0, sheet.temp + sheet.temp_spent - patient.temp_spent)


def temp_hp_of(campaign: Campaign, patient: str) -> int:
    sheet = campaign.sheets.get(patient)
    return true_temp(sheet, campaign.patient(patient)) if sheet and not sheet.detached else 0


def note_change(old: SheetSync, new: SheetSync, left: int, after: int) -> SheetSync:
    """Add to `new` any grant or loss since `old`, when they had `left` and the newest entry was `after`."""
    # A hit moves as many from one term to the other.
    gained = new.temp + new.temp_spent - old.temp - old.temp_spent
    if not gained:
        return new
    change = TempChange(after, left if gained > 0 else min(left, -gained), gained > 0)
    return evolve(new, temp_changes=(*new.temp_changes, change)[-REMEMBERED_CHANGES:])


def end_with_form(campaign: Campaign, patient: str, form: SheetSync, original: SheetSync | None) -> SheetSync:
    """They are leaving a form whose temporary HP end with it. Returns its sheet, which is owed none now."""
    spent = campaign.patient(patient).temp_spent
    if form.temp or spent != (original.temp_spent if original else 0):
        # As after a lot that none can exceed, nothing that an undo gives back to an earlier one counts.
        ending = GrantTemp(patient, LARGEST_NUMBER, spent, campaign.journal.last_seq())
        campaign.perform(ending, bookkeeping=True)
    return evolve(form, temp_spent=spent)


def spare_at(campaign: Campaign, patient: str, seq: int) -> Spare:
    sheet, left = campaign.sheets.get(patient), temp_hp_of(campaign, patient)
    since = [each for each in sheet.temp_changes if each.after >= seq] if sheet and not sheet.detached else []
    if len(since) == REMEMBERED_CHANGES:
        return Spare(replaced=True)
    gone = 0
    for change in since:
        gone += change.lost
        if change.is_grant:
            return Spare(gone, replaced=True)
    return Spare(gone, left, replaced=bool(since) and not left)
