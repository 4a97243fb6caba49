"""Changing how past entries stand, and playing what came after them again.

Only records that now differ from the recorded history are followed. A later entry is played again, with its
recorded dice, if it read one of them, or if it moved the clock past the time at which something now falls
due for one. That may make more records differ, or bring some back into line.

Each entry is visited once, in order, and each differing record is looked up once for each entry that read it.

Wounds keep their numbers through a replay, so that later treatments still find them.

A number is like a die: an entry that is played again uses those that it had, in order. A wound that it did
not make before gets one that its patient has never had. An entry keeps its numbers while it has no use for
them, since an amendment may be taken back.
"""

import copy
import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from attrs import evolve

from suture_engine.model.commands import ChangeTurn, Command, Correct, EndCombat, Transfer
from suture_engine.model.dice import FaceSource, Roller
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Images, Patient, Record, patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import RulesFor, play
from suture_engine.play.transfers import onward

from ..errors import UndoBlocked
from ..storage.entries import Entry, EntryStatus
from ..storage.journal import Journal
from ..storage.record_store import PATIENT_PREFIX, RecordStore
from .older_entries import any_faces, keep_what_is_unaffected


class WoundNumbers:
    """For one playing of one entry."""

    def __init__(self, entry: Entry, store: RecordStore, dealt: defaultdict[str, set[int]]) -> None:
        """`dealt` holds what the whole replay has given out so far."""
        self._store, self._dealt = store, dealt
        self.owned = dict(entry.wound_numbers or _first_numbers(entry))

    def deal(self, patient: str, next_free: int) -> int:
        owned, dealt = self.owned.get(patient, ()), self._dealt[patient]
        number = next((each for each in owned if each not in dealt), None)
        if number is None:
            used = (each.last_wound for each in onward(WorkingSet(self._store.load), patient))
            number = max(next_free, max(used, default=0) + 1)
            self.owned[patient] = (*owned, number)
        dealt.add(number)
        return number

    def hold_back(self, records: WorkingSet) -> None:
        for patient, numbers in self.owned.items():
            record = records.find_patient(patient)
            if record and record.last_wound < max(numbers):
                records.put(patient_key(patient), evolve(record, last_wound=max(numbers)))


def _first_numbers(entry: Entry) -> Mapping[str, tuple[int, ...]]:
    numbers = {}
    for key, after in entry.after.items():
        if isinstance(after, Patient) and isinstance(before := entry.before.get(key), Patient):
            last = max(before.last_wound, entry.last_wounds.get(key, 0))
            if after.last_wound > last:
                numbers[after.id] = tuple(range(last + 1, after.last_wound + 1))
    return numbers


