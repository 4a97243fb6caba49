"""Bringing our HP into line with what has been written on a sheet.

The sheet is the truth, with two catches. It cannot hold HP below 0, and we can. And its writes are absolute,
so two at once erase one another. Ann has 20. We write 18 for her bleeding, just as the GM deals her 5 and
writes 15. Her sheet shows 15, and 13 is right.

So each write carries a tag (`Write`): its own id, the id of the write that its author last saw, and the HP
that its author started from. The GM's tag says "from 20, having seen the write before ours". That is a
*collision*, and counts as a move of -5. Our HP go to 13, and the outbox takes 2 from the sheet. If the tag
names a write that we do not know, we merely missed that one, and catch up first. Temporary HP are kept right
in the same way.

A snapshot is thus up to three *moves*: from what the sheet last showed to where the write started, the write
itself, and on to what the sheet shows now. Each move means the first of these that fits:

1. what its author says: a rest, damage, healing, or a game system's Undo or Apply (`card_buttons.py`);
2. bookkeeping, if the maximum moved with it;
3. something typed: a drop is a hit with no type yet, and a rise is a correction.

These always hold:

- A write counts once, however many snapshots show it.
- Our own writes never move our HP, unless the sheet refuses them.
- Afterwards `SheetSync.shown` is what the sheet shows. Wherever our HP differ, that is in the outbox.
"""

from itertools import takewhile

from suture_engine.model.chart import Health
from suture_engine.model.commands import Adjust, Correct, GrantTemp, Identify, Leave, Transfer
from suture_engine.model.copying import evolve
from suture_engine.model.records import Patient, Record, patient_key
from suture_engine.model.vocabulary import LARGEST_NUMBER

from ..history.campaign import Campaign
from ..storage.entries import Entry
from ..storage.side_tables import SheetSync
from . import sheet_damage, system_rests
from .card_buttons import Application
from .snapshots import ActorSnapshot, Write
from .temp_hp import true_temp

REMEMBERED_WRITES = 16
NO_BLOW = "HP that move with the maximum, or with a change of form, are neither a hit nor healing."
NOT_TAKEN = "The sheet did not take what Suture wrote to it, and the sheet is the truth."
ONLY_HP = "The game system's undo changed only HP: {}. Bleeding and wounds stay until you edit the chart"
APPLIED_ONLY_HP = "The game system's Apply changed only HP, since its undo left bleeding and wounds in place"
NEVER_APPLIED = "The game system's undo changed nothing: Suture has no record that this card was applied"
AS_IT_STANDS = "The sheet is taken as it stands."


def as_shown(hp: int, sheet_value: int) -> int:
    """Our HP as a sheet would show them. It goes below 0 only once a person has shown that it can."""
    return hp if sheet_value < 0 else max(hp, 0)


def transfer(campaign: Campaign, patient: str, to: str, *, keeps_hp: bool, joins: bool = False) -> None:
    """Move a creature to another id, in every fight too."""
    combats = tuple(combat.id for combat in campaign.store.combats())
    campaign.perform(Transfer(patient, to, combats, keeps_hp, joins), bookkeeping=True)


