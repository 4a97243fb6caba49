"""Bringing the daemon's HP into line with what was written on a sheet.

The sheet is the truth, but it cannot hold HP below 0, and its writes are absolute, so two at once
erase one another. Each write therefore carries an id, the id of the write that its author last saw, and
the HP and maximum that its author started from. That tells a collision from a write that we merely missed.
Temporary HP are kept right in the same way.

A snapshot is taken as up to three moves: from what the sheet last showed to where the write started, the
write itself, and on to what the sheet shows now. Each move means the first of these that fits:

1. what its author says: a rest, damage, healing, or a game system's Undo or Apply;
2. bookkeeping, if the maximum moved with it;
3. something typed: a drop is a hit with no type yet, and a rise is a correction.

Wherever our HP then differ from the sheet's, the difference is in the outbox.

HP and a maximum that a sheet moved for a reason of its own.

A game system may write one such change in two halves, in either order: pf2e's Drained lowers the maximum and
then HP, and dnd5e's new level raises HP and then the maximum. Only the whole change is held to the maximum.
Otherwise, once an undo has given HP back, the first half would cut off some that belong to the second.
"""

from suture_engine.model.chart import Health
from suture_engine.model.commands import Adjust, Correct, GrantTemp, Identify
from suture_engine.model.copying import evolve
from suture_engine.model.records import Patient, patient_key
from suture_engine.model.vocabulary import LARGEST_NUMBER

from ..history.campaign import Campaign
from ..storage.entries import Entry
from ..storage.sheets import SheetSync
from . import sheet_damage, system_rests
from .card_buttons import Application
from .snapshots import ActorSnapshot, Write


def adjust(campaign: Campaign, command: Adjust) -> None:
    earlier = campaign.journal.latest_touching(patient_key(command.patient), but_for=Identify)
    second = campaign.perform(command, bookkeeping=True)
    if not (earlier and isinstance(first := earlier.command, Adjust)):
        return
    are_halves = _moves_maximum(campaign, earlier) != _moves_maximum(campaign, second)
    ceiling = command.ceiling - command.by
    if are_halves and ceiling > first.ceiling:
        campaign.journal.save(evolve(earlier, command=evolve(first, ceiling=ceiling)))


def _moves_maximum(campaign: Campaign, entry: Entry) -> bool:
    command, hit_points = entry.command, campaign.rules.hit_points
    assert isinstance(command, Adjust)
    assert hit_points
    before = entry.before[patient_key(command.patient)]
    assert isinstance(before, Patient)
    return hit_points.read(before.state).max_hp != command.max_hp


REMEMBERED_WRITES = 16
NO_BLOW = "HP that move with the maximum, or with a change of form, are neither a hit nor healing."
NOT_TAKEN = "The sheet did not take what Suture wrote to it, and the sheet is the truth."
ONLY_HP = "The game system's undo changed only HP: {}. Bleeding and wounds stay until you edit the chart"
APPLIED_ONLY_HP = "The game system's Apply changed only HP, since its undo left bleeding and wounds in place"
NEVER_APPLIED = "The game system's undo changed nothing: Suture has no record that this card was applied"
AS_IT_STANDS = "The sheet is taken as it stands."


def as_shown(hp: int, sheet_value: int) -> int:
    """A sheet goes below 0 only once a person has shown that it can."""
    return hp if sheet_value < 0 else max(hp, 0)


def true_temp(sheet: SheetSync, patient: Patient) -> int:
    """Temporary HP, with whatever the outbox still has to take or give back."""
    return max(0, sheet.temp + sheet.temp_spent - patient.temp_spent)


