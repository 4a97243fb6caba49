"""The command language as methods."""

from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from suture_engine.house_rules.overlay import read_house_text, with_house_rules
from suture_engine.house_rules.presets import with_preset
from suture_engine.model.commands import EndCombat, PatchUp, Treat, Wait
from suture_engine.model.dice import Formula, RollRequest
from suture_engine.model.durations import parse_duration
from suture_engine.model.errors import Refused
from suture_engine.model.names import pick, quote
from suture_engine.model.records import AS_PRINTED, Combat
from suture_engine.model.vocabulary import whole_number
from suture_engine.play import building
from suture_engine.play.building import Option
from suture_engine.play.game import COMBAT, Events, Game
from suture_engine.play.nurses import chosen_nurses
from suture_engine.play.travel import setting_out
from suture_engine.play.treatments import list_offers
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader
from suture_engine.rulesets import DEFAULT_RULESET, installed_rulesets
from suture_engine.time.pass_time import LONGEST_SKIP

from .openings import Opening
from .patient import Patient

Method = TypeVar("Method", bound=Callable[..., Any])


def rule_sets() -> dict[str, str]:
    """The id and the title of each rule set."""
    return {rules.id: rules.title for rules in installed_rulesets().values()}


@lru_cache(maxsize=256)
def _read_rules(ruleset: str, preset: str, house_rules: str) -> AnyRuleSet:
    """Cached, because checking house rules takes longer than a fight."""
    shipped = with_preset(pick("rule set", ruleset, installed_rulesets()), preset)
    if not isinstance(house_rules, str):
        raise Refused("House rules are TOML text. For a file, pass what its read_text() returns.")
    return with_house_rules(shipped, read_house_text(house_rules, installed_rulesets()).overlay)


def _may_open(method: Method) -> Method:
    """For a method that depends only on its arguments, the records and the dice. See `openings.py`."""

    @wraps(method)
    def play(table: "Table", /, *args: object, **options: object) -> object:
        return table._opening.play(method, table, args, options)

    return cast(Method, play)


