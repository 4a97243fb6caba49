"""Changing past entries, and playing what came after them again.

Ann is stabbed (entry 1), Bob is burnt (2), Ann bleeds (3), and she binds Bob's burn (4). Undo entry 1. Ann's
record now *differs* from the recorded history. Entry 2 never read it, and is not looked at. Entry 3 did, so
it is played again, and she loses nothing. So is entry 4, with the same dice. If that now goes another way for
Bob, his record differs too.

That is the whole method. Only the differing records are held (`changed`), and a later entry is played again:

- if it read one of them, or
- if it moved the clock past the time at which something now falls due for one.

These always hold:

- Entries are visited in order, each once at most. So the cost follows what was affected, not the journal.
- Nothing is written here. The caller saves `revised` and `changed`, or on `UndoBlocked`, nothing.
- An entry that the rules now refuse *lapses*: it stays live and does nothing, so a redo can bring it back.
- No undo crosses a skip or a change of rules, nor, for the patients whom it concerns, the end of a combat or
  a corrected HP. What the GM decided there rested on the past as it was.
- Wounds keep their numbers, so later treatments still find them (`WoundNumbers`).

An entry that an earlier Suture played may come out otherwise under today's rules, with no undo at all. So it
is played twice: in the new history, and as a *control*, in the recorded one. Wherever the two agree the undo
has made no difference, and what was recorded stands.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from attrs import Factory, define

from suture_engine.model.commands import AmendHit, ChangeTurn, Command, Correct, EndCombat, Revision, Transfer
from suture_engine.model.copying import evolve
from suture_engine.model.dice import FaceSource, PendingSave, Roller
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Images, Patient, Record, patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import RulesFor, play
from suture_engine.play.transfers import onward

from ..errors import UndoBlocked
from ..storage.entries import Entry, EntryStatus, Statuses, obstacle_in
from ..storage.journal import Journal
from ..storage.record_store import PATIENT_PREFIX, RecordStore

V = TypeVar("V", Event, PendingSave)


@define
class WoundNumbers:
    """Numbers for the wounds that one entry makes as it is played again.

    A number is like a die: the entry uses those that it had, in order. A wound that it did not make before
    gets one that its patient has never had. It keeps the numbers that it has no use for, since an amendment
    may be taken back.
    """

    owned: dict[str, tuple[int, ...]]
    _store: RecordStore
    _dealt: defaultdict[str, set[int]]
    """What the whole replay has given out so far."""
    _given: list[tuple[str, int, bool]] = Factory(list)
    """What this entry has been given: for whom, the number, and whether it is a new one."""

    def deal(self, patient: str, next_free: int) -> int:
        owned, dealt = self.owned.get(patient, ()), self._dealt[patient]
        number = next((each for each in owned if each not in dealt), None)
        if number is None:
            used = (each.last_wound for each in onward(WorkingSet(self._store.load), patient))
            number = max(next_free, max(used, default=0) + 1)
            self.owned[patient] = (*owned, number)
        dealt.add(number)
        self._given.append((patient, number, number not in owned))
        return number

    def return_unused(self, records: WorkingSet) -> None:
        """A skip tries a step before it stops short of it, so a number may have gone to no wound."""
        for patient, number, is_new in self._given:
            if records.patient(patient).last_wound < number:
                self._dealt[patient].remove(number)
                if is_new:
                    self.owned[patient] = tuple(each for each in self.owned[patient] if each != number)

    def hold_back(self, records: WorkingSet) -> None:
        """Keep later wounds from taking any of this entry's numbers."""
        for patient, numbers in self.owned.items():
            record = records.find_patient(patient)
            if record and record.last_wound < max(numbers, default=0):
                records.put(patient_key(patient), evolve(record, last_wound=max(numbers)))


def _first_numbers(entry: Entry) -> Mapping[str, tuple[int, ...]]:
    numbers = {}
    for key, after in entry.after.items():
        if isinstance(after, Patient) and isinstance(before := entry.before.get(key), Patient):
            last = max(before.last_wound, entry.last_wounds.get(key, 0))
            if after.last_wound > last:
                numbers[after.id] = tuple(range(last + 1, after.last_wound + 1))
    return numbers


