"""The command language as methods."""

from collections.abc import Mapping

from suture_engine.model import commands
from suture_engine.model.dice import MOST_SIDES, Formula, RollRequest
from suture_engine.model.errors import Refused
from suture_engine.model.names import normalise, pick, quote
from suture_engine.model.vocabulary import FORCE, whole_number
from suture_engine.play.treatments import list_offers
from suture_engine.rulesets import DEFAULT_RULESET

from .arguments import Option, as_health, as_number, as_options, as_seconds, as_stats
from .game import Events, Game
from .patient import Patient
from .rules import read_rules


class Table:
    """Some patients under one rule set, in memory.

    A method that plays returns its events, each with its reason. One that raises has changed nothing,
    not even the dice. Names match in any letter case, and a keyword's `_` stands for a command's `-`.
    """

    def __init__(
        self,
        rules: str = DEFAULT_RULESET,
        *,
        house_rules: str = "",
        seed: int | None = None,
        auto_roll: bool = True,
    ) -> None:
        """`house_rules` is the text of a house-rule file, and is parsed once however many tables use it.

        A `seed` gives the dice of `suture run --seed`. Without `auto_roll`, a roll that `dice` has not
        supplied is refused.
        """
        self._game = Game(read_rules(rules, house_rules), seed, auto_roll=auto_roll)
        self._vocabulary = self._game.rules.vocabulary

    @property
    def title(self) -> str:
        """The rule set's, followed by "(house rules)" if they change it."""
        return self._game.rules.title

    @property
    def names(self) -> tuple[str, ...]:
        """Everyone, in the order in which they were added."""
        return tuple(patient.name for patient in self._game.patients)

    @property
    def clock(self) -> int:
        """Seconds of game time so far."""
        return self._game.clock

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
        patient, combat = self._game.find(name), self._game.combat
        return Patient(self._game.reader(), patient, acting=combat is not None and combat.acting == patient)

    def treatments(self, name: str, /, *, by: str | None = None) -> tuple[str, ...]:
        """The ids of the treatments that `by`, or else the patient, could try now."""
        game = self._game
        patient, healer = game.find(name), None if by is None else game.find(by)
        offers = list_offers(
            game.reader(), commands.Treat(patient, "", healer, in_combat=game.fights(patient))
        )
        return tuple(dict.fromkeys(treatment for treatment, offer in offers if not offer.unavailable))

    def add(
        self, name: str, /, *, hp: int | None = None, max_hp: int | None = None, **stats: int | None
    ) -> None:
        """Add someone to the party. `hp` alone is also the maximum, and a stat left out takes its default."""
        health = as_health(hp, max_hp)
        if health and not self._game.rules.hit_points:
            raise Refused(f"{self.title} has no HP.")
        # Under a namesake's id, the core refuses them.
        patient = self._game.named(name) or name
        self._game.perform(commands.Admit(patient, name, health=health, stats=as_stats(stats)))

    def set(
        self, name: str, /, *, hp: int | None = None, max_hp: int | None = None, **stats: int | None
    ) -> Events:
        """Correct HP, or change stats. None gives a stat its default again."""
        patient = self._game.find(name)
        edits: list[commands.Command] = []
        if hp is not None and max_hp is not None:
            as_health(hp, max_hp)
        if hp is not None or max_hp is not None:
            edits.append(commands.Correct(patient, as_number("HP", hp), as_number("Maximum HP", max_hp, 1)))
        if stats:
            edits.append(commands.SetStats(patient, as_stats(stats)))
        return self._game.perform(*edits)

    def near(self, name: str, /, *others: str) -> None:
        """Say who is near someone, for rules that reach from one to another."""
        patient = self._game.find(name)
        near = tuple(other for other in dict.fromkeys(map(self._game.find, others)) if other != patient)
        self._game.perform(commands.Identify(patient, patient, party=True, kind=None, near=near))

    def hit(self, name: str, amount: int, damage_type: str | None = None, /, **options: Option) -> Events:
        """Deal damage. The types, and options such as `crit=True` or `at="torso"`, are the rule set's."""
        given = as_options(self._vocabulary.hit_fields, options)
        return self._game.perform(commands.Hit(self._game.find(name), amount, damage_type, given))

    def heal(self, name: str, amount: int, /, **options: Option) -> Events:
        """Heal, with options such as `magic=True`. On the dead it changes nothing, and says so."""
        given = as_options(self._vocabulary.heal_fields, options)
        return self._game.perform(commands.Heal(self._game.find(name), amount, given))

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
        game = self._game
        patient = game.find(name)
        pick("treatment", treatment, game.rules.treatments)
        fields = (*self._vocabulary.treatment_fields.get(normalise(treatment), ()), FORCE)
        command = commands.Treat(
            patient,
            treatment,
            healer=None if by is None else game.find(by),
            assistant=None if assist is None else game.find(assist),
            wound=as_number("wound", wound),
            total=as_number("total", total),
            assistant_total=as_number("assist_total", assist_total),
            in_combat=game.fights(patient),
            options=as_options(fields, {**options, "force": force}),
        )
        return game.perform(command)

    def expose(self, name: str, affliction: str, /, **options: Option) -> Events:
        """Expose someone to a disease, poison or hazard."""
        given = as_options(self._vocabulary.expose_fields, options)
        return self._game.perform(commands.Expose(self._game.find(name), affliction, given))

    def do(self, name: str, action: str, /, *, wound: int | None = None, **options: Option) -> Events:
        """Press any other button of the chart, such as `stand`. The rule set's page lists them."""
        patient = self._game.find(name)
        pick("action", action, self._game.rules.actions)
        given = as_options(self._vocabulary.action_fields.get(normalise(action), ()), options)
        return self._game.perform(commands.Act(patient, action, as_number("wound", wound), given))

    def combat(self, first: str, /, *others: str) -> Events:
        """End any running combat, set the order and start the first turn, which is charged like any other."""
        return self._game.start_combat(map(self._game.find, (first, *others)))

    def next(self) -> Events:
        """End this turn and start the next."""
        return self._game.next_turn()

    def end(self) -> Events:
        """End the combat. Open bleeds go on as soon as time passes."""
        return self._game.end_combat()

    def wait(self, time: int | str, /, *, force: bool = False) -> Events:
        """Let seconds pass, or a time like "1h 30m", "8 hours" or "3 rounds".

        Without `force` it stops a second before anyone would drop or die, with a `skip-stopped` event.
        """
        return self._game.pass_time(as_seconds(time, self._vocabulary.round_seconds), (), {}, force=force)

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
        find = self._game.find
        own = {find(patient): find(carer) for patient, carer in (nurses or {}).items()}
        shared = None if nurse is None else find(nurse)
        orders = tuple(
            commands.RestOrder(each, own.get(each, None if each == shared else shared))
            for each in dict.fromkeys([*map(find, names or self.names), *own])
        )
        given = as_options(self._vocabulary.rest_fields, conditions)
        return self._game.pass_time(
            as_seconds(time, self._vocabulary.round_seconds), orders, given, force=force
        )

    def dice(self, *faces: int) -> None:
        """Supply the faces that the next dice show, one number a die, after any that are still unused."""
        self._game.faces.waiting.extend([whole_number("A face", face, 1, MOST_SIDES) for face in faces])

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
