"""One campaign, for the length of one request: performing commands, and taking them back.

Undo takes out a whole step, which need not be the latest. A turn change from Foundry's tracker is *waived*
rather than undone: its effects go, and the tracker stays where it is. Redo restores the statuses that the
undo changed, for as long as nothing has happened to those patients since.

Players may roll their own saves. Such a save counts as passed until it is answered, and the answer plays its
entry again. So nobody's turn waits. A command that no replay may cross, or that starts the patient's next
turn, first has their open saves roll themselves.
"""

import secrets
from collections.abc import Iterable, Iterator
from itertools import takewhile

from attrs import Factory, define

from suture_engine.model.commands import (
    ChangeTurn,
    ChooseRules,
    Command,
    Correct,
    EndCombat,
    SetOwnRules,
    Wait,
)
from suture_engine.model.copying import evolve
from suture_engine.model.dice import PendingSave, Roll, Roller, SuppliedFaces, answer
from suture_engine.model.errors import Refused
from suture_engine.model.records import (
    CAMPAIGN_KEY,
    CLOCK_KEY,
    CampaignRecord,
    Clock,
    Combat,
    Images,
    Patient,
    kind_key,
)
from suture_engine.model.traits import TYPE
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader
from suture_engine.rulesets import DEFAULT_RULESET
from suture_engine.time.clock import reader_at_clock
from suture_engine.time.turns import may_start_turn

from ..storage.codec import Codec
from ..storage.database import Database
from ..storage.entries import Entry, EntryStatus, Preferences, Statuses, Undo, obstacle_in
from ..storage.journal import Journal
from ..storage.record_store import RecordStore
from ..storage.side_tables import Answers, CardStore, Memos, SheetStore, SheetSync
from .replay import Replay, live_amendments, restated_hits


@define
class Changes:
    """What one request did, for the cards and the broadcast."""

    patients: set[str] = Factory(set)
    roots: set[int] = Factory(set)
    clock: bool = False
    rules: bool = False
    new_entries: list[Entry] = Factory(list)
    rewritten: dict[str, Patient] = Factory(dict)
    """The patients that a rewrite changed, by key, as they were before the first one."""
    rewritten_from: int = 0
    """The oldest entry that a rewrite played again, or 0."""
    lapsed: list[Entry] = Factory(list)
    """Those that a rewrite made lapse."""
    rounds_from: int = 0
    """The oldest turn, fight's end or skip that was taken out or put back, or 0. Later steps may now be in
    another round."""


