"""The table at which the engine's tests play: commands in, events and charts out, all in memory.

    with Table("add Ann hp=14") as table:
        table.play("hit Ann 10 pierce")
        assert table.show("Ann", "hp", "bleeding") == (4, 2)

Commands are written as in docs/commands.md, but only in their plainest form: one word for each name, type
and duration. A line that `_read` does not know fails the test, so a slip cannot pass for a refusal.
A patient's id is their name in lower case. There is no undo, Previous Turn or storage here: what needs
those plays at the kernel's table, `tests/playing.py`.
"""

import json
import tomllib
from contextlib import contextmanager
from functools import lru_cache

import pytest
from attrs import asdict

from suture_engine.house_rules.overlay import check_house_rules, with_house_rules
from suture_engine.house_rules.presets import with_preset
from suture_engine.model import commands
from suture_engine.model.chart import sections_for_gm
from suture_engine.model.copying import evolve
from suture_engine.model.dice import SuppliedFaces
from suture_engine.model.durations import parse_duration
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.records import HostRules, Kind
from suture_engine.model.vocabulary import whole_number
from suture_engine.model.working_set import WorkingSet
from suture_engine.odds.forecast import forecast
from suture_engine.odds.question import Question, Remedy, Unit
from suture_engine.play import building
from suture_engine.play.game import COMBAT, Game
from suture_engine.play.run import play
from suture_engine.play.treatments import list_offers
from suture_engine.rulesets import DEFAULT_RULESET, installed_rulesets
from tests.telling import ToldLines, no_dice


def overlay(ruleset, text):
    """House rules for one rule set, checked, as a campaign holds them."""
    return check_house_rules({ruleset: tomllib.loads(text)}, installed_rulesets()).overlay


@lru_cache(maxsize=32)
def rules_for(campaign):
    shipped = with_preset(installed_rulesets()[campaign.ruleset], campaign.preset)
    return evolve(with_house_rules(shipped, campaign.house_rules), host=campaign.host)


def plain(value):
    """Records as dicts and tuples as lists, so that a test can write out what it expects."""
    return json.loads(json.dumps(value, default=lambda record: asdict(record, recurse=False)))


class ChangingGame(Game):
    """The library's game, but for this: its rules can change in play, and it keeps its events."""

    def __init__(self, seed):
        super().__init__(installed_rulesets()[DEFAULT_RULESET], seed, auto_roll=True)
        self.events = []

    def _play(self, command, roller):
        records = WorkingSet(self._records.__getitem__, self._due_by)
        _, events = play(command, records, roller, self.campaign, rules_for)
        self._records = self._records.plus(records.after)
        self.rules = rules_for(self.campaign)
        self.events += events
        return events


class Told(ToldLines):
    """What some commands told: a line for each event, and a result for each `show` and `odds`."""

    def __init__(self, events, results, names):
        self.events, self.results = events, results
        super().__init__(
            [
                {"name": names.get(each.patient, ""), "kind": each.kind, "text": each.text}
                | {"reason": plain(each.reason)}
                for each in events
            ]
        )