class Table:
    """Some patients under one rule set, in memory.

    A method that plays returns its events, each with its reason. One that raises has changed nothing,
    not even the dice. Names match in any letter case, and a keyword's `_` stands for a command's `-`.
    """

    def __init__(
        self,
        rules: str = DEFAULT_RULESET,
        *,
        preset: str = AS_PRINTED,
        house_rules: str = "",
        seed: int | None = None,
        auto_roll: bool = True,
    ) -> None:
        """`house_rules` is the text of a house-rule file, and is parsed once however many tables use it.
        It applies on top of the `preset`.

        A `seed` gives the dice of `suture run --seed`. Without `auto_roll`, a roll that `dice` has not
        supplied is refused.
        """
        self._rules = _read_rules(rules, preset, house_rules)
        self._game = Game(self._rules, seed, auto_roll=auto_roll)
        self._find, self._perform = self._game.find, self._game.perform
        self._opening = Opening(self._game)
        self._last_read: tuple[object, PatientReader] | None = None

    @property
    def title(self) -> str:
        """The rule set's, followed by any preset's, and by "(house rules)" if they change it."""
        return self._rules.title

    @property
    def names(self) -> tuple[str, ...]:
        """Everyone, in the order in which they were added."""
        return tuple(patient.name for patient in self._game.patients)

    @property
    def clock(self) -> int:
        """Seconds of game time so far."""
        return self._game.reader().records.clock().now

    @property
    def round(self) -> int:
        """From 1, or 0 outside combat."""
        return combat.position.round if (combat := self._game.combat) else 0

    @property
    def turn(self) -> str | None:
        """Whose turn it is, or None outside combat. The dead keep their place in the order."""
        return combat.position.current if (combat := self._game.combat) else None

    @property
    def unused_dice(self) -> tuple[int, ...]:
        """Supplied faces that no die has shown yet."""
        return tuple(self._game.faces.waiting)

    def show(self, name: str, /) -> Patient:
        """How someone is now."""
        patient, combat = self._find(name), self._game.combat
        return Patient(self._reader(), patient, acting=combat is not None and combat.acting == patient)

    def treatments(self, name: str, /, *, by: str | None = None) -> tuple[str, ...]:
        """The ids of the treatments that `by`, or else the patient, could try now."""
        game = self._game
        patient, healer = game.find(name), None if by is None else game.find(by)
        offers = list_offers(self._reader(), Treat(patient, "", healer, in_combat=game.fights(patient)))
        return tuple(dict.fromkeys(treatment for treatment, offer in offers if not offer.unavailable))

    @_may_open
    def add(
        self, name: str, /, *, hp: int | None = None, max_hp: int | None = None, **stats: int | None
    ) -> None:
        """Add someone to the party. `hp` alone is also the maximum, and a stat left out takes its default."""
        # A patient's id is their name.
        self._perform(
            building.add(self._rules, name, name, hp, max_hp, stats, namesake=self._game.named(name))
        )

    @_may_open
    def set(
        self, name: str, /, *, hp: int | None = None, max_hp: int | None = None, **stats: int | None
    ) -> Events:
        """Correct HP, or change stats. None gives a stat its default again."""
        return self._perform(*building.edits(self._find(name), hp, max_hp, stats))

    @_may_open
    def near(self, name: str, /, *others: str) -> None:
        """Say who is near someone, for rules that reach from one to another."""
        patient = self._game.reader().records.patient(self._find(name))
        self._perform(building.near(patient, map(self._find, others)))

    @_may_open
    def hit(self, name: str, amount: int, damage_type: str | None = None, /, **options: Option) -> Events:
        """Deal damage. The types, and options such as `crit=True` or `at="torso"`, are the rule set's."""
        return self._perform(building.hit(self._rules, self._find(name), amount, damage_type, options))

    @_may_open
    def heal(self, name: str, amount: int, /, **options: Option) -> Events:
        """Heal, with options such as `magic=True`. On the dead it changes nothing, and says so."""
        return self._perform(building.heal(self._rules, self._find(name), amount, options))

    @_may_open
    def treat(
        self,
        name: str,
        treatment: str,
        /,
        *,
        by: str | None = None,
        assist: str | None = None,
        wound: int | None = None,
        total: int | None = None,
        assist_total: int | None = None,
        force: bool = False,
        **options: Option,
    ) -> Events:
        """Try a treatment: on oneself if no `by`, and on the oldest wound that fits if no `wound`.

        `total` replaces the healer's roll and bonuses. A failed check is an event, not an error.
        `force` overrules a healer who cannot act or is busy, and they then leave any other patient.
        """
        patient = self._find(name)
        options |= {"by": by, "assist": assist, "wound": wound, "force": force}
        options |= {"total": total, "assist-total": assist_total}
        fights = self._game.fights(patient)
        return self._perform(
            building.treat(self._rules, self._find, patient, treatment, options, in_combat=fights)
        )

    @_may_open
    def expose(self, name: str, affliction: str, /, **options: Option) -> Events:
        """Expose someone to a disease, poison or hazard."""
        return self._perform(building.expose(self._rules, self._find(name), affliction, options))

    @_may_open
    def do(self, name: str, action: str, /, *, wound: int | None = None, **options: Option) -> Events:
        """Press any other button of the chart, such as `stand`. The rule set's page lists them."""
        return self._perform(building.act(self._rules, self._find(name), action, {"wound": wound, **options}))

    @_may_open
    def combat(self, first: str, /, *others: str) -> Events:
        """End any running combat, set the order and start the first turn, which is charged like any other."""
        ending = [EndCombat(COMBAT)] if self._game.combat else []
        return self._perform(*ending, building.first_turn(COMBAT, map(self._find, (first, *others))))

    @_may_open
    def next(self) -> Events:
        """End this turn and start the next."""
        return self._perform(building.adjacent_turn(self._running_combat(), 1))

    @_may_open
    def end(self) -> Events:
        """End the combat. Open bleeds go on as soon as time passes."""
        return self._perform(EndCombat(self._running_combat().id))

    def patch_up(self, *names: str) -> Events:
        """The ablest healers do all that is urgent, then all that helps, for everyone unless named.

        Its time passes for all. Each patient gets a `patched` event, and anyone left in danger a `warning`.
        """
        return self._game.pass_time(PatchUp(self.names, tuple(map(self._find, names))))

    def wait(self, time: int | str, /, *, force: bool = False) -> Events:
        """Let seconds pass, or a time like "1h 30m", "8 hours" or "3 rounds".

        Without `force` it stops a second before anyone would drop or die, with a `skip-stopped` event.
        """
        return self._game.pass_time(Wait(self._seconds(time), force))

    def rest(
        self,
        time: int | str,
        /,
        *names: str,
        nurse: str | None = None,
        nurses: Mapping[str, str] | None = None,
        force: bool = False,
        **conditions: Option,
    ) -> Events:
        """Bed rest, for everyone unless named. It stops early as `wait` does.

        `nurse` tends all the others, and `nurses` gives single patients a nurse of their own.
        """
        find = self._find
        own = {find(patient): find(carer) for patient, carer in (nurses or {}).items()}
        resting = list(map(find, names or self.names))
        if nurse is None and not own:
            own = chosen_nurses(self._game.reader(), resting)
        orders = building.rest_orders(resting, None if nurse is None else find(nurse), own)
        given = building.as_text(self._rules.vocabulary.rest_fields, conditions)
        first = (
            PatchUp(self.names, urgent_only=True) if building.patches_up_before_rest(self._rules) else None
        )
        return self._game.pass_time(
            Wait(self._seconds(time), force, resting=orders, conditions=given, first=first)
        )

    def travel(
        self, time: int | str | None = None, /, *, force: bool = False, **conditions: Option
    ) -> Events:
        """Each day is 16 hours afoot and a night's rest. With no time, a journey that was cut short goes on.

        Without `force` it stops as `wait` does, and pauses at first symptoms, with a `travel-paused` event.
        """
        clock, seconds = self._game.reader().records.clock(), None if time is None else self._seconds(time)
        party = tuple(patient.id for patient in self._game.patients)
        given = building.as_text(self._rules.vocabulary.rest_fields, conditions)
        return self._game.pass_time(setting_out(clock, seconds, party, given, force=force))

    @_may_open
    def nurse(self, name: str, /, *, by: str | None = None, nobody: bool = False) -> Events:
        """Choose who nurses someone in rests and on journeys. With neither option, Suture suggests again."""
        nurse = None if by is None else self._find(by)
        return self._perform(building.choice_of_nurse(self._find(name), nurse, nobody=nobody))

    def dice(self, *faces: int) -> None:
        """Supply the faces that the next dice show, one number a die, after any that are still unused."""
        self._game.faces.waiting.extend(building.read_faces(faces))

    def clear_dice(self) -> None:
        """Drop the unused faces, such as one that the next die cannot show."""
        self._game.faces.waiting.clear()

    def roll(self, formula: str, /) -> int:
        """Roll something like "2d6+1" with the table's dice, for attacks and whatever else is your own."""
        try:
            parsed = Formula.parse(formula)
        except ValueError as error:
            raise Refused(f"Cannot roll {quote(formula)}: {error}.") from None
        with self._game.all_or_nothing():
            return parsed.bonus + sum(self._game.faces(RollRequest("", parsed.dice, formula)))

    def _reader(self) -> PatientReader:
        """One for all the looks between two commands."""
        records = self._game.records
        if not self._last_read or self._last_read[0] is not records:
            self._last_read = records, self._game.reader()
        return self._last_read[1]

    def _running_combat(self) -> Combat:
        if combat := self._game.combat:
            return combat
        raise Refused("No combat is running. Start one with combat().")

    def _seconds(self, time: int | str) -> int:
        if isinstance(time, str):
            return parse_duration(time, self._rules.vocabulary.round_seconds)
        return whole_number("Seconds", time, 0, LONGEST_SKIP)