@define
class Replay:
    """One rewrite. To be run once."""

    _store: RecordStore
    _journal: Journal
    _rules_for: RulesFor
    _faces: FaceSource
    _amended: Mapping[int, Entry]
    """Entries that take the place of the recorded ones. They are blocked as an undo is."""
    changed: dict[str, Record | None] = Factory(dict)
    """The differing records, as of the entry in hand."""
    revised: list[tuple[Entry, Entry]] = Factory(list)
    """Each entry that has been visited, as it was and as it is now."""
    _concerned: set[str] = Factory(set)
    """The patients whose events have changed. A turn that did nothing to someone can cross anything."""
    _to_visit: list[tuple[int, str]] = Factory(list)
    """A heap of entries, each with the key of a differing record that it has read, if that is why."""
    _to_follow: set[str] = Factory(set)
    """Keys whose next reader is still to be looked up."""
    _falling_due: list[tuple[int, str]] = Factory(list)
    """A heap of the differing patients' `due`, with their keys. Some may be out of date."""
    _wounds_dealt: defaultdict[str, set[int]] = Factory(lambda: defaultdict(set))

    def run(self, statuses: Statuses, past_combat_end: bool) -> None:
        """`statuses` names the entries to start from, with the status that each is to have."""
        named = [self._journal.get(seq) for seq in statuses]
        # An answered save takes nothing out. Refusing it would hold up its patient's next turn for ever.
        may_be_blocked = self._amended or any(each.standing is not statuses[each.seq] for each in named)
        matters = any(each.patients_concerned or obstacle_in(each.command) for each in named)
        if self._amended or (may_be_blocked and matters):
            for seq, obstacle in self._journal.obstacles_after(min(statuses)):
                if seq not in statuses:
                    raise UndoBlocked(obstacle, {who for each in named for who in each.patients_concerned})
        self._to_visit = [(seq, "") for seq in sorted(statuses)]
        seq = self._next_after(0)
        while seq:
            entry = self._journal.get(seq)
            if seq in statuses:
                self._concerned |= entry.patients_concerned
            elif may_be_blocked:
                self._check_obstacle(entry, past_combat_end)
            self._revisit(entry, statuses.get(seq))
            seq = self._next_after(seq)

    def _next_after(self, seq: int) -> int:
        """The next entry to visit, or 0."""
        to_visit, falling_due = self._to_visit, self._falling_due
        while to_visit and to_visit[0][0] <= seq:
            self._to_follow.add(heapq.heappop(to_visit)[1])
        for key in self._to_follow:
            if key in self.changed and (following := self._journal.next_touching(key, seq)):
                heapq.heappush(to_visit, (following, key))
        self._to_follow.clear()
        while falling_due and _due(self.changed.get(falling_due[0][1])) != falling_due[0][0]:
            heapq.heappop(falling_due)
        touching = to_visit[0][0] if to_visit else 0
        reaching = self._journal.next_reaching(falling_due[0][0], seq, touching) if falling_due else 0
        return reaching or touching

    def _differing_due_by(self, time: int) -> list[str]:
        """The keys of differing patients who are due by then. They stay due: the entry may stop short."""
        found = {}
        while self._falling_due and self._falling_due[0][0] <= time:
            due, key = heapq.heappop(self._falling_due)
            if _due(self.changed.get(key)) == due:
                found[key] = due
        for key, due in found.items():
            heapq.heappush(self._falling_due, (due, key))
        return list(found)

    def _revisit(self, old: Entry, status: EntryStatus | None) -> None:
        """`status` is None for an entry that is visited only because it depends on another."""
        if isinstance(old.command, Transfer) and old.command.patient in self._concerned:
            self._concerned.add(old.command.to)
        new = evolve(self._amended.get(old.seq, old), standing=status or old.standing)
        is_out = new.standing is EntryStatus.UNDONE
        if not is_out:
            new = self._play_again(new)
            if old.inherited:
                new = evolve(new, inherited=False) if status else self._keep_what_is_unaffected(old, new)
        if new.events != old.events:
            self._concerned |= old.patients_concerned | new.patients_concerned

        written = {} if is_out else new.after
        for key in {**old.after, **written}:
            value = written[key] if key in written else self._load(key, old.seq)
            self._compare(key, value, self._recorded_after(key, old))
        self.revised.append((old, new))

    def _compare(self, key: str, new: Record | None, recorded: Record | None) -> None:
        if new == recorded:
            self.changed.pop(key, None)
            return
        self.changed[key] = new
        self._to_follow.add(key)
        if (due := _due(new)) is not None:
            heapq.heappush(self._falling_due, (due, key))

    def _play_again(self, entry: Entry) -> Entry:
        """With its own dice, on the records as the new history has them."""

        def load(key: str) -> Record | None:
            record = self._load(key, entry.seq)
            # Wounds keep their numbers when an earlier one is undone, so later treatments still find them.
            if isinstance(record, Patient):
                return evolve(record, last_wound=max(record.last_wound, entry.last_wounds.get(key, 0)))
            return record

        def before(keys: Iterable[str]) -> Images:
            # Without the numbers held back above, which a redo of the earlier wound takes up again.
            return {key: self._load(key, entry.seq) for key in keys}

        def due_by(time: int) -> list[str]:
            # The stored records add someone only where a redo takes the clock further than it is now.
            stored = map(patient_key, self._store.due_by(time))
            loaded = map(load, dict.fromkeys((*entry.before, *self._differing_due_by(time), *stored)))
            patients = (each for each in loaded if isinstance(each, Patient))
            return [each.id for each in patients if each.due is not None and each.due <= time]

        records, roller = WorkingSet(load, due_by), Roller(self._faces, entry.rolls, entry.handed)
        owned = dict(entry.wound_numbers or _first_numbers(entry))
        numbers = WoundNumbers(owned, self._store, self._wounds_dealt)
        entry, roller.number_wound = evolve(entry, wound_numbers=owned), numbers.deal
        campaign = WorkingSet(load).campaign()
        command, waived = entry.command, entry.standing is EntryStatus.WAIVED
        if waived and isinstance(command, ChangeTurn):
            command = evolve(command, waived=True)
        try:
            _, events = play(command, records, roller, campaign, self._rules_for, tells_courses=True)
        except Refused as refusal:
            after = {key: load(key) for key in entry.before}
            events = (_lapsed(command, refusal),)
            return evolve(entry, events=events, before=before(after), after=after, pending=())
        numbers.return_unused(records)
        numbers.hold_back(records)
        entry = evolve(entry, rolls=roller.rolls, pending=tuple(roller.pending), after=records.after)
        # A waived turn keeps its events, for its card to show what was taken back.
        return evolve(entry, before=before(records.after), events=entry.events if waived else events)

    def _keep_what_is_unaffected(self, old: Entry, new: Entry) -> Entry:
        """`new`, but with what was recorded wherever it agrees with the control."""
        # A roll that only the control makes must use up none that the GM supplied.
        recorded = Replay(
            self._store, self._journal, self._rules_for, lambda roll: (1,) * roll.dice.count, {}
        )
        control = recorded._play_again(evolve(old, rolls=new.rolls))
        before, after, affected = {}, {}, set[str | None]()
        for key in {**old.after, **control.after, **new.after}:
            was, now = recorded._load(key, old.seq), self._load(key, old.seq)
            before[key], after[key] = now, new.after.get(key, now)
            if after[key] == control.after.get(key, was):
                after[key] = old.after.get(key, was)
            elif isinstance(patient := after[key] or was, Patient):
                affected.add(patient.id)
        said, says = by_patient(control.events), by_patient(new.events)
        affected |= {patient for patient in said | says if said.get(patient) != says.get(patient)}
        events = _merged(old.events, new.events, affected)
        pending = _merged(old.pending, new.pending, affected)
        return evolve(new, before=before, after=after, events=events, pending=pending)

    def _load(self, key: str, seq: int) -> Record | None:
        """The record just before entry `seq`, in the new history."""
        if key in self.changed:
            return self.changed[key]
        entry = self._journal.get(seq)
        is_recorded = entry.standing is not EntryStatus.UNDONE and key in entry.before
        return entry.before[key] if is_recorded else self._recorded_from(key, seq)

    def _recorded_after(self, key: str, entry: Entry) -> Record | None:
        if entry.standing is not EntryStatus.UNDONE and key in entry.after:
            return entry.after[key]
        return self._recorded_from(key, entry.seq + 1)

    def _recorded_from(self, key: str, seq: int) -> Record | None:
        """The record just before entry `seq`, in the old history."""
        reader = self._journal.next_reader(key, seq - 1)
        return reader.before[key] if reader else self._store.load(key)

    def _check_obstacle(self, entry: Entry, past_combat_end: bool) -> None:
        read = (key.removeprefix(PATIENT_PREFIX) for key in entry.before if key.startswith(PATIENT_PREFIX))
        patients = self._concerned.intersection(read)
        if not patients:
            return
        if isinstance(entry.command, EndCombat) and not past_combat_end:
            raise UndoBlocked("the combat has ended", patients)
        if (
            isinstance(entry.command, Correct)
            and entry.command.hp is not None
            and entry.command.healed is None
        ):
            raise UndoBlocked("HP has been corrected by hand", patients)


