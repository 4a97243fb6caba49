"""What a rule may ask of the world around its patient.

A function that only looks, such as `chart` or `until_due`, gets a `View`. A rule, which returns a new state,
gets a `Context`: a view through which it can also roll dice, tell events and affect others. The context only
gathers those. `RuleRunner.commit` applies them once the rule has returned.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, Generic, TypeVar

from attrs import Factory, define, frozen

from suture_engine.model.dice import Dice, Formula, PendingSave, Roll, Roller, RollRequest, Tally
from suture_engine.model.durations import DAY, SLEEP
from suture_engine.model.events import Audience, Event, Reason, because
from suture_engine.model.names import label
from suture_engine.model.records import HostRules
from suture_engine.model.traits import OTHER, Inference
from suture_engine.model.vocabulary import NOT_A_CREATURE, PINNED

from .checks import Check, Modifier

S = TypeVar("S")
T = TypeVar("T")
CONDITION_FLAGS = {"stunned": ("no-stun", "stun"), "poisoned": ("no-poison", "poison")}
"""The conditions that a flag wards off, each with the word that a sheet has for that immunity."""
StatLayers = tuple[tuple[str | Inference, Mapping[str, int]], ...]
"""Stats that replace the defaults, the strongest last, each with whom they were set on or what gives them."""


class Duty(IntEnum):
    """What keeps a nurse from one of their patients."""

    NONE = 0
    NEEDED = 1
    """Another of their patients is in danger, so routine work waits."""
    BUSY = 2
    """They are at work on someone else, and give only the general care that needs no roll."""
    UNABLE = 3


@frozen
class Rest:
    """A rest under way. Sleep comes first in each 24 hours, and pays as it ends."""

    elapsed: int
    """Seconds of unbroken rest before now."""
    conditions: Mapping[str, str] = Factory(dict)
    nurse: str | None = None
    sleep: int = SLEEP
    nurse_duty: Duty = Duty.NONE

    @property
    def until_waking(self) -> int:
        """Seconds until a night's sleep next ends. A rule that cares returns no more from `until_due`."""
        return (self.sleep - self.elapsed) % DAY or DAY

    def wakes_after(self, seconds: int) -> bool:
        return seconds == self.until_waking


@define
class View(Generic[S, T]):
    """A patient, read only. `S` is the rule set's state and `T` its tables."""

    id: str
    name: str
    state: S
    stats: Mapping[str, int]
    stat_layers: StatLayers
    sheet: Mapping[str, int]
    """The facts that were read from their sheet, if they have one."""
    tables: T
    host: HostRules
    rest: Rest | None
    """Set only while time passes in a rest. Time passing otherwise, or in combat, is not rest."""
    near: tuple[str, ...]
    other: Callable[[str], "View[S, T] | None"]
    party: bool
    """Whether they are in the party without the GM's having to pin them there."""
    in_fight: bool

    @property
    def in_party(self) -> bool:
        return (self.party and not self.stats[NOT_A_CREATURE.id]) or bool(self.stats[PINNED.id])

    @property
    def stat_sources(self) -> dict[str, str | Inference]:
        """For each stat that was set, the name of the creature or kind on which it was, or its grounds."""
        return {stat: name for name, layer in self.stat_layers for stat in layer}

    def can_be(self, condition: str) -> bool:
        """False if they are immune to it. Where the rule set has a flag for that, the GM can overrule."""
        flag, word = CONDITION_FLAGS.get(condition, ("", condition))
        is_immune = self.stats.get(flag, f"{OTHER}immune-to-{word}" in self.sheet)
        return not (is_immune or f"{OTHER}immune-to-{condition}" in self.sheet)

    def with_state(self, state: S) -> "View[S, T]":
        others = self.stat_layers, self.sheet, self.tables, self.host, self.rest, self.near, self.other
        return View(self.id, self.name, state, self.stats, *others, self.party, self.in_fight)


