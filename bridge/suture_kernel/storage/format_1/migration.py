"""Writing a campaign of format 1 into a new file, one entry at a time. The old file is only read.

Its journal has to be given the images that today's model of time needs (see the engine's `time/clock.py`).
Nothing is played again, since the rules have changed. The entries are walked in order, and each new image is
put together from three sources:

- What happened to a patient, and the times of the clock and of each fight, are as format 1 recorded them.
- Which fights are live, and whom they hold, is what today's command would have left. So a replay that starts
  at any entry finds the invariants true.
- `due` is asked of today's rules.

Format 1 stored every wounded bystander in every round. One to whom nothing happened is left out here, as they
would be today, except from the last entry that had them: so each ends exactly as they were stored.
"""

import heapq
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from attrs import Factory, define

from suture_engine.model.commands import Cause, ChangeTurn, Command, EndCombat, RestAlone, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.records import (
    CAMPAIGN_KEY,
    CLOCK_KEY,
    CampaignRecord,
    Clock,
    Combat,
    Images,
    Kind,
    Patient,
    Record,
    combat_key,
    patient_key,
)
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.runner import PatientReader
from suture_engine.time.clock import note_what_is_due, rejoin_all, set_holds

from ..codec import default_codec
from ..copies import UNREADABLE
from ..database import DamagedCampaign, Database, open_database, reading, transaction
from ..entries import SIGHTS_UNKNOWN_UNTIL, Entry, EntryStatus
from ..journal import Journal
from ..packing import compress, pack
from ..record_store import RecordStore
from ..side_tables import Memos
from . import stored
from .stored import Plain, command_of, had_turn

UNCHANGED = {
    "undos": "id, root, redone, data",
    "sheets": "patient, archived, detached, party, data",
    "cards": "id, digest_of, due, data",
    "card_steps": "root, card",
    "memos": "name, data",
    "leases": "epoch, tab",
}
HOST_CLOCK = "host clock"
LAST_TOUCHES = (
    "SELECT key, max(seq) FROM touches"
    " WHERE seq NOT IN (SELECT seq FROM entries WHERE standing = 'undone') GROUP BY key"
)
"""For each record, the latest entry in force that read it."""


def migrate(source: Path, target: Path) -> None:
    """Nothing may exist at `target` yet. Raises `DamagedCampaign` if `source` cannot be read."""
    with reading(source) as old, closing(open_database(target)) as new:
        # Nobody else has the new file, and a log would only hold a second copy of it.
        new.execute("PRAGMA journal_mode = DELETE")
        with transaction(new):
            try:
                _write(old, new)
            except UNREADABLE as error:
                raise DamagedCampaign(source, "a record cannot be read") from error