def by_patient(items: Iterable[V]) -> dict[str | None, list[V]]:
    found: dict[str | None, list[V]] = {}
    for each in items:
        found.setdefault(each.patient, []).append(each)
    return found


def _merged(old: Sequence[V], new: Sequence[V], affected: set[str | None]) -> tuple[V, ...]:
    """The new events or saves of the `affected` patients, and the old ones of the rest."""
    if not affected:
        return tuple(old)
    kept, fresh = by_patient(old), by_patient(new)
    return tuple(each for who in kept | fresh for each in (fresh if who in affected else kept).get(who, ()))


def _due(record: Record | None) -> int | None:
    return record.due if isinstance(record, Patient) else None


def _lapsed(command: Command, refusal: Refused) -> Event:
    reason = Reason("Undo", ("Something earlier was undone, and this was played again.", str(refusal)))
    return Event(getattr(command, "patient", None), "lapsed", "No longer applies", reason, Audience.GM)


# How an amended hit is kept.
#
# The hit's own entry holds it as it now stands. Each amendment is an entry too, a step of its own with the
# hit before and after. So it is undone and redone like any step, and one rule keeps the two in line: a hit is
# what the latest of its amendments that stands made it, or with none, what it was at first.


def live_amendments(journal: Journal, hits: Iterable[Entry]) -> list[int]:
    """Oldest first."""
    every = sorted({seq for hit in hits for seq in hit.amendments})
    return [seq for seq in every if journal.get(seq).is_live]


def restated_hits(journal: Journal, statuses: Statuses) -> dict[int, Entry]:
    """The live hits whose commands those statuses would change, as they would then be."""

    def stands(seq: int) -> bool:
        return statuses.get(seq, journal.get(seq).standing) is EntryStatus.LIVE

    concerned = {each.entry for seq in statuses for each in _revisions(journal.get(seq))} | set(statuses)
    restated = {}
    for hit in map(journal.get, filter(stands, concerned)):
        revisions = ((seq, each) for seq in hit.amendments for each in _revisions(journal.get(seq)))
        history = {seq: each for seq, each in revisions if each.entry == hit.seq}
        if history:
            latest = max(filter(stands, history), default=None)
            command = history[latest].now if latest else history[min(history)].was
            if command != hit.command:
                restated[hit.seq] = evolve(hit, command=command)
    return restated


def _revisions(entry: Entry) -> tuple[Revision, ...]:
    return entry.command.revisions if isinstance(entry.command, AmendHit) else ()