@define
class Context(View[S, T]):
    """A patient while a rule runs on them. `state` stays as the rule found it."""

    roller: Roller
    moment: str
    """Tells this occurrence of a rule from others in the same command, such as one round from the next."""
    last_wound: int
    rolls_by_itself: bool
    """Nobody can be asked for a roll in the middle of a skip."""
    attendants: tuple[str, ...] = ()
    """The healer and any assistant, whom every event of a treatment is taken to name."""
    events: list[Event] = Factory(list)
    effects: "list[tuple[str, Callable[[S, Context[S, T]], S]]]" = Factory(list)
    spending: list[tuple[str, str, int]] = Factory(list)
    _occurrences: dict[str, int] = Factory(dict)
    _awaited: PendingSave | None = None
    _untold_dice: tuple[Roll, ...] = ()

    def new_wound_number(self) -> int:
        number = self.last_wound + 1
        if self.roller.number_wound:
            number = self.roller.number_wound(self.id, number)
        # It rises for an old number too, since that is how the core sees that a wound was made.
        self.last_wound = max(self.last_wound + 1, number)
        return number

    def roll(self, rule: str, dice: Dice) -> tuple[int, ...]:
        roll = self.roller.roll(RollRequest(self._key(rule), dice, f"{self.name}: {rule}"))
        self._untold_dice += (roll,)
        return roll.faces

    def roll_total(
        self, rule: str, dice: Dice, *, kept: int | None = None, explodes: bool = False
    ) -> tuple[int, tuple[int, ...]]:
        """The total, and the faces for wording alone: there are none while odds are being worked out."""
        tally = Tally(dice, dice.count if kept is None else min(kept, dice.count), explodes)
        if (total := self.roller.stand_in(tally)) is not None:
            return total, ()
        faces = latest = self.roll(rule, dice)
        while explodes and dice.sides in latest:
            latest = self.roll(f"{rule}, exploding", Dice(latest.count(dice.sides), dice.sides))
            faces += latest
        return sum(faces if explodes else sorted(faces)[: tally.kept]), faces

    def hand_over(self, rule: str, difficulty: str, formula: str, passing: int) -> int | None:
        """Ask before a patient's own, open save. Returns its total, or None if the rule is to roll it.

        While a player has yet to roll, the total is `passing`, which should have no ill effect, and the
        next event told, which must be the save's result, is replaced by the request. The answer plays the
        command again.
        """
        key = self._key(f"handed {rule}")
        if given := self.roller.recorded(key):
            return next(iter(given.faces), None)
        if self.id not in self.roller.handed or self.rolls_by_itself:
            return None
        self._awaited = PendingSave(key, self.id, rule, difficulty, formula)
        self.roller.pending.append(self._awaited)
        return passing

    def _key(self, rule: str) -> str:
        self._occurrences[rule] = self._occurrences.get(rule, 0) + 1
        return f"{self.id}|{rule}|{self.moment}|{self._occurrences[rule]}"

    def roll_formula(self, rule: str, formula: Formula) -> int:
        return formula.bonus + (self.roll_total(rule, formula.dice)[0] if formula.count else 0)

    def affect(self, patient: str, rule: "Callable[[S, Context[S, T]], S]") -> None:
        """Run `rule` on someone else, or on this patient again, once the present rule has returned."""
        self.effects.append((patient, rule))

    def spend(self, patient: str, stat: str, amount: int) -> None:
        """Take from a stat that counts supplies, once the present rule has returned."""
        self.spending.append((patient, stat, amount))

    def is_immune(self, flag: str, cannot: str, *, secret: bool = False) -> bool:
        """Whether they have that flag. If so, it tells why they "cannot bleed" or the like."""
        if not self.stats[flag]:
            return False
        source, text = self.stat_sources.get(flag, self.name), cannot.capitalize()
        if isinstance(source, Inference):
            text += f": {source.traits}"
            reason = because("Sheet", f"The sheet says {source.traits}. The GM can make an exception.")
        else:
            reason = because("House rule", f"The GM has ruled that {source} {cannot}.")
        (self.tell_secretly if secret else self.tell_gm)("immune", text, reason)
        return True

    def is_immune_to(self, condition: str) -> bool:
        """The same for a condition, such as prone."""
        if self.can_be(condition):
            return False
        flag, _ = CONDITION_FLAGS.get(condition, ("", ""))
        if self.stats.get(flag):
            return self.is_immune(flag, f"cannot be {condition}")
        reason = because("Sheet", "The sheet lists that immunity.")
        self.tell_gm("immune", f"Cannot be {label(condition)}: immune", reason)
        return True

    def tell_immunities(self, conditions: Iterable[str]) -> None:
        """Says which of these they do not get, and why."""
        for condition in conditions:
            self.is_immune_to(condition)

    def check(
        self,
        rule: str,
        dice: Dice,
        target: int,
        modifiers: Sequence[Modifier],
        total: int | None = None,
        advantage: int = 0,
    ) -> Check:
        """Roll and add. A `total` is a finished result that a person gave, and replaces both.

        With `advantage`, a single die is rolled twice. The higher is kept, or below 0, the lower.
        """
        if total is not None:
            return Check(dice, (), (), total, target)
        kept, both = self.roll_twice(rule, dice, advantage) if advantage else (0, ())
        faces = (kept,) if advantage else self.roll(rule, dice)
        total = sum(faces, sum([each.value for each in modifiers]))
        return Check(dice, faces, tuple(modifiers), total, target, both)

    def verdict(self, succeeds: bool) -> None:
        """Say whether a treatment works, as soon as its dice decide. Its button's chance comes from this."""
        self.roller.hear_verdict(succeeds)

    def roll_twice(self, rule: str, die: Dice, advantage: int) -> tuple[int, tuple[int, ...]]:
        """The face that is kept, and both faces for wording alone."""
        lower, both = self.roll_total(rule, Dice(2, die.sides), kept=1)
        if advantage < 0:
            return lower, both
        # The odds have no faces. There the higher of two is the lower, counted from the top.
        return max(both) if both else die.sides + 1 - lower, both

    def tell(
        self,
        kind: str,
        text: str,
        reason: Reason,
        *,
        hp: tuple[int, int] | None = None,
        audience: Audience = Audience.TABLE,
        others: tuple[str, ...] = (),
        routine: bool = False,
    ) -> None:
        """Record an event. The dice rolled since the last one go with it.

        `routine` keeps it a line in chat, though its kind would get a card of its own.
        """
        if save := self._awaited:
            kind, text, self._awaited = "save-pending", f"Must roll to {save.rule} ({save.difficulty})", None
            reason = because("Save", f"{save.formula}. It counts as passed until it is rolled.")
        dice, self._untold_dice = self._untold_dice, ()
        named = (*self.attendants, *others)
        if self.id in named:
            named = tuple(other for other in named if other != self.id)
        self.events.append(Event(self.id, kind, text, reason, audience, dice, hp, named, is_routine=routine))

    def tell_gm(self, kind: str, text: str, reason: Reason, *, hp: tuple[int, int] | None = None) -> None:
        """Record an event that only the GM reads."""
        self.tell(kind, text, reason, hp=hp, audience=Audience.GM)

    def tell_secretly(self, kind: str, text: str, reason: Reason) -> None:
        """Record an event of which players must not learn even that it happened."""
        self.tell(kind, text, reason, audience=Audience.SECRET)


AnyView = View[Any, Any]
AnyContext = Context[Any, Any]
