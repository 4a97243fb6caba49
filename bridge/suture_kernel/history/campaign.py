"""One campaign: performing commands, and taking them back."""

import secrets
from collections.abc import Iterable, Mapping

from attrs import Factory, define, evolve

from suture_engine.model.commands import ChangeTurn, ChooseRules, Command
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
    patient_key,
)
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader
from suture_engine.rulesets import DEFAULT_RULESET
from suture_engine.time.clock import reader_at_clock

from ..storage.cards import CardStore
from ..storage.codec import Codec
from ..storage.database import Database
from ..storage.entries import Entry, EntryStatus, Preferences, Undo
from ..storage.journal import Journal
from ..storage.record_store import RecordStore
from ..storage.sheets import SheetStore
from ..storage.side_tables import Answers, Memos
from ..storage.user_actions import UserActions
from .amendments import restated_hits, standing_amendments
from .player_saves import is_overtaken
from .replay import Replay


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


class Campaign:
    """Lives for one request, inside that request's transaction."""

    def __init__(self, database: Database, codec: Codec, faces: SuppliedFaces) -> None:
        self.codec = codec
        self.faces = faces
        self.store = RecordStore(database, codec)
        self.journal = Journal(database, codec)
        self.user_actions = UserActions(database, self.journal)
        self.sheets = SheetStore(database, codec)
        self.cards = CardStore(database, codec)
        self.answers = Answers(database)
        memos = Memos(database, codec)
        self.recall, self.remember = memos.recall, memos.remember
        self.changes = Changes()
        self._first_new_seq = 0
        self._rules: tuple[CampaignRecord, AnyRuleSet] | None = None
        if self.store.load(CAMPAIGN_KEY) is None:
            self.store.save({CAMPAIGN_KEY: CampaignRecord(DEFAULT_RULESET), CLOCK_KEY: Clock()})

    @property
    def record(self) -> CampaignRecord:
        record = self.store.load(CAMPAIGN_KEY)
        assert isinstance(record, CampaignRecord)
        return record

    @property
    def rules(self) -> AnyRuleSet:
        record = self.record
        if self._rules is None or self._rules[0] is not record:
            self._rules = record, self.codec.rules_for(record)
        return self._rules[1]

    @property
    def clock(self) -> Clock:
        record = self.store.load(CLOCK_KEY)
        assert isinstance(record, Clock)
        return record

    @property
    def has_house_rules(self) -> bool:
        return (
            bool(self.record.house_rules) and self.rules.tables != self.codec.rulesets[self.rules.id].tables
        )

    @property
    def last_seq_before_request(self) -> int:
        return self._first_new_seq - 1 if self._first_new_seq else self.journal.last_seq()

    @property
    def preferences(self) -> Preferences:
        return self.recall("preferences", Preferences) or Preferences()

    def reader(self) -> PatientReader:
        return reader_at_clock(self.rules, WorkingSet(self.store.load))

    def patient(self, patient: str) -> Patient:
        record = self.store.load(patient_key(patient))
        # The working set words the refusal.
        return record if isinstance(record, Patient) else self.reader().records.patient(patient)

    def in_combat(self, patient: str) -> bool:
        return any(each.position.round and patient in each.position.patients for each in self.store.combats())

    def perform(
        self,
        command: Command,
        *,
        recorded: Iterable[Roll] = (),
        root: int | None = None,
        bookkeeping: bool = False,
        rewound: Mapping[int, EntryStatus] | None = None,
        first_played: int = 0,
    ) -> Entry:
        self._roll_overtaken_saves(command)
        records = WorkingSet(self.store.load, self.store.due_by)
        roller = Roller(self.faces, recorded, self.handed())
        played, events = play(command, records, roller, self.record, self.codec.rules_for)
        seq = self.journal.last_seq() + 1
        self._first_new_seq = self._first_new_seq or seq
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
            last_wounds={
                key: record.last_wound
                for key, record in records.before.items()
                if isinstance(record, Patient)
            },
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
        self,
        standings: Mapping[int, EntryStatus],
        *,
        past_combat_end: bool = False,
        amended: Iterable[Entry] = (),
    ) -> dict[int, EntryStatus]:
        """Returns how those entries stood before. Live entries that are `amended` are played as given."""
        hits = restated_hits(self.journal, standings) | {entry.seq: entry for entry in amended}
        replay = Replay(
            self.store,
            self.journal,
            self.codec.rules_for,
            self.faces,
            {seq: hit.standing for seq, hit in hits.items()} | dict(standings),
            past_combat_end=past_combat_end,
            amended=hits,
        )
        changes = self.changes
        for old, new in replay.revised:
            self.journal.save(new)
            changes.rewritten_from = min(changes.rewritten_from or new.seq, new.seq)
            if (old.standing, old.events) != (new.standing, new.events) or new.seq in hits:
                changes.roots.add(new.root)
        changes.lapsed += [new for old, new in replay.revised if new.has_lapsed and not old.has_lapsed]
        for key in replay.changed:
            if isinstance(record := self.store.load(key), Patient):
                changes.rewritten.setdefault(key, record)
        self._save(replay.changed)
        return {old.seq: old.standing for old, _ in replay.revised if old.seq in standings}

    def amend(self, entry: Entry) -> None:
        """Play a past entry again, with another command or other dice."""
        self.journal.save(entry)
        self.rewrite({entry.seq: entry.standing})

    def undo(self, root: int | None = None, *, past_combat_end: bool = False) -> None:
        """Take out the step with that root, or else the latest thing that a person did."""
        latest = deed.root if (deed := self.user_actions.latest()) else None
        root = latest if root is None else root
        entries = [entry for entry in self.journal.group(root or 0) if entry.undoable]
        if not root or not entries:
            raise Refused("There is nothing to undo.")
        changes_rules = any(isinstance(entry.command, ChooseRules) for entry in entries)
        if changes_rules and root != latest:
            raise Refused("The new rules have been played since. Undo those steps first.")
        standings: dict[int, EntryStatus] = {}
        for entry in entries:
            if entry.is_hosted_turn or self._is_earlier_turn(entry):
                standings[entry.seq] = EntryStatus.WAIVED
            else:
                standings |= {**entry.rewound, entry.seq: EntryStatus.UNDONE}
        standings |= dict.fromkeys(standing_amendments(self.journal, entries), EntryStatus.UNDONE)
        previous = self._rewrite_step(root, standings, past_combat_end=past_combat_end)
        self.journal.add_undo(Undo(root, previous, self.journal.last_seq()))

    def redo(self, root: int | None = None) -> None:
        undo = self.redoable(root)
        if undo is None:
            raise Refused("There is nothing to redo.")
        # Whatever the undo reached across, so can this.
        self._rewrite_step(undo.root, undo.previous, past_combat_end=True)
        self.journal.mark_redone(undo)

    def redoable(self, root: int | None) -> Undo | None:
        """A chosen step can come back until its patients move on; the latest, until any new step."""
        undo = self.journal.latest_undo(root)
        if undo is None or (
            root is None and (deed := self.user_actions.latest()) and deed.done_at > undo.after_seq
        ):
            return None
        # The outlines mostly settle it, and a crowd's entry is slow to read.
        for read in (self.journal.outline, self.journal.get):
            entries = list(map(read, undo.previous))
            # Nearly everything reads the clock. What matters is whether time would now pass out of order.
            keys = {key for entry in entries for key in entry.before} - {CLOCK_KEY}
            moved_clock = any(entry.clock_reached is not None for entry in entries)
            is_overtaken = moved_clock and self.user_actions.have_moved_clock(undo.after_seq)
            if is_overtaken or self.user_actions.have_touched(keys, undo.after_seq):
                return None
        return undo

    def answer_save(self, patient: str, key: str, total: int | None) -> None:
        """With no total, it rolls itself."""
        for entry in self.journal.with_open_saves():
            if any((save.patient, save.key) == (patient, key) for save in entry.open_saves):
                given = answer(key.removeprefix(entry.ticket), total)
                self.amend(evolve(entry, rolls=(*entry.rolls, given)))
                return
        raise Refused("That save has already been rolled.")

    def _rewrite_step(
        self, root: int, standings: Mapping[int, EntryStatus], *, past_combat_end: bool
    ) -> dict[int, EntryStatus]:
        """What was done before the step is named too, so that it is played again and is not in the way."""
        step = [entry for entry in map(self.journal.get, standings) if entry.root == root]
        earlier = {entry.seq: EntryStatus.LIVE for entry in self.user_actions.moved_behind(step)}
        previous = self.rewrite({**earlier, **standings}, past_combat_end=past_combat_end)
        return {seq: previous[seq] for seq in standings}

    def _is_earlier_turn(self, entry: Entry) -> bool:
        """Later turns have moved the tracker on, so it cannot go back."""
        turn = entry.command
        return (
            isinstance(turn, ChangeTurn) and next(self.journal.turns_in_force(turn.combat)).root != entry.root
        )

    def _roll_overtaken_saves(self, command: Command) -> None:
        def overtaken() -> PendingSave | None:
            saves = (save for entry in self.journal.with_open_saves() for save in entry.open_saves)
            return next(
                (save for save in saves if is_overtaken(save, command, WorkingSet(self.store.load))), None
            )

        while save := overtaken():
            self.answer_save(save.patient, save.key, None)

    def handed(self) -> set[str]:
        """The patients whose players roll their own saves."""
        return set(self.sheets.patients(party_only=True) if self.preferences.players_roll_saves else ())

    def _save(self, images: Images) -> None:
        if isinstance(new := images.get(CAMPAIGN_KEY), CampaignRecord):
            old = self.record
            self.changes.clock = True
            self.changes.rules |= self.codec.rules_for(old) is not self.codec.rules_for(new)
            if bool(self.codec.rules_for(old).hit_points) != bool(self.codec.rules_for(new).hit_points):
                # Rules without HP do not follow the sheets.
                self.sheets.detach_all()
        if isinstance(clock := images.get(CLOCK_KEY), Clock):
            # Foundry shows its own fights, and their rounds.
            self.changes.clock |= (
                not clock.live
                or clock.owed != self.clock.owed
                or clock.host_advance != self.clock.host_advance
            )
        # Foundry shows its own tracker. Front ends show ours, so they must hear of a quiet turn too.
        self.changes.clock |= any(
            isinstance(combat := record or self.store.load(key), Combat) and not combat.hosted
            for key, record in images.items()
        )
        self.store.save(images)
        self.changes.patients.update(record.id for record in images.values() if isinstance(record, Patient))