class HpSync:
    """Takes in one snapshot, whose sheet shows `hp`."""

    def __init__(self, campaign: Campaign, snapshot: ActorSnapshot, hp: int, *, waived: bool) -> None:
        self._campaign, self._snapshot, self._hp, self._waived = campaign, snapshot, hp, waived
        self._id, self._max_hp = snapshot.patient, snapshot.max_hp

    def reattach(self, sheet: SheetSync) -> SheetSync:
        """Take the sheet as it stands: nothing that happened to it meanwhile was a hit under these rules."""
        snapshot, hp = self._snapshot, self._health().hp
        target = hp if as_shown(hp, self._hp) == self._hp else self._hp
        self._adjust(target, max(1, snapshot.max_hp or self._hp), AS_IT_STANDS)
        sheet = evolve(sheet, shown=self._hp, revision=snapshot.revision, writes=(snapshot.write_id,))
        return evolve(sheet, temp_spent=self._patient().temp_spent, detached=False)

    def follow(self, sheet: SheetSync) -> SheetSync:
        """Play what has happened to the sheet since we last saw it. Returns what to remember of it now."""
        snapshot, stamp = self._snapshot, self._snapshot.stamp
        if not snapshot.max_hp and self._hp > self._health().max_hp:
            # A bar without a maximum has the highest value that it has been seen to hold.
            self._adjust(self._health().hp, self._hp, AS_IT_STANDS)
        if stamp and stamp.revision > sheet.revision and not self._could_have_asked_for(stamp, sheet):
            # The sheet has outlived our record of it, as after restoring the daemon's files.
            sheet = evolve(sheet, revision=stamp.revision, writes=(*sheet.writes, stamp.id))
        elif snapshot.revision < sheet.revision:
            # The actor has been imported over, flags and all.
            return self.reattach(sheet)
        unseen_stamp = stamp if stamp and stamp.revision > sheet.revision else None
        for write in (unseen_stamp, snapshot.write):
            if write and write.id not in sheet.writes:
                sheet = self._take(sheet, write)
        if snapshot.inherited and sheet.shown != self._hp:
            self._follow_base(sheet, self._hp, snapshot.max_hp)
        else:
            self._moved(sheet.shown, self._hp, snapshot.max_hp)
        self._note_grant(snapshot.temp - sheet.temp)
        # Temporary HP that went some other way first are not taken out of the next ones.
        temp_spent = max(sheet.temp_spent, self._patient().temp_spent - max(0, snapshot.temp))
        return evolve(sheet, shown=self._hp, temp_spent=temp_spent)

    def _could_have_asked_for(self, stamp: Write, sheet: SheetSync) -> bool:
        """Whether a write of ours that we have not heard of can have come from this campaign as it now is."""
        if stamp.revision > sheet.revision + 1:
            return False
        hp, patient = as_shown(self._health().hp, sheet.shown), self._patient()
        is_owed = (hp, patient.temp_spent) != (sheet.shown, sheet.temp_spent)
        if is_owed or stamp.foretold or self._snapshot.fresh:
            return True
        # Nothing is owed now, but something was for a while.
        entries = self._campaign.journal.eventful_entries(patient_key(self._id))
        since = takewhile(lambda entry: entry.seq > sheet.heard_at, entries)
        return any(event.hp and event.patient == self._id for entry in since for event in entry.events)

    def _take(self, sheet: SheetSync, write: Write) -> SheetSync:
        """One write, and any move that led up to it."""
        temp_shown = max(0, self._snapshot.temp if write == self._snapshot.write else sheet.temp + write.temp)
        temp_seen = temp_shown - write.temp
        collided = write.after in sheet.writes[:-1]
        if not collided:
            if sheet.inherited and write.inherited_hp not in (None, sheet.shown):
                sheet = self._follow_base(sheet, write.inherited_hp or 0, write.old_max)
            self._moved(sheet.shown, write.old, write.old_max or self._max_hp)
            self._note_grant(temp_seen - sheet.temp)
            sheet = evolve(sheet, shown=write.old, temp=temp_seen)
        temp, spent = true_temp(sheet, self._patient()), self._patient().temp_spent
        if write.revision:
            sheet = self._take_ours(sheet, write)
        else:
            new = write.old if write.keeps_hp and self._hp == sheet.shown else self._hp
            sheet = evolve(self._set_hp_aside(sheet, write) if write.new_form else sheet, shown=self._hp)
            kept = None if write.new_form else self._take_theirs(write, new, temp)
            if kept is not None:
                temp = max(0, kept + spent - self._patient().temp_spent)
            elif write.temp > 0 and not write.undoes_damage:
                # Two grants do not add up: the larger stands.
                gain = max(0, min(temp, temp_seen) + write.temp - temp)
                self._note_grant(gain)
                temp += gain
            else:
                temp = max(0, temp + write.temp)
        writes, inherited = (*sheet.writes, write.id)[-REMEMBERED_WRITES:], sheet.inherited and write.keeps_hp
        # This puts any difference between the true temporary HP and the sheet's in the outbox.
        temp_spent = self._patient().temp_spent + temp - temp_shown
        sheet = evolve(sheet, writes=writes, heard_at=self._campaign.journal.last_seq(), inherited=inherited)
        return evolve(sheet, temp=temp_shown, temp_spent=temp_spent)

    def _set_hp_aside(self, sheet: SheetSync, write: Write) -> SheetSync:
        """The actor has become a form with HP of its own.

        No actor is left behind to keep the original's, so the creature passes through an id that stands in
        for one, and leaves them there. See `succession.py`.
        """
        campaign, aside = self._campaign, f"{self._id} before {write.id}"
        transfer(campaign, self._id, aside, keeps_hp=True)
        # Up to its ceiling, so that the form starts with these HP whatever becomes of the past.
        refill = Adjust(self._id, LARGEST_NUMBER, max(1, self._max_hp or self._hp), self._hp, NO_BLOW)
        campaign.perform(refill, bookkeeping=True)
        transfer(campaign, aside, self._id, keeps_hp=False)
        campaign.perform(Leave(aside), bookkeeping=True)
        campaign.sheets.save(aside, evolve(sheet, shown=write.old, archived=True))
        # From a form of a form, they turn back all the way.
        return evolve(sheet, hp_aside=sheet.hp_aside or aside)

    def _follow_base(self, sheet: SheetSync, hp: int, maximum: int | None) -> SheetSync:
        """Its base actor has been edited, and nothing has happened to this creature."""
        self._adjust(self._target(sheet.shown, hp), maximum, AS_IT_STANDS)
        return evolve(sheet, shown=hp)

    def _note_grant(self, gain: int) -> None:
        """Journal a lot of temporary HP that is larger by `gain` than what was left."""
        if gain <= 0:
            return
        campaign, patient = self._campaign, self._patient()
        sheet = campaign.sheets.get(patient.id)
        # Where none have been lost, nothing can come back to an older lot.
        if patient.temp_spent or (sheet and not all(change.is_grant for change in sheet.temp_changes)):
            grant = GrantTemp(patient.id, gain, patient.temp_spent, campaign.journal.last_seq())
            campaign.perform(grant, bookkeeping=True)

    def _take_ours(self, sheet: SheetSync, write: Write) -> SheetSync:
        latest = self._snapshot.write
        # A hit can slip in between a delivery and its write, which a sheet may then stop at 0.
        seen_next = latest.old if latest and latest.id != write.id else self._hp
        shown = 0 if write.new < 0 and seen_next == 0 else write.new
        if self._snapshot.fresh and write == latest and shown != self._hp:
            self._adjust(self._target(shown, self._hp), self._max_hp, NOT_TAKEN)
            shown = self._hp
        return evolve(sheet, shown=shown, revision=max(sheet.revision, write.revision))

    def _take_theirs(self, write: Write, new: int, temp: int) -> int | None:
        """Someone else's write, which left the sheet at `new` HP.

        `temp` is how many temporary HP were really left, which its author may not have known. Returns None
        if the write says truly what became of them. Otherwise, how many they are to have, not counting those
        that our own steps have just taken or given back.
        """
        maximum, application = self._max_hp, Application(self._campaign, write.application, self._id)
        if write.undoes_damage or (write.stale and write.application):
            return self._follow_button(application, write, new, temp)
        if write.stale:
            self._follow_maximum(towards=new)
        elif write.rest and not self._waived:
            self._follow_maximum()
            system_rests.take_rest(self._campaign, self._id, write, new)
        elif write.bookkeeping:
            self._adjust(self._target(write.old, new), maximum, NO_BLOW)
        elif self._waived:
            step = self._moved(write.old, new, maximum)
            application.part_at(step, temp, temp + write.temp)
        else:
            step = self._take_cause(write, new, temp) or self._moved(write.old, new, maximum)
            if step or write.temp_only:
                application.add(step)
                application.note_temp(temp, temp + max(0, write.temp))
        return None

    def _follow_button(self, application: Application, write: Write, new: int, temp: int) -> int | None:
        """A game system's Undo or Apply. Returns the same as `_take_theirs`."""
        was_in_force, spent = application.is_in_force, self._patient().temp_spent
        if self._waived:
            self._waive_button(application, write, new, temp)
            return None
        if write.undoes_damage and not application.is_known:
            if not write.stale:
                self._correct(write.old, new, ONLY_HP.format("Suture has no step to go with it"))
                return None
            self._follow_maximum(towards=new if write.temp_only else None)
            self._campaign.perform(Correct(self._id, notice=NEVER_APPLIED))
            return temp
        if write.undoes_damage and was_in_force:
            temp = application.drop_grant(temp)
        why_not = "its effects could not be taken back before"
        if write.undoes_damage and not application.has_parted:
            why_not = application.take_back() or ""
        if application.has_parted and was_in_force == write.undoes_damage:
            self._press_parted(application, write, new, temp, why_not)
        elif application.has_parted or write.undoes_damage or self._apply(application, write, temp):
            self._follow_maximum(towards=new)
        else:
            self._moved(write.old, new, self._max_hp)
            return None
        if write.undoes_damage or was_in_force:
            return temp
        # Its lot of temporary HP has to be larger than what its own damage has left.
        left = max(0, temp - (self._patient().temp_spent - spent))
        gain = max(0, write.grants - left)
        application.note_temp(left, left + gain)
        self._note_grant(gain)
        return temp + gain

    def _waive_button(self, application: Application, write: Write, new: int, temp: int) -> None:
        """The sheet's numbers stand. The next press has to know what this one did."""
        step = self._correct(write.old, new)
        if application.is_in_force == write.undoes_damage and (write.undoes_damage or application.has_parted):
            application.part()
            application.note_press(step)
        elif not application.is_in_force and not write.undoes_damage:
            application.part_at(step, temp, temp + write.temp)

    def _press_parted(self, application: Application, write: Write, new: int, temp: int, why: str) -> None:
        """A button that can only move HP. `why` is what keeps its steps from being undone."""
        effect = application.effect()
        self._follow_maximum(towards=None if effect.hp_lost else new)
        amount, temp_of = application.temp_to_move(temp)
        # What temporary HP no longer absorb comes off HP.
        sign = 1 if write.undoes_damage else -1
        by = sign * (effect.hp_lost + effect.temp_lost - amount)
        old = self._health(self._campaign.patient(effect.holder))
        hp = min(old.hp + by, max(old.hp, old.max_hp))
        notice = ONLY_HP.format(why) if write.undoes_damage else APPLIED_ONLY_HP
        command = Correct(effect.holder, None if hp == old.hp else hp, None, notice, sign * amount, temp_of)
        application.note_press(self._campaign.perform(command))

    def _apply(self, application: Application, write: Write, temp: int) -> bool:
        """Redo its step, or else play it now. Returns False if the card says too little for that."""
        if application.put_back():
            return True
        if 0 < write.healing <= LARGEST_NUMBER:
            application.add(sheet_damage.heal(self._campaign, self._id, write))
        elif 0 < write.damage <= LARGEST_NUMBER:
            absorbed = min(temp, write.damage)
            lost = min(write.damage - absorbed, max(0, write.old))
            application.add(sheet_damage.hit(self._campaign, self._id, write, lost, absorbed, absorbed))
        elif write.temp_only:
            application.add(None)
        else:
            return False
        return True

    def _take_cause(self, write: Write, new: int, temp: int) -> Entry | None:
        """Play the damage or healing that the write names. None if it names none, or its numbers disagree."""
        campaign, patient, maximum = self._campaign, self._id, self._max_hp
        resized, lost = self._is_new_maximum(maximum), write.old - new
        if 0 < write.healing <= LARGEST_NUMBER and (lost <= 0 or resized):
            if resized:
                healed = min(max(0, -lost), write.healing)
                self._adjust(self._target(write.old, new - healed), maximum, NO_BLOW)
            return sheet_damage.heal(campaign, patient, write)
        if resized:
            lost = min(max(0, lost), max(0, write.damage + min(0, write.temp)))
        if not 0 <= lost <= write.damage <= LARGEST_NUMBER or not write.damage:
            return None
        # Above 0 the sheet shows all that was lost, so the rest went elsewhere: temporary HP, or stamina.
        absorbed = write.damage - lost if new else min(max(0, -write.temp), write.damage - lost)
        from_temp = min(absorbed, max(0, -write.temp))
        # Its author may have spent temporary HP that another hit had already used. Those come off HP.
        overdrawn = max(0, from_temp - temp)
        step = sheet_damage.hit(campaign, patient, write, lost, absorbed - overdrawn, from_temp - overdrawn)
        if resized:
            self._moved(write.old - lost, new, maximum)
        return step

    def _moved(self, old: int, new: int, maximum: int | None) -> Entry | None:
        """A move that nobody has explained. Returns the step that it made, unless that is bookkeeping."""
        if self._is_new_maximum(maximum):
            self._adjust(self._target(old, new), maximum, NO_BLOW)
            return None
        if old == new:
            return None
        drop = self._health().hp - self._target(old, new)
        if not self._waived:
            if 0 < drop <= LARGEST_NUMBER:
                return sheet_damage.typed_hit(self._campaign, self._id, drop, lost=old - new)
            if drop < 0 and sheet_damage.mend_slip(self._campaign, self._id, -drop, on_sheet=new - old):
                return None
        return self._correct(old, new)

    def _target(self, old: int, new: int) -> int:
        """Our HP after the sheet's have moved. At 0 it was hiding whatever lay below, and that goes too."""
        return new if old == 0 and new != 0 else self._health().hp + new - old

    def _correct(self, old: int, new: int, notice: str = "") -> Entry | None:
        target = self._target(old, new)
        self._follow_maximum()
        hp = None if target == self._health().hp else target
        if hp is None and not notice:
            return None
        return self._campaign.perform(Correct(self._id, hp, notice=notice))

    def _follow_maximum(self, towards: int | None = None) -> None:
        """Take the sheet's maximum. HP go `towards` that value, by no more than the maximum has moved."""
        old, maximum = self._health(), self._max_hp
        least, most = sorted((0, (maximum or old.max_hp) - old.max_hp))
        moved = 0 if towards is None else min(max(towards - as_shown(old.hp, towards), least), most)
        self._adjust(old.hp + moved, maximum, NO_BLOW)

    def _adjust(self, hp: int, maximum: int | None, why: str) -> None:
        """Take HP and a maximum that the sheet has moved for a reason of its own.

        A game system may write one such change in two halves, in either order: pf2e's Drained lowers the
        maximum and then HP, and dnd5e's new level raises HP and then the maximum. Only the whole change is
        held to the maximum. Otherwise, once an undo has given HP back, the first half would cut some off.
        """
        old, journal, key = self._health(), self._campaign.journal, patient_key(self._id)
        new = Health(hp, max(1, maximum or old.max_hp))
        if new == old:
            return
        earlier = journal.latest_touching(key, but_for=Identify)
        second = Adjust(self._id, hp - old.hp, new.max_hp, max(hp, new.max_hp), why)
        self._campaign.perform(second, bookkeeping=True)
        if earlier and isinstance(earlier.command, Adjust):
            first, ceiling = earlier.command, second.ceiling - second.by
            first_moved_maximum = self._health(earlier.before[key]).max_hp != first.max_hp
            are_halves = first_moved_maximum != (new.max_hp != old.max_hp)
            if are_halves and ceiling > first.ceiling:
                journal.save(evolve(earlier, command=evolve(first, ceiling=ceiling)))

    def _is_new_maximum(self, maximum: int | None) -> bool:
        return maximum is not None and maximum > 0 and maximum != self._health().max_hp

    def _patient(self) -> Patient:
        return self._campaign.patient(self._id)

    def _health(self, image: Record | None = None) -> Health:
        """As of now, or in a past image of them."""
        hit_points = self._campaign.rules.hit_points
        assert hit_points
        return hit_points.read((image if isinstance(image, Patient) else self._patient()).state)