class Campaign:
    """Lives for one request, inside that request's transaction."""

    def __init__(self, database: Database, codec: Codec, faces: SuppliedFaces) -> None:
        self.codec, self.faces = codec, faces
        self.store = RecordStore(database, codec)
        self.journal = Journal(database, codec)
        self.sheets = SheetStore(database, codec)
        self.cards = CardStore(database, codec)
        self.answers = Answers(database)
        memos = Memos(database, codec)
        self.recall, self.remember = memos.recall, memos.remember
        self.changes = Changes()
        self._first_new_seq = 0
        if self.store.load(CAMPAIGN_KEY) is None:
            self.store.save({CAMPAIGN_KEY: CampaignRecord(DEFAULT_RULESET), CLOCK_KEY: Clock()})

    @property
    def record(self) -> CampaignRecord:
        record = self.store.load(CAMPAIGN_KEY)
        assert isinstance(record, CampaignRecord)
        return record

    @property
    def rules(self) -> AnyRuleSet:
        return self.codec.rules_for(self.record)

    @property
    def clock(self) -> Clock:
        return WorkingSet(self.store.load).clock()

    @property
    def has_house_rules(self) -> bool:
        record = self.record
        is_amended = bool(record.house_rules or record.own_rules)
        return is_amended and self.rules.tables != self.codec.shipped_for(record).tables

    @property
    def last_seq_before_request(self) -> int:
        return self._first_new_seq - 1 if self._first_new_seq else self.journal.last_seq()

    @property
    def preferences(self) -> Preferences:
        return self.recall("preferences", Preferences) or Preferences()

    def reader(self) -> PatientReader:
        """For looking at patients as of now. Nothing that is done through it is saved."""
        return reader_at_clock(self.rules, WorkingSet(self.store.load))

    def patient(self, patient: str) -> Patient:
        return WorkingSet(self.store.load).patient(patient)

    def save_sheet(self, patient: str, sheet: SheetSync) -> None:
        self.sheets.save(patient, sheet)
        self.changes.patients.add(patient)

    def find_combat(self, combat: str) -> Combat | None:
        return WorkingSet(self.store.load).find_combat(combat)

    def in_combat(self, patient: str) -> bool:
        return any(each.position.round and patient in each.position.patients for each in self.store.combats())

    def perform(
        self,
        command: Command,
        *,
        recorded: Iterable[Roll] = (),
        root: int | None = None,
        bookkeeping: bool = False,
        rewound: Statuses | None = None,
        first_played: int = 0,
    ) -> Entry:
        """Play a command, and add it to the journal.

        It uses any of the `recorded` dice that it asks for, and joins the step `root` if that is given.
        `Entry` explains the rest.
        """
        self._roll_overtaken_saves(command)
        records = WorkingSet(self.store.load, self.store.due_by)
        roller = Roller(self.faces, recorded, self.handed())
        played, events = play(command, records, roller, self.record, self.codec.rules_for, tells_courses=True)
        seq = self.journal.last_seq() + 1
        self._first_new_seq = self._first_new_seq or seq
        patients = ((key, each) for key, each in records.before.items() if isinstance(each, Patient))
        entry = Entry(
            seq=seq,
            root=root or seq,
            command=played,
            rolls=roller.rolls,
            events=events,
            before=records.before,
            after=records.after,
            bookkeeping=bookkeeping,
            rewound=rewound or {},
            first_played=first_played,
            handed=tuple({save.patient: None for save in roller.pending}),
            pending=tuple(roller.pending),
            ticket=secrets.token_hex(4) if roller.pending else "",
            house_rules=self.has_house_rules,
            preset=preset.title if (preset := self.rules.preset) else "",
            last_wounds={key: patient.last_wound for key, patient in patients},
        )
        self.journal.save(entry)
        self._save(entry.written)
        self.changes.new_entries.append(entry)
        self.changes.roots.add(entry.root)
        return entry

    def perform_again(self, entry: Entry) -> Entry:
        """At the end of the journal, with its dice and in its step. The caller takes out the original."""
        return self.perform(
            entry.command,
            recorded=entry.rolls,
            root=entry.root,
            bookkeeping=entry.bookkeeping,
            first_played=entry.done_at,
        )

    def rewrite(
        self, statuses: Statuses, *, past_combat_end: bool = False, amended: Iterable[Entry] = ()
    ) -> dict[int, EntryStatus]:
        """Give those entries those statuses, and replay. Returns the statuses that they had.

        Each of `amended` takes the place of the live entry with its `seq`. After `UndoBlocked`, nothing has
        been written.
        """
        hits = restated_hits(self.journal, statuses) | {entry.seq: entry for entry in amended}
        replay = Replay(self.store, self.journal, self.codec.rules_for, self.faces, hits)
        replay.run({seq: hit.standing for seq, hit in hits.items()} | dict(statuses), past_combat_end)
        changes = self.changes
        for old, new in replay.revised:
            self.journal.save(new)
            changes.rewritten_from = min(changes.rewritten_from or new.seq, new.seq)
            if (old.standing, old.events) != (new.standing, new.events) or new.seq in hits:
                changes.roots.add(new.root)
            is_in_or_out = (old.standing is EntryStatus.UNDONE) != (new.standing is EntryStatus.UNDONE)
            if is_in_or_out and isinstance(new.command, ChangeTurn | EndCombat | Wait):
                changes.rounds_from = min(changes.rounds_from or new.seq, new.seq)
        changes.lapsed += [new for old, new in replay.revised if new.has_lapsed and not old.has_lapsed]
        for key in replay.changed:
            if isinstance(record := self.store.load(key), Patient):
                changes.rewritten.setdefault(key, record)
        self._save(replay.changed)
        return {old.seq: old.standing for old, _ in replay.revised if old.seq in statuses}

    def amend(self, entry: Entry) -> None:
        """Play a past entry again, with another command or other dice."""
        self.journal.save(entry)
        self.rewrite({entry.seq: entry.standing})

    def undo(self, root: int | None = None, *, past_combat_end: bool = False) -> None:
        """Take out the step with that root, or else the latest thing that a person did."""
        deed = self.journal.latest_deed()
        latest = deed.root if deed else None
        root = latest if root is None else root
        entries = [entry for entry in self.journal.step(root or 0) if entry.undoable]
        if not root or not entries:
            raise Refused("There is nothing to undo.")
        changes_rules = any(isinstance(entry.command, ChooseRules | SetOwnRules) for entry in entries)
        if changes_rules and root != latest:
            raise Refused("The new rules have been played since. Undo those steps first.")
        statuses: dict[int, EntryStatus] = {}
        for entry in entries:
            if entry.is_hosted_turn or self._is_earlier_turn(entry):
                statuses[entry.seq] = EntryStatus.WAIVED
            else:
                statuses |= {**entry.rewound, entry.seq: EntryStatus.UNDONE}
        statuses |= dict.fromkeys(live_amendments(self.journal, entries), EntryStatus.UNDONE)
        previous = self._rewrite_step(root, statuses, past_combat_end=past_combat_end)
        self.journal.add_undo(Undo(root, previous, self.journal.last_seq()))

    def redo(self, root: int | None = None) -> None:
        undo = self.redoable(root)
        if undo is None:
            raise Refused("There is nothing to redo.")
        # Whatever the undo reached across, so can this.
        self._rewrite_step(undo.root, undo.previous, past_combat_end=True)
        self.journal.note_redone(undo)

    def redoable(self, root: int | None) -> Undo | None:
        """The undo that a redo would take back, if it still can.

        A chosen step can come back until something happens to its patients. With no `root`, the latest can
        until anything new is done.
        """
        journal = self.journal
        undo, deed = journal.latest_undo(root), journal.latest_deed() if root is None else None
        if undo is None or (deed and deed.done_at > undo.after_seq):
            return None
        # The outlines mostly settle it, and a crowd's entry is slow to read.
        for read in (journal.outline, journal.get):
            entries = list(map(read, undo.previous))
            # Nearly everything reads the clock. What matters is whether time would now pass out of order.
            keys = {key for entry in entries for key in entry.before} - {CLOCK_KEY}
            # And every humanoid reads the same creature type, a change to which touches them all anyway.
            keys = {key for key in keys if not key.startswith(kind_key(TYPE))}
            moved_clock = any(entry.clock_reached is not None for entry in entries)
            is_overtaken = moved_clock and journal.has_play_moved_clock(undo.after_seq)
            if is_overtaken or journal.has_play_touched(keys, undo.after_seq):
                return None
        return undo

    def answer_save(self, patient: str, key: str, total: int | None) -> None:
        """Give a player's total for an open save. With no total, it rolls itself."""
        for entry in self.journal.with_open_saves():
            if any((save.patient, save.key) == (patient, key) for save in entry.open_saves):
                given = answer(key.removeprefix(entry.ticket), total)
                self.amend(evolve(entry, rolls=(*entry.rolls, given)))
                return
        raise Refused("That save has already been rolled. The GM can overrule it on the chart.")

    def _rewrite_step(self, root: int, statuses: Statuses, *, past_combat_end: bool) -> Statuses:
        step = [entry for entry in map(self.journal.get, statuses) if entry.root == root]
        # Entries that a rewrite names are played again, and never stand in its way.
        earlier = dict.fromkeys(self._moved_behind(step), EntryStatus.LIVE)
        previous = self.rewrite({**earlier, **statuses}, past_combat_end=past_combat_end)
        return {seq: previous[seq] for seq in statuses}

    def _moved_behind(self, step: list[Entry]) -> Iterator[int]:
        """The entries that were done before that step, and have been performed again after its skips."""
        done_at = max(entry.done_at for entry in step)
        for skip in (entry for entry in step if isinstance(entry.command, Wait)):
            moved = takewhile(lambda entry: 0 < entry.first_played < done_at, self.journal.since(skip.seq))
            yield from (entry.seq for entry in moved if entry.root != skip.root and entry.is_live)

    def _is_earlier_turn(self, entry: Entry) -> bool:
        """Whether it is a turn change that later ones have followed, so that the tracker cannot go back."""
        turn = entry.command
        latest = next(self.journal.turns_in_force(turn.combat)) if isinstance(turn, ChangeTurn) else entry
        return latest.root != entry.root

    def _roll_overtaken_saves(self, command: Command) -> None:
        # One at a time, since each replay may change which others are open.
        while True:
            saves = (save for entry in self.journal.with_open_saves() for save in entry.open_saves)
            save = next((each for each in saves if self._overtakes(command, each)), None)
            if save is None:
                return
            self.answer_save(save.patient, save.key, None)

    def _overtakes(self, command: Command, save: PendingSave) -> bool:
        if isinstance(command, ChangeTurn):
            combat = self.find_combat(command.combat)
            return not command.waived and may_start_turn(combat, command, save.patient)
        if isinstance(command, Correct):
            return command.patient == save.patient and command.hp is not None
        return isinstance(command, EndCombat) or obstacle_in(command) is not None

    def handed(self) -> set[str]:
        """The patients whose players roll their own saves."""
        return set(self.sheets.patients(party_only=True) if self.preferences.players_roll_saves else ())

    def _save(self, images: Images) -> None:
        """Write the records, and note what those who are watching have to hear of."""
        changes, record, clock = self.changes, images.get(CAMPAIGN_KEY), images.get(CLOCK_KEY)
        if isinstance(record, CampaignRecord):
            old, new = self.codec.rules_for(self.record), self.codec.rules_for(record)
            changes.clock = True
            changes.rules |= old is not new
            if bool(old.hit_points) != bool(new.hit_points):
                # Rules without HP do not follow the sheets.
                self.sheets.detach_all()
        if isinstance(clock, Clock):
            # Foundry shows its own fights, and their rounds.
            concerns_host = (clock.owed, clock.host_advance) != (self.clock.owed, self.clock.host_advance)
            changes.clock |= concerns_host or not clock.live
        # Front ends show our own tracker, so they must hear even of a quiet turn on it.
        written = (new or self.store.load(key) for key, new in images.items())
        changes.clock |= any(isinstance(each, Combat) and not each.hosted for each in written)
        self.store.save(images)
        changes.patients.update(each.id for each in images.values() if isinstance(each, Patient))