class Replay:
    """Works out a rewrite without writing anything. Raises `UndoBlocked` where it may not be done."""

    def __init__(
        self,
        store: RecordStore,
        journal: Journal,
        rules_for: RulesFor,
        faces: FaceSource,
        standings: Mapping[int, EntryStatus],
        *,
        past_combat_end: bool = False,
        amended: Mapping[int, Entry] | None = None,
    ) -> None:
        """`amended` take the place of entries that `standings` lists, and are blocked as an undo is."""
        self._amended = amended or {}
        self._store, self._journal, self._rules_for, self._faces = store, journal, rules_for, faces
        self._standings, self._past_combat_end = standings, past_combat_end
        self.changed: dict[str, Record | None] = {}
        self._wounds_dealt = defaultdict[str, set[int]](set)
        self.revised: list[tuple[Entry, Entry]] = []
        # A turn in which nothing happened to someone may be rewound across anything.
        self._concerned: set[str] = set()
        self._to_visit = [(seq, "") for seq in sorted(standings)]
        """A heap of entries, each with the key of a differing record that it has read, if that is why."""
        self._to_follow: set[str] = set()
        """Keys whose next reader is still to be looked up."""
        self._falling_due: list[tuple[int, str]] = []
        """A heap of the differing patients' `due`, with their keys. Some may be out of date."""

        toggled = [journal.get(seq) for seq in standings]
        # An answered save takes nothing out. Refusing it would hold up its patient's next turn for ever.
        self._may_be_blocked = bool(amended) or any(e.standing is not standings[e.seq] for e in toggled)
        matters = any(e.patients_concerned or evolve(e, standing=EntryStatus.LIVE).obstacle for e in toggled)
        if amended or (self._may_be_blocked and matters):
            self._check_campaign_wide_obstacles({p for entry in toggled for p in entry.patients_concerned})
        seq = 0
        while seq := self._next_after(seq):
            self._revisit(journal.get(seq))

    def _next_after(self, seq: int) -> int:
        """0 when there is none."""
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
        reaching = self._journal.next_reaching(falling_due[0][0], seq, touching) if falling_due else None
        return reaching or touching

    def _differing_due_by(self, time: int) -> list[str]:
        """Their keys. They stay on the heap, since the entry may yet stop short of them."""
        found = {}
        while self._falling_due and self._falling_due[0][0] <= time:
            due, key = heapq.heappop(self._falling_due)
            if _due(self.changed.get(key)) == due:
                found[key] = due
        for key, due in found.items():
            heapq.heappush(self._falling_due, (due, key))
        return list(found)

    def _revisit(self, old: Entry) -> None:
        if old.seq in self._standings:
            self._concerned |= old.patients_concerned
        elif self._may_be_blocked:
            self._check_obstacle(old)
        if isinstance(old.command, Transfer) and old.command.patient in self._concerned:
            self._concerned.add(old.command.to)
        standing = self._standings.get(old.seq, old.standing)
        new = evolve(self._amended.get(old.seq, old), standing=standing)
        if standing is not EntryStatus.UNDONE:
            new = self._play_again(new)
            if old.inherited:
                new = self._keep_what_is_unaffected(old, new)
        if new.events != old.events:
            self._concerned |= old.patients_concerned | new.patients_concerned

        written = {} if standing is EntryStatus.UNDONE else new.after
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
        numbers = WoundNumbers(entry, self._store, self._wounds_dealt)
        entry, roller.number_wound = evolve(entry, wound_numbers=numbers.owned), numbers.deal
        campaign = WorkingSet(load).campaign()
        command, waived = entry.command, entry.standing is EntryStatus.WAIVED
        if waived and isinstance(command, ChangeTurn):
            command = evolve(command, waived=True)
        try:
            _, events = play(command, records, roller, campaign, self._rules_for)
        except Refused as refusal:
            after = {key: load(key) for key in entry.before}
            return evolve(
                entry, events=(_lapsed(command, refusal),), before=before(after), after=after, pending=()
            )
        numbers.hold_back(records)
        events = entry.events if waived else events
        return evolve(
            entry,
            rolls=roller.rolls,
            pending=tuple(roller.pending),
            events=events,
            before=before(records.after),
            after=records.after,
        )

    def _keep_what_is_unaffected(self, old: Entry, new: Entry) -> Entry:
        if old.seq in self._standings:
            return evolve(new, inherited=False)
        recorded = copy.copy(self)
        recorded.changed, recorded._falling_due, recorded._faces = {}, [], any_faces
        recorded._wounds_dealt = defaultdict(set)
        control = recorded._play_again(evolve(old, rolls=new.rolls))
        load, load_recorded = (partial(each._load, seq=old.seq) for each in (self, recorded))
        return keep_what_is_unaffected(old, control, new, load, load_recorded)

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
        later: int | None = seq - 1
        while later is not None and (later := self._journal.next_touching(key, later)):
            if key in (before := self._journal.get(later).before):
                return before[key]
        return self._store.load(key)

    def _check_obstacle(self, entry: Entry) -> None:
        read = (key.removeprefix(PATIENT_PREFIX) for key in entry.before if key.startswith(PATIENT_PREFIX))
        patients = self._concerned.intersection(read)
        if not patients:
            return
        if isinstance(entry.command, EndCombat) and not self._past_combat_end:
            raise UndoBlocked("the combat has ended", patients)
        if isinstance(entry.command, Correct) and entry.command.hp is not None and not entry.bookkeeping:
            raise UndoBlocked("HP has been corrected by hand", patients)

    def _check_campaign_wide_obstacles(self, patients: set[str]) -> None:
        for seq, obstacle in self._journal.obstacles_after(min(self._standings)):
            if seq not in self._standings:
                raise UndoBlocked(obstacle, patients)


def _due(record: Record | None) -> int | None:
    return record.due if isinstance(record, Patient) else None


def _lapsed(command: Command, refusal: Refused) -> Event:
    reason = Reason("Undo", ("Something earlier was undone, and this was played again.", str(refusal)))
    return Event(getattr(command, "patient", None), "lapsed", "No longer applies", reason, Audience.GM)