class Table:
    """Without a seed, a roll that no `dice` command supplied fails the test."""

    def __init__(self, code="", *, seed=None):
        self.game = ChangingGame(seed)
        if seed is None:
            self.dice = SuppliedFaces(no_dice)
        self.play(code)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure is None:
            self.assert_dice_used()

    @property
    def dice(self):
        return self.game.faces

    @dice.setter
    def dice(self, faces):
        self.game.faces = faces

    def assert_dice_used(self):
        assert not self.dice.waiting, f"Faces supplied but never rolled: {list(self.dice.waiting)}"

    # Playing

    def play(self, code):
        """Raises the engine's `SutureError` at a line that is refused. The lines before it stand."""
        first, results = len(self.events), []
        for line in code.splitlines():
            if words := line.partition("#")[0].split():
                self._read(words, results)
        return Told(self.events[first:], results, {each.id: each.name for each in self.game.patients})

    def refused(self, code):
        """The cause given for refusing `code`, none of which stands."""
        with pytest.raises(SutureError) as refusal, self.game.all_or_nothing():
            self.play(code)
        self.game.rules = rules_for(self.game.campaign)
        return str(refusal.value)

    def perform(self, command):
        """For a command that has no line, such as those that only Foundry causes. Returns its events."""
        return self.game.perform(command)

    def adopt(self, text):
        """Play on under these house rules: TOML, without the rule set's heading."""
        self.use_house_rules(overlay(self.rules.id, text))

    def use_house_rules(self, checked):
        self.perform(commands.SetHouseRules(checked, self._everyone()))

    @contextmanager
    def trying(self):
        """Afterwards, all is as it was but the dice, which roll on."""
        records, rules = self.game._records, self.rules
        try:
            yield
        finally:
            self.game._records, self.game.rules = records, rules

    # Looking

    @property
    def rules(self):
        return self.game.rules

    @property
    def events(self):
        """All so far."""
        return self.game.events

    def reader(self):
        """Everyone as of now. What is played on its `records` stays there."""
        return self.game.reader()

    def view(self, name):
        """What the rules see of a patient."""
        reader = self.reader()
        return reader.view(reader.records.patient(self.game.find(name)))

    def findings(self, name):
        """For every reader."""
        return [finding for section in self._own_chart(name).sections for finding in section.findings]

    def show(self, name, *facts):
        """All the facts, one fact's value, or a tuple of several."""
        reader = self.reader()
        patient = reader.records.patient(self.game.find(name))
        view, health = reader.view(patient), reader.shown_health(patient)
        shown = plain(
            {
                **(asdict(health) if health else {}),
                "statuses": [status.id for status in self.rules.statuses(view)],
                **self.rules.facts(view, self._is_acting(name)),
                "stats": dict(view.stats),
            }
        )
        values = tuple(shown[fact] for fact in facts)
        return values[0] if len(values) == 1 else values or shown

    def hp(self, name):
        return self.show(name, "hp")

    def statuses(self, name):
        return set(self.show(name, "statuses"))

    def chart(self, name, healer=None, assistant=None):
        """The GM's chart as plain values, with the treatments that `healer` is offered."""
        patient, chart = self.game.find(name), self._own_chart(name)
        proposal = commands.Treat(
            patient, "", self._find(healer), self._find(assistant), in_combat=self.game.fights(patient)
        )
        return plain(
            {
                "statuses": self.rules.statuses(self.view(name)),
                "sections": sections_for_gm(chart),
                "reports": chart.reports,
                "edits": chart.edits,
                "treatments": [
                    {"id": id, "offer": offer} for id, offer in list_offers(self.reader(), proposal)
                ],
            }
        )

    def question(self, line):
        """What an `odds` line asks. Its cast is the patient, the healer, and whoever has the patient near."""
        (_, name, *flags), options = _split(line.split())
        records, patient, combat = self.reader().records, self.game.find(name), self.game.combat
        (unit,) = (unit for unit in Unit if f"{unit}s" in options)
        steps, healer = int(options.pop(f"{unit}s")), self._find(options.pop("by", name))
        treatments = options.pop("treat", None)
        threats = [each.id for each in self.game.patients if patient in each.near]
        cast = dict.fromkeys([patient, healer, *threats])
        return Question(
            patient,
            unit,
            steps,
            tuple(map(records.patient, cast)),
            Remedy(healer, tuple(treatments.split(",")), options) if treatments else None,
            kinds=self._kinds(),
            bystanders=tuple(records.patient(each) for each in self._everyone() if each not in cast),
            acting=(combat.acting,) if combat and combat.acting else (),
            in_combat=self.game.fights(patient),
            resting="rest" in flags,
        )

    def _odds(self, line):
        """`dead` is exact, or None. The series are the untreated course, and then any treated one."""
        question = self.question(line)
        untreated = [evolve(question, remedy=None)] if question.remedy else []
        series = [forecast(self.rules, each) for each in (*untreated, question)]
        exact = series[-1].exact
        return {
            "dead": None if exact is None else f"{exact.numerator}/{exact.denominator}",
            "assumptions": [text for each in series for text in each.assumptions],
            "series": [{"dead": list(each.dead), "down": list(each.down)} for each in series],
        }

    def _own_chart(self, name):
        return self.rules.chart(self.view(name), self._is_acting(name))

    def _is_acting(self, name):
        combat = self.game.combat
        return bool(combat) and combat.acting == self.game.find(name)

    def _find(self, name):
        return name and self.game.find(name)

    def _everyone(self):
        return tuple(patient.id for patient in self.game.patients)

    def _kinds(self):
        return tuple(record for record in self.game._records.whole().values() if isinstance(record, Kind))

    # Reading a line

    def _read(self, words, results):
        game, rules, find, perform = self.game, self.rules, self.game.find, self.game.perform
        bare, options = _split(words)

        def given(flags):
            return dict.fromkeys(flags, True) | options

        def health():
            hp, _, max_hp = options.pop("hp", "").partition("/")
            return hp or None, max_hp or None

        match bare:
            case ["rules", ruleset]:
                if ruleset != rules.id or options:
                    kinds = tuple(kind.id for kind in self._kinds())
                    perform(commands.ChooseRules(ruleset, self._everyone(), kinds, **options))
            case ["host", *flags]:
                perform(commands.SetHost(HostRules(**given(flags)), self._everyone()))
            case ["add", name, *flags]:
                hp, kind = health(), options.pop("kind", "").lower() or None
                perform(building.add(rules, name.lower(), name, *hp, given(flags), namesake=None, kind=kind))
            case ["set", name, *flags]:
                perform(*building.edits(find(name), *health(), given(flags)))
            case ["kind", name, *flags]:
                members = tuple(each.id for each in game.patients if each.kind == name.lower())
                perform(commands.SetKind(name.lower(), name, building.read_stats(given(flags)), members))
            case ["near", name, *others]:
                perform(building.near(self.reader().records.patient(find(name)), map(find, others)))
            case ["hit", name, amount, *flags]:
                has_type = flags and flags[0] not in [field.id for field in rules.vocabulary.hit_fields]
                amount, damage_type = whole_number("Damage", amount), flags.pop(0) if has_type else None
                perform(building.hit(rules, find(name), amount, damage_type, given(flags)))
            case ["heal", name, amount, *flags]:
                perform(building.heal(rules, find(name), int(amount), given(flags)))
            case ["treat", name, treatment, *flags]:
                in_combat = game.fights(find(name))
                perform(building.treat(rules, find, find(name), treatment, given(flags), in_combat=in_combat))
            case ["expose", name, affliction, *flags]:
                perform(building.expose(rules, find(name), affliction, given(flags)))
            case ["do", name, action, *flags]:
                perform(building.act(rules, find(name), action, given(flags)))
            case ["combat", *names]:
                ending = [commands.EndCombat(COMBAT)] if game.combat else []
                perform(*ending, building.first_turn(COMBAT, map(find, names)))
            case ["next" | "end"] if not game.combat:
                raise Refused("No combat is running.")
            case ["next"]:
                perform(building.adjacent_turn(game.combat, 1))
            case ["end"]:
                perform(commands.EndCombat(COMBAT))
            case ["wait", time] | ["wait", time, "force"]:
                game.pass_time(commands.Wait(self._seconds(time), "force" in bare))
            case ["rest", time, *others]:
                nurse = self._find(options.pop("nurse", None))
                own = [option for option in options if option.startswith("nurse:")]
                nurses = {find(option.removeprefix("nurse:")): find(options.pop(option)) for option in own}
                named = [find(word) for word in others if game.named(word)]
                flags = [word for word in others if not game.named(word) and word != "force"]
                orders = building.rest_orders(named or self._everyone(), nurse, nurses)
                conditions = building.as_text(rules.vocabulary.rest_fields, given(flags))
                wait = commands.Wait(
                    self._seconds(time), "force" in others, resting=orders, conditions=conditions
                )
                game.pass_time(wait)
            case ["dice", *faces]:
                self.dice.waiting.extend(building.read_faces(faces))
            case ["show", name]:
                results.append(self.show(name))
            case ["odds", *_]:
                results.append(self._odds(" ".join(words)))
            case _:
                pytest.fail(f"The engine's table cannot read: {' '.join(words)}")

    def _seconds(self, time):
        return parse_duration(time, self.rules.vocabulary.round_seconds)


def _split(words):
    """The bare words, and the options."""
    return [word for word in words if "=" not in word], dict(w.split("=", 1) for w in words if "=" in w)