class HpSync:
    def __init__(self, campaign: Campaign, snapshot: ActorSnapshot, hp: int, *, skip: bool) -> None:
        """With `skip`, the sheet's numbers stand and no rule follows from how they came about."""
        self._campaign, self._snapshot, self._hp, self._skip = campaign, snapshot, hp, skip

    def reattach(self, sheet: SheetSync) -> SheetSync:
        """Take the sheet as it stands: nothing that happened to it meanwhile was a hit under these rules."""
        snapshot, hp = self._snapshot, self._health().hp
        target = hp if as_shown(hp, self._hp) == self._hp else self._hp
        self._adjust(target, max(1, snapshot.max_hp or self._hp), AS_IT_STANDS)
        return evolve(
            sheet,
            shown=self._hp,
            revision=snapshot.stamp.revision if snapshot.stamp else 0,
            writes=(snapshot.write.id if snapshot.write else "",),
            temp_spent=self._patient().temp_spent,
            detached=False,
        )

    def follow(self, sheet: SheetSync) -> SheetSync:
        snapshot, stamp = self._snapshot, self._snapshot.stamp
        if not snapshot.max_hp and self._hp > self._health().max_hp:
            # A bar without a maximum has the highest value that it has been seen to hold.
            self._adjust(self._health().hp, self._hp, AS_IT_STANDS)
        if stamp and stamp.revision > sheet.revision + 1:
            # The sheet has outlived our record of it, as after restoring the daemon's files.
            sheet = evolve(sheet, revision=stamp.revision, writes=(*sheet.writes, stamp.id))
        elif (stamp.revision if stamp else 0) < sheet.revision:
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

    def _take(self, sheet: SheetSync, write: Write) -> SheetSync:
        temp_shown = max(0, self._snapshot.temp if write == self._snapshot.write else sheet.temp + write.temp)
        temp_seen = temp_shown - write.temp
        collided = write.after in sheet.writes[:-1]
        if not collided:
            if sheet.inherited and write.inherited_hp not in (None, sheet.shown):
                sheet = self._follow_base(sheet, write.inherited_hp or 0, write.old_max)
            self._moved(sheet.shown, write.old, write.old_max or self._snapshot.max_hp)
            self._note_grant(temp_seen - sheet.temp)
            sheet = evolve(sheet, shown=write.old, temp=temp_seen)
        temp, spent = true_temp(sheet, self._patient()), self._patient().temp_spent
        if write.revision:
            sheet = self._take_ours(sheet, write)
        else:
            new = write.old if write.keeps_hp and self._hp == sheet.shown else self._hp
            sheet = evolve(sheet, shown=self._hp)
            if (kept := self._take_theirs(write, new, temp)) is not None:
                temp = max(0, kept + spent - self._patient().temp_spent)
            elif write.temp > 0 and not write.undoes_damage:
                # Two grants do not add up: the larger stands.
                gain = max(0, min(temp, temp_seen) + write.temp - temp)
                self._note_grant(gain)
                temp += gain
            else:
                temp = max(0, temp + write.temp)
        return evolve(
            sheet,
            writes=(*sheet.writes, write.id)[-REMEMBERED_WRITES:],
            temp=temp_shown,
            inherited=sheet.inherited and write.keeps_hp,
            # This puts any difference in the outbox.
            temp_spent=self._patient().temp_spent + temp - temp_shown,
        )

    def _follow_base(self, sheet: SheetSync, hp: int, maximum: int | None) -> SheetSync:
        """Its base actor has been edited, and nothing has happened to this creature."""
        self._adjust(self._target(sheet.shown, hp), maximum, AS_IT_STANDS)
        return evolve(sheet, shown=hp)

    def _note_grant(self, gain: int) -> None:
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
            self._adjust(self._target(shown, self._hp), self._snapshot.max_hp, NOT_TAKEN)
            shown = self._hp
        return evolve(sheet, shown=shown, revision=max(sheet.revision, write.revision))

    def _take_theirs(self, write: Write, new: int, temp: int) -> int | None:
        """`temp` is how many temporary HP were really left, which the author may not have known.

        Returns how many there are, but for what our steps have just taken or given back.
        With None, the write says what became of them.
        """
        maximum = self._snapshot.max_hp
        if write.undoes_damage or (write.stale and write.application):
            return self._follow_button(write, new, temp)
        if write.stale:
            self._follow_maximum(towards=new)
        elif write.rest and not self._skip:
            self._follow_maximum()
            system_rests.take_rest(self._campaign, self._snapshot.patient, write, new)
        elif write.bookkeeping:
            self._adjust(self._target(write.old, new), maximum, NO_BLOW)
        elif self._skip:
            step = self._moved(write.old, new, maximum)
            Application(self._campaign, write.application).part_at(step, temp, temp + write.temp)
        elif (
            step := self._take_cause(write, new, temp) or self._moved(write.old, new, maximum)
        ) or write.temp_only:
            application = Application(self._campaign, write.application)
            application.add(step)
            application.note_temp(temp, temp + max(0, write.temp))
        return None

    def _follow_button(self, write: Write, new: int, temp: int) -> int | None:
        """A game system's Undo or Apply. Returns the same as `_take_theirs`."""
        application = Application(self._campaign, write.application)
        was_in_force, spent = application.is_in_force, self._patient().temp_spent
        if self._skip:
            self._skip_button(application, write, new, temp)
            return None
        if write.undoes_damage and not application.is_known:
            if not write.stale:
                self._correct(write.old, new, ONLY_HP.format("Suture has no step to go with it"))
                return None
            self._follow_maximum(towards=new if write.temp_only else None)
            self._campaign.perform(Correct(self._snapshot.patient, notice=NEVER_APPLIED))
            return temp
        if write.undoes_damage and was_in_force:
            temp = application.drop_grant(self._snapshot.patient, temp)
        why_not = "its effects could not be taken back before"
        if write.undoes_damage and not application.has_parted:
            why_not = application.take_back() or ""
        if application.has_parted and was_in_force == write.undoes_damage:
            self._press_parted(application, write, new, temp, why_not)
        elif (
            application.has_parted
            or write.undoes_damage
            or application.put_back()
            or self._apply_late(application, write, temp)
        ):
            self._follow_maximum(towards=new)
        else:
            self._moved(write.old, new, self._snapshot.max_hp)
            return None
        if write.undoes_damage or was_in_force:
            return temp
        return temp + self._grant(application, write.grants, temp, self._patient().temp_spent - spent)

    def _grant(self, application: Application, lot: int, temp: int, absorbed: int) -> int:
        """Returns by how many the lot is larger than what the application's own damage left."""
        left = max(0, temp - absorbed)
        gain = max(0, lot - left)
        application.note_temp(left, left + gain)
        self._note_grant(gain)
        return gain

    def _skip_button(self, application: Application, write: Write, new: int, temp: int) -> None:
        """The sheet's numbers stand. The next press has to know what this one did."""
        step = self._correct(write.old, new)
        if application.is_in_force == write.undoes_damage and (write.undoes_damage or application.has_parted):
            application.part()
            application.note_press(step)
        elif not application.is_in_force and not write.undoes_damage:
            application.part_at(step, temp, temp + write.temp)

    def _press_parted(
        self, application: Application, write: Write, new: int, temp: int, why_not: str
    ) -> None:
        patient = self._snapshot.patient
        effect = application.effect_on(patient)
        self._follow_maximum(towards=None if effect.hp_lost else new)
        amount, temp_of = application.temp_to_move(patient, temp)
        # What temporary HP no longer absorb comes off HP.
        sign = 1 if write.undoes_damage else -1
        by = sign * (effect.hp_lost + effect.temp_lost - amount)
        old = self._health()
        hp = min(old.hp + by, max(old.hp, old.max_hp))
        notice = ONLY_HP.format(why_not) if write.undoes_damage else APPLIED_ONLY_HP
        command = Correct(patient, None if hp == old.hp else hp, None, notice, sign * amount, temp_of)
        application.note_press(self._campaign.perform(command))

    def _apply_late(self, application: Application, write: Write, temp: int) -> bool:
        campaign, patient = self._campaign, self._snapshot.patient
        if 0 < write.healing <= LARGEST_NUMBER:
            application.add(sheet_damage.heal(campaign, patient, write))
        elif 0 < write.damage <= LARGEST_NUMBER:
            absorbed = min(temp, write.damage)
            lost = min(write.damage - absorbed, max(0, write.old))
            application.add(
                sheet_damage.hit(campaign, patient, write, lost=lost, absorbed=absorbed, from_temp=absorbed)
            )
        elif write.temp_only:
            application.add(None)
        else:
            return False
        return True

    def _take_cause(self, write: Write, new: int, temp: int) -> Entry | None:
        """None where the write says no more than its numbers do, or disagrees with them."""
        campaign, patient, maximum = self._campaign, self._snapshot.patient, self._snapshot.max_hp
        resized, lost = self._is_new_maximum(maximum), write.old - new
        if 0 < write.healing <= LARGEST_NUMBER and (lost <= 0 or resized):
            if resized:
                self._adjust(
                    self._target(write.old, new - min(max(0, -lost), write.healing)), maximum, NO_BLOW
                )
            return sheet_damage.heal(campaign, patient, write)
        if resized:
            lost = min(max(0, lost), max(0, write.damage + min(0, write.temp)))
        if not 0 <= lost <= write.damage <= LARGEST_NUMBER or not write.damage:
            return None
        # Above 0 the sheet shows all that was lost, so the rest went elsewhere: temporary HP, or stamina.
        absorbed = write.damage - lost if new else min(max(0, -write.temp), write.damage - lost)
        from_temp = min(absorbed, max(0, -write.temp))
        overdrawn = max(0, from_temp - temp)
        step = sheet_damage.hit(
            campaign,
            patient,
            write,
            lost=lost,
            absorbed=absorbed - overdrawn,
            from_temp=from_temp - overdrawn,
        )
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
        campaign, patient = self._campaign, self._snapshot.patient
        drop = self._health().hp - self._target(old, new)
        if 0 < drop <= LARGEST_NUMBER and not self._skip:
            return sheet_damage.typed_hit(campaign, patient, drop, lost=old - new)
        if (
            drop >= 0
            or self._skip
            or not sheet_damage.mend_slip(campaign, patient, -drop, on_sheet=new - old)
        ):
            return self._correct(old, new)
        return None

    def _target(self, old: int, new: int) -> int:
        """Our HP after the sheet's have moved. At 0 it was hiding whatever lay below, and that goes too."""
        return new if old == 0 and new != 0 else self._health().hp + new - old

    def _correct(self, old: int, new: int, notice: str = "") -> Entry | None:
        target = self._target(old, new)
        self._follow_maximum()
        hp = None if target == self._health().hp else target
        if hp is None and not notice:
            return None
        return self._campaign.perform(Correct(self._snapshot.patient, hp, notice=notice))

    def _follow_maximum(self, towards: int | None = None) -> None:
        """HP go `towards` that value, by no more than the maximum has moved."""
        old, maximum = self._health(), self._snapshot.max_hp
        least, most = sorted((0, (maximum or old.max_hp) - old.max_hp))
        moved = 0 if towards is None else min(max(towards - as_shown(old.hp, towards), least), most)
        self._adjust(old.hp + moved, maximum, NO_BLOW)

    def _adjust(self, hp: int, maximum: int | None, why: str) -> None:
        old = self._health()
        new = Health(hp, max(1, maximum or old.max_hp))
        if new != old:
            command = Adjust(self._snapshot.patient, hp - old.hp, new.max_hp, max(hp, new.max_hp), why)
            adjust(self._campaign, command)

    def _is_new_maximum(self, maximum: int | None) -> bool:
        return maximum is not None and maximum > 0 and maximum != self._health().max_hp

    def _patient(self) -> Patient:
        return self._campaign.patient(self._snapshot.patient)

    def _health(self) -> Health:
        hit_points = self._campaign.rules.hit_points
        assert hit_points
        return hit_points.read(self._patient().state)