def _write(old: Database, new: Database) -> None:
    archived = set(old.column("SELECT patient FROM sheets WHERE archived"))
    history, codec = History(archived, dict(old.execute(LAST_TOUCHES))), default_codec()
    for entry in map(stored.read_entry, old.column("SELECT data FROM entries ORDER BY seq")):
        # A journal remembers whatever it has saved.
        Journal(new, codec).save(history.carry_over(entry))
    for table, columns in UNCHANGED.items():
        blanks = ", ".join("?" for _ in columns.split(","))
        rows = old.execute(f"SELECT {columns} FROM {table} NOT INDEXED")
        new.executemany(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", rows)
    answers = old.execute("SELECT command_id, digest, reply FROM answers NOT INDEXED")
    new.executemany("INSERT INTO answers VALUES (?, ?, ?)", ((*row[:2], compress(row[2])) for row in answers))
    memos = Memos(new, codec)
    memos.remember(SIGHTS_UNKNOWN_UNTIL, Journal(new, codec).last_seq())
    rows = old.execute("SELECT key, data FROM records ORDER BY rowid")
    # A campaign that was only ever connected to has no records yet.
    if records := {key: stored.read_record(data) for key, data in rows}:
        present = history.present(records)
        RecordStore(new, codec).save(present)
        clock, host_clock = present[CLOCK_KEY], memos.recall(HOST_CLOCK, stored.Plain)
        if host_clock and isinstance(clock, Clock) and clock.live:
            # Format 1 counted world time since a fight's last turn among the ticks not yet played.
            host_clock["since_turn"] = host_clock.pop("unplayed")
            memos.remember(HOST_CLOCK, host_clock)


V = TypeVar("V")

FIRST_RULES = CampaignRecord("bleed-stun")
PATIENT, COMBAT = patient_key(""), combat_key("")
CLOCK_READERS = ("wait", "owe", "end-combat")
"""The kinds that read the campaign's record only because it held the clock."""


@define
class History:
    _archived: set[str]
    """Format 1 did not note when a token was deleted, so these have been absent all along."""
    _last_touches: Mapping[str, int]
    _records: dict[str, Record | None] = Factory(lambda: {CAMPAIGN_KEY: FIRST_RULES, CLOCK_KEY: Clock()})
    """As the entries so far leave them."""
    _unwritten: dict[str, Plain] = Factory(dict)
    """Format 1's latest image of each bystander who has been left out."""
    _falling_due: list[tuple[int, str]] = Factory(list)
    """A heap of `due`, with keys. Some are out of date."""

    def carry_over(self, old: Plain) -> Entry:
        """To be given every entry, in order."""
        entry = self._read({**old, "command": command_of(old), "before": {}, "after": {}}, Entry)
        is_undone = entry.standing is EntryStatus.UNDONE
        before, after = self._as_it_stood(old, entry) if is_undone else self._take_in(old, entry)
        numbers = {key: record.last_wound for key, record in before.items() if isinstance(record, Patient)}
        last_wounds = {key: entry.last_wounds.get(key, number) for key, number in numbers.items()}
        return evolve(entry, before=before, after=after, last_wounds=last_wounds, inherited=True)

    def present(self, stored: Mapping[str, Plain]) -> Images:
        """After the last entry. Format 1 kept everyone at the clock, so nobody has time left to play."""
        records = WorkingSet(self._records.get)
        for key, fields in stored.items():
            if not key.startswith(COMBAT):
                self._put(records, key, fields)
        self._note_due(records)
        return {key: records.get(key) for key in (CLOCK_KEY, *stored)}

    def _take_in(self, old: Plain, entry: Entry) -> tuple[Images, Images]:
        records = WorkingSet(self._records.get)
        self._follow_time(records, old, entry)
        now, concerned = self._clock(records).now, _concerned(entry)
        for key, fields in _images(old, "after"):
            if key.startswith(COMBAT):
                records.get(key)
            elif fields and key not in records.after and self._is_quiet(key, old, concerned, now):
                self._unwritten[key] = fields
            else:
                self._put(records, key, fields, entry.command)
        # Those whom only today's command reads, and those whose history has to show a waived turn.
        waived = map(patient_key, sorted(concerned) if entry.standing is EntryStatus.WAIVED else ())
        for key in dict.fromkeys((*records.after, *self._due_by(now), *waived)):
            if key.startswith(PATIENT) and (key in self._unwritten or key not in old["after"]):
                self._put(records, key, self._unwritten.get(key))
        self._note_due(records)
        if any(patient.is_free for patient in records.patients_read()):
            records.clock()
        self._records |= records.after
        return records.before, records.after

    def _as_it_stood(self, old: Plain, entry: Entry) -> tuple[Images, Images]:
        """For an undone entry. A redo plays it again, so its images only show what it once did."""
        sides, concerned = [], _concerned(entry)
        for side in ("before", "after"):
            records = WorkingSet(self._records.get)
            for key, fields in _images(old, side):
                if not self._is_quiet(key, old, concerned, self._clock(records).now):
                    records.put(key, self._record(key, fields) if fields else None)
            for patient in sorted(concerned):
                records.find_patient(patient)
            records.put(CLOCK_KEY, evolve(records.clock(), now=records.clock().now + _moved(old, side)))
            sides.append(records.after)
        return sides[0], sides[1]

    def _follow_time(self, records: WorkingSet, old: Plain, entry: Entry) -> None:
        """The clock, the fights, and whom they hold."""
        command, campaign, start = entry.command, old["after"].get(CAMPAIGN_KEY), self._clock(records).now
        if any(event.kind == "lapsed" for event in entry.events):
            return
        if campaign and old["kind"] in CLOCK_READERS:
            kept = {name: campaign[name] for name in ("owed", "host_advance")}
            records.put(CLOCK_KEY, evolve(records.clock(), now=max(start, campaign["settled"]), **kept))
        match command:
            case ChangeTurn():
                self._follow_turn(records, command, old["command"]["combat"])
            case EndCombat():
                _hold(records, command.combat, None, live=False)
            case Wait(is_skip=True):
                _lapse(records, records.clock().live)
            case RestAlone() if any(event.kind == "time" for event in entry.events):
                _lapse(records, records.patient(command.patient).fights)
                ahead = dict.fromkeys((*records.clock().ahead, command.patient))
                records.put(CLOCK_KEY, evolve(records.clock(), ahead=tuple(ahead)))
        is_own_time = isinstance(command, Wait) and command.cause is Cause.GM
        if is_own_time or (isinstance(command, ChangeTurn) and records.clock().now > start):
            rejoin_all(records)

    def _follow_turn(self, records: WorkingSet, turn: ChangeTurn, fields: Plain) -> None:
        combat, earlier = self._combat(fields), records.find_combat(turn.combat)
        clock = records.clock()
        if earlier and earlier.furthest_round == combat.furthest_round:
            # Format 1 brought a fight's time up to a skip only as its round ended.
            time = max(combat.time, earlier.time if combat.id in clock.live else clock.now)
            both = tuple(dict.fromkeys(earlier.had_turn + combat.had_turn))
            combat = evolve(combat, time=time, had_turn=both)
        records.put(CLOCK_KEY, evolve(clock, now=max(clock.now, combat.time)))
        _hold(records, combat.id, combat, live=turn.to.round > 0)

    def _is_quiet(self, key: str, old: Plain, concerned: set[str], now: int) -> bool:
        """Whether they are a bystander whose timers this entry merely ran down."""
        record, before, after = self._records.get(key), old["before"][key], old["after"].get(key)
        if old["kind"] not in ("turn", "wait") or not (isinstance(record, Patient) and before and after):
            return False
        if record.id in concerned or record.attending or self._last_touches.get(key) == old["seq"]:
            return False
        only_timers = before != after and {**before, "state": after["state"]} == after
        return only_timers and not record.fights and (record.due is None or record.due > now)

    def _put(
        self, records: WorkingSet, key: str, fields: Plain | None, command: Command | None = None
    ) -> None:
        """A patient is brought to the clock. With no `fields`, a `command` deleted it, or else it is kept."""
        self._unwritten.pop(key, None)
        earlier = records.get(key)
        record = self._record(key, fields) if fields else None if command else earlier
        if isinstance(record, Patient):
            time, fights = self._clock(records).now, earlier.fights if isinstance(earlier, Patient) else ()
            # A rest of their own put them ahead, until a hit or a turn cleared `ahead_until`.
            if isinstance(command, RestAlone) and fields:
                time = max(time, fields["ahead_until"])
            elif isinstance(earlier, Patient) and (not fields or fields["ahead_until"]):
                time = max(time, earlier.played_to)
            record = evolve(record, played_to=time, fights=fights)
        records.put(key, record)

    def _note_due(self, records: WorkingSet) -> None:
        # In a working set apart, since rules look at other records too.
        asked = WorkingSet(lambda key: records.after[key] if key in records.after else self._records.get(key))
        rules = default_codec().rules_for(WorkingSet(asked.get).campaign())
        keys = [patient_key(patient.id) for patient in records.patients_read()]
        for key in keys:
            asked.get(key)
        note_what_is_due(PatientReader(rules, asked))
        for key in keys:
            records.put(key, record := asked.get(key))
            if isinstance(record, Patient) and record.due is not None:
                earlier = records.before[key]
                if not isinstance(earlier, Patient) or earlier.due != record.due:
                    heapq.heappush(self._falling_due, (record.due, key))

    def _due_by(self, time: int) -> list[str]:
        found = []
        while self._falling_due and self._falling_due[0][0] <= time:
            due, key = heapq.heappop(self._falling_due)
            if isinstance(record := self._records[key], Patient) and record.due == due:
                found.append(key)
        return found

    def _clock(self, records: WorkingSet) -> Clock:
        """Without counting as read."""
        clock = records.after.get(CLOCK_KEY) or self._records[CLOCK_KEY]
        assert isinstance(clock, Clock)
        return clock

    def _record(self, key: str, fields: Plain) -> Record:
        if key.startswith(PATIENT):
            return self._read({**fields, "absent": fields["id"] in self._archived}, Patient)
        if key.startswith(COMBAT):
            return self._combat(fields)
        return self._read(fields, CampaignRecord) if key == CAMPAIGN_KEY else self._read(fields, Kind)

    def _combat(self, fields: Plain) -> Combat:
        return self._read({**fields, "had_turn": had_turn(fields)}, Combat)

    def _read(self, fields: Plain, shape: type[V]) -> V:
        return default_codec().unpack(pack(fields), shape)


def _images(old: Plain, side: str) -> Iterable[tuple[str, Plain | None]]:
    unread = CAMPAIGN_KEY if old["kind"] in CLOCK_READERS else None
    return ((key, fields) for key, fields in old[side].items() if key != unread)


def _concerned(entry: Entry) -> set[str]:
    resting = entry.command.resting if isinstance(entry.command, Wait) else ()
    return entry.patients_concerned | {order.patient for order in resting}


def _moved(old: Plain, side: str) -> int:
    """How far the entry had moved the clock, by that side of it."""
    if side == "after" and old["kind"] == "turn":
        since, until = old["command"]["clock_moved"] or (0, 0)
        return int(until - since)
    if side == "after" and old["kind"] == "wait" and CAMPAIGN_KEY in old["after"]:
        before, after = (old[each][CAMPAIGN_KEY]["settled"] for each in ("before", "after"))
        return max(0, int(after - before - old["command"]["lead"]))
    return 0


def _lapse(records: WorkingSet, fights: Iterable[str]) -> None:
    for combat in map(records.combat, fights):
        _hold(records, combat.id, combat, live=False)


def _hold(records: WorkingSet, fight: str, combat: Combat | None, *, live: bool) -> None:
    """Store the fight, and have it take up and let go of patients to suit."""
    clock = records.clock()
    before, after = _held(records.find_combat(fight), live=fight in clock.live), _held(combat, live=live)
    changing = (each for each in before | after if (each in before) != (each in after))
    for patient in filter(None, map(records.find_patient, changing)):
        others = tuple(each for each in patient.fights if each != fight)
        set_holds(records, patient, fights=(*others, fight) if patient.id in after else others)
    others = tuple(each for each in clock.live if each != fight)
    records.put(CLOCK_KEY, evolve(clock, live=(*others, fight) if live else others))
    records.put(combat_key(fight), combat)


def _held(combat: Combat | None, *, live: bool) -> dict[str, None]:
    if combat is None or not combat.position.round:
        return {}
    return dict.fromkeys(combat.position.patients if live else combat.position.defeated)
