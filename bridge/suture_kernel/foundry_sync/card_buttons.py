"""A game system's own Undo and Apply buttons.

An application is one lot of damage or healing on one creature. It has an id, which the system's card keeps,
and we remember the steps that it made. The buttons undo and redo those steps, so each takes back exactly
its own effects, however often it is pressed. Whatever else they do to the sheet, the outbox puts right.

Where the steps cannot be undone, the application has *parted* from them: from then on its buttons move HP
and nothing else. Each press is then a correction by as much as the steps did, whatever the card remembers.
"""

from contextlib import suppress

from attrs import evolve, frozen

from suture_engine.model.commands import Correct, GrantTemp, Hit, Transfer
from suture_engine.model.records import patient_key
from suture_engine.play.temp_hp import give_back

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry


@frozen
class Steps:
    """What is remembered of an application."""

    roots: tuple[int, ...] = ()
    parted: bool = False
    temp: tuple[int, int] = (0, 0)
    """Temporary HP before and after it, where it changed them and no step says so."""
    presses: tuple[int, ...] = ()
    """Since it parted, the corrections that took it back and put it back, by turns. 0 stands for none."""
    stands: bool | None = None
    """Whether it is in force, where it has been applied and made no step."""
    temp_at: int = 0
    """The newest entry when `temp` was noted."""


@frozen
class Effect:
    """What an application's steps did to one creature."""

    hp_lost: int
    temp_lost: int
    seq: int
    """The entry at which it took them."""
    holder: str
    """The id that has those HP now. They may be waiting for a form to end, or have ended with one."""


class Application:
    def __init__(self, campaign: Campaign, id: str, patient: str) -> None:
        """With no `id`, the write came from no card, and nothing is remembered of it."""
        self._campaign, self._journal, self._patient = campaign, campaign.journal, patient
        self._name = id and f"application {id}"
        self._steps = (campaign.recall(self._name, Steps) if id else None) or Steps()

    @property
    def has_parted(self) -> bool:
        return self._steps.parted

    @property
    def is_in_force(self) -> bool:
        if not self.has_parted:
            return bool(self._live_roots() if self._steps.roots else self._steps.stands)
        # Our own Undo can take out a correction too.
        return sum(not root or bool(self._journal.live(root)) for root in self._steps.presses) % 2 == 0

    @property
    def is_known(self) -> bool:
        """Whether we have ever seen it applied."""
        return bool(self._steps.roots) or self.has_parted or self._steps.stands is not None

    def add(self, step: Entry | None) -> None:
        """It has been applied. Temporary HP alone make no step."""
        if step:
            self._remember(evolve(self._steps, roots=(*self._steps.roots, step.root)))
        else:
            self._remember(evolve(self._steps, stands=True))

    def note_temp(self, before: int, after: int) -> None:
        if before != after:
            self._remember(evolve(self._steps, temp=(before, after), temp_at=self._journal.last_seq()))

    def drop_grant(self, temp: int) -> int:
        """Temporary HP that came with it go with it, unless they have been used or replaced.

        Returns what is left of `temp`.
        """
        (before, after), at = self._steps.temp, self._steps.temp_at
        if before >= after:
            return temp
        self._remember(evolve(self._steps, temp=(0, 0)))
        record = self._campaign.patient(self._patient)
        if temp != after or any(lot.at > at for lot in record.temp_lots):
            return temp
        if any(lot.at == at for lot in record.temp_lots):
            taken_away = GrantTemp(record.id, before - after, record.temp_spent, at)
            self._campaign.perform(taken_away, bookkeeping=True)
        return before

    def note_press(self, correction: Entry | None) -> None:
        presses = (*self._steps.presses, correction.root if correction else 0)
        self._remember(evolve(self._steps, presses=presses))

    def effect(self) -> Effect:
        entries = [entry for root in self._steps.roots for entry in self._journal.live(root)]
        ids = (self._patient, *self._campaign.patient(self._patient).formerly)
        events = [event for entry in entries for event in entry.events if event.patient in ids]
        hits = [entry.command for entry in entries if isinstance(entry.command, Hit)]
        before, after = self._steps.temp
        return Effect(
            sum(old - new for old, new in (event.hp for event in events if event.hp)),
            sum(hit.from_temp for hit in hits if hit.patient in ids) + max(0, before - after),
            entries[0].done_at if entries else self._steps.temp_at + 1,
            self._holder(events[0].patient or self._patient, entries[0].seq) if events else self._patient,
        )

    def temp_to_move(self, temp: int) -> tuple[int, int]:
        """How many temporary HP the next press gives back or takes, and as of which entry.

        Each press reverses the one before. But where there has been a new lot since an Undo, or what it gave
        back has been spent, Apply takes from the `temp` that there are now.
        """
        effect, record = self.effect(), self._campaign.patient(self._patient)
        amount, seq, pressed_at = effect.temp_lost, effect.seq, effect.seq
        for press in (entry for root in self._steps.presses for entry in self._journal.live(root)):
            if isinstance(press.command, Correct) and press.command.temp_of is not None:
                amount, seq, pressed_at = abs(press.command.temp_back), press.command.temp_of, press.done_at
        is_spent = give_back(record, -amount, seq).temp_spent - record.temp_spent > temp
        if not self.is_in_force and (is_spent or any(lot.at >= pressed_at for lot in record.temp_lots)):
            return min(temp, effect.temp_lost), self._journal.last_seq() + 1
        return amount, seq

    def part(self) -> None:
        self._remember(evolve(self._steps, parted=True))

    def part_at(self, step: Entry | None, temp_before: int, temp_after: int) -> None:
        """It was applied as bare numbers, by that correction."""
        if step:
            self.add(step)
        self.note_temp(temp_before, temp_after)
        self.part()

    def take_back(self) -> str | None:
        """Undo its steps. If that cannot be done it parts from them, and returns why."""
        try:
            for root in reversed(self._live_roots()):
                # The sheet has gone back already, and a card's button outlasts the fight.
                self._campaign.undo(root, past_combat_end=True)
        except UndoBlocked as blocked:
            self.part()
            return f"{blocked.obstacle} since"
        if self._steps.stands:
            self._remember(evolve(self._steps, stands=False))
        return None

    def put_back(self) -> bool:
        """Redo its step. Returns False if it has to be played as a new one."""
        if self.is_in_force:
            return True
        if self._steps.roots and self._campaign.redoable(self._steps.roots[0]):
            with suppress(UndoBlocked):
                self._campaign.redo(self._steps.roots[0])
                return True
        return False

    def _holder(self, patient: str, seq: int) -> str:
        """Who has the HP that were that patient's at that entry."""
        for entry in reversed(self._journal.touching(patient_key(patient), seq, Transfer)):
            move = entry.command
            if isinstance(move, Transfer) and move.patient == patient and move.keeps_hp:
                return self._holder(move.to, entry.seq)
        return patient

    def _live_roots(self) -> list[int]:
        return [root for root in self._steps.roots if self._journal.live(root)]

    def _remember(self, steps: Steps) -> None:
        self._steps = steps
        if self._name:
            self._campaign.remember(self._name, steps)
