"""A game system's own Undo and Apply buttons.

An application is one lot of damage or healing on one creature. It has an id, which the system's card keeps,
and we remember the steps that it made. The buttons undo and redo those steps, so each takes back exactly
its own effects, however often it is pressed. Whatever else they do to the sheet, the outbox puts right.

Where the steps cannot be undone, the application has *parted* from them: from then on its buttons move HP
and nothing else. Each press is then a correction by as much as the steps did, whatever the card remembers.
"""

from attrs import evolve, frozen

from suture_engine.model.commands import Hit

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus
from .temp_hp import Refund

REMEMBERED_REFUNDS = 32


@frozen
class Steps:
    roots: tuple[int, ...] = ()
    parted: bool = False
    temp: tuple[int, int] = (0, 0)
    """Temporary HP before and after it, where it changed them and no step says so."""
    presses: tuple[int, ...] = ()
    """Since it parted, the corrections that took it back and put it back, by turns. 0 stands for none."""
    stands: bool | None = None
    """Whether it is in force, where it has been applied and made no step."""


@frozen
class Refunded:
    """The latest parted applications on one creature whose buttons have moved temporary HP."""

    ids: tuple[str, ...] = ()


@frozen
class Effect:
    """What an application's steps did to one creature."""

    hp_lost: int
    temp_lost: int
    seq: int
    """Its first entry."""


class Application:
    def __init__(self, campaign: Campaign, id: str) -> None:
        self._campaign, self._id, self._name = campaign, id, f"application {id}" if id else None
        self._steps = (self._name and campaign.recall(self._name, Steps)) or Steps()

    @property
    def has_parted(self) -> bool:
        return self._steps.parted

    @property
    def is_in_force(self) -> bool:
        if not self.has_parted:
            return bool(self._live_roots() if self._steps.roots else self._steps.stands)
        # Our own Undo can take out a correction too.
        return sum(not root or bool(self._live(root)) for root in self._steps.presses) % 2 == 0

    @property
    def is_known(self) -> bool:
        return bool(self._steps.roots) or self.has_parted or self._steps.stands is not None

    def add(self, step: Entry | None) -> None:
        """It has been applied. Temporary HP alone make no step."""
        if step:
            self._remember(evolve(self._steps, roots=(*self._steps.roots, step.root)))
        else:
            self._remember(evolve(self._steps, stands=True))

    def note_temp(self, before: int, after: int) -> None:
        if before != after:
            self._remember(evolve(self._steps, temp=(before, after)))

    def drop_grant(self, temp: int) -> int:
        """Temporary HP that came with it go with it, unless they have been used or replaced."""
        before, after = self._steps.temp
        if before < after:
            self._remember(evolve(self._steps, temp=(0, 0)))
        return before if before < after == temp else temp

    def note_press(self, correction: Entry | None) -> None:
        presses = (*self._steps.presses, correction.root if correction else 0)
        self._remember(evolve(self._steps, presses=presses))

    def effect_on(self, patient: str) -> Effect:
        entries = [entry for root in self._steps.roots for entry in self._live(root)]
        moves = [event.hp for entry in entries for event in entry.events if event.patient == patient]
        hits = [entry.command for entry in entries if isinstance(entry.command, Hit)]
        before, after = self._steps.temp
        return Effect(
            sum(old - new for old, new in filter(None, moves)),
            sum(hit.from_temp for hit in hits if hit.patient == patient) + max(0, before - after),
            entries[0].done_at if entries else 0,
        )

    def refund(self, patient: str) -> Refund:
        """The one that its Undo has made since it parted, or while it is in force, would make now."""
        effect = self.effect_on(patient)
        pressed = max((root for root in self._steps.presses if root and self._live(root)), default=0)
        given_at = self._campaign.journal.last_seq() + 1 if self.is_in_force else pressed
        return Refund(effect.temp_lost, effect.seq, given_at)

    def join_refunds(self, patient: str) -> list[Refund]:
        """Count it among those that give this creature refunds. Returns the others' that stand."""
        name = f"refunded {patient}"
        ids = [id for id in (self._campaign.recall(name, Refunded) or Refunded()).ids if id != self._id]
        self._campaign.remember(name, Refunded((*ids, self._id)[-REMEMBERED_REFUNDS:]))
        others = (Application(self._campaign, id) for id in ids)
        return [other.refund(patient) for other in others if not other.is_in_force]

    def part(self) -> None:
        self._remember(evolve(self._steps, parted=True))

    def part_at(self, step: Entry | None, temp_before: int, temp_after: int) -> None:
        """It was applied as bare numbers, by that correction."""
        if step:
            self.add(step)
        self.note_temp(temp_before, temp_after)
        self.part()

    def take_back(self) -> str | None:
        """Returns why not, if it cannot be done."""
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
        """Returns False if it has to be played as a new step."""
        if self.is_in_force:
            return True
        first = next(iter(self._steps.roots), None)
        if first is None or not self._campaign.redoable(first):
            return False
        try:
            self._campaign.redo(first)
        except UndoBlocked:
            return False
        return True

    def _live(self, root: int) -> list[Entry]:
        return [entry for entry in self._campaign.journal.group(root) if entry.standing is EntryStatus.LIVE]

    def _live_roots(self) -> list[int]:
        """A step's first entry may have been taken out and performed again, to follow a rest."""
        groups = map(self._campaign.journal.group, self._steps.roots)
        return [step[0].root for step in groups if any(entry.standing is EntryStatus.LIVE for entry in step)]

    def _remember(self, steps: Steps) -> None:
        self._steps = steps
        if self._name:
            self._campaign.remember(self._name, steps)
