"""What holds under every rule set, the example too. Storage and undo are in tests/bridge/test_contract.py."""

import inspect
import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from suture_engine.glossary import explain, topics
from suture_engine.model.chart import ICONS, Reader
from suture_engine.model.dice import Roller, SuppliedFaces, random_faces
from suture_engine.play.prognosis import fall_of, prognosis_of
from suture_engine.rules.runner import RuleRunner
from tests.engine.table import Table
from tests.random_play import DURATIONS, NAMES, RULESETS, SEEDS, RandomPlay
from tests.telling import no_dice

pytestmark = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)

WITH_DICE_AND_BLEEDS = {
    *("bleed-stun", "heroic", "injury-bands", "old-school", "wound-levels", "wound-tables"),
    "scratches",
}


def insist_on(found, what, rules):
    """A test that met nothing has shown nothing. But a new rule set may have no such thing."""
    if not found:
        assert rules.id not in WITH_DICE_AND_BLEEDS, f"Random play met no {what}."
        pytest.skip(f"Random play met no {what}.")


class Game(RandomPlay, Table):
    def __init__(self, rules, seed):
        super().__init__(seed=seed)
        self.begin(rules, seed)

    def records(self):
        """Everything about the patients, as of now, and the clock."""
        records = self.reader().records
        return [records.find_patient(name.lower()) for name in NAMES], records.clock()

    def ask(self, question, name, **options):
        reader = self.reader()
        return question(reader, reader.records.patient(name.lower()), **options)

    def vitality(self, name):
        return self.rules.vitality(self.view(name).state)

    def get_hurt(self, name):
        """Random play alone seldom leaves anyone failing."""
        types = [each.id for each in self.vocabulary.damage_types if each.offered] or [""]
        self.attempt(f"hit {name} {self.random.randint(8, 22)} {self.random.choice(types)}")

    def is_left_alone(self, name):
        """Whether nobody else bears on them: a prognosis is of their own turns."""
        reader = self.reader()
        reaching = any(self.rules.reach(self.view(other)) for other in NAMES if other != name)
        return not reaching and not reader.attendance(reader.records.patient(name.lower()))

    def play_a_round(self):
        start = self.game.combat.position
        while (now := self.game.combat.position).round == start.round or now.current != start.current:
            self.play("next")


@pytest.fixture
def new_game(rules, monkeypatch):
    monkeypatch.setattr("tests.engine.table.installed_rulesets", lambda: RULESETS)
    return lambda seed: Game(rules, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_faces_give_the_same_result_rolled_or_supplied(new_game, rules, seed):
    rolled, supplied = new_game(seed), new_game(seed)
    faces, source = [], random_faces(Random(seed))

    def noting(request):
        faces.extend(shown := source(request))
        return shown

    rolled.dice = SuppliedFaces(noting)
    supplied.dice = SuppliedFaces(no_dice)
    moves = rolls = 0
    while moves < (40 if rolls else 1000):
        faces.clear()
        moves += 1
        if rolled.attempt(line := rolled.any_move()):
            supplied.dice.waiting.extend(faces)
            supplied.play(line)
            supplied.assert_dice_used()
            rolls += len(faces)
    assert supplied.records() == rolled.records()
    insist_on(rolls, "dice", rules)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("verb", ["wait", "rest", "nursed"])
def test_one_long_skip_equals_many_short_ones(new_game, rules, seed, verb):
    long, short = new_game(seed), new_game(seed)
    lengths = [Random(seed * 100 + part).choice(DURATIONS) for part in range(8)]
    nursed = verb == "nursed" and rules.vocabulary.nursing
    nurse = " nurse:Ann=Nurse" if rules.vocabulary.patients_per_nurse else " nurse=Nurse"
    command = f"{'wait' if verb == 'wait' else 'rest'} {{}}s force"
    for game, skips in ((long, [sum(lengths)]), (short, lengths)):
        game.wander(14)
        game.attempt("end")
        game.play("add Nurse " + " ".join(f"{stat}=9" for stat in rules.vocabulary.supplies))
        game.dice = SuppliedFaces(random_faces(Random(seed)))
        for seconds in skips:
            game.play(command.format(seconds) + (nurse if nursed else ""))
    assert short.records() == long.records()


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_happens_before_a_patient_is_due(new_game, rules, seed):
    """Whoever reads a patient runs their timers down, and has nowhere to tell or roll anything."""
    game = new_game(seed)
    for _ in range(6):
        game.wander(5)
        game.attempt("end")
        runner = RuleRunner(rules, game.reader().records, Roller(no_dice))
        for patient in (runner.records.patient(name.lower()) for name in NAMES):
            if patient.due and (seconds := patient.due - patient.played_to - 1):
                context = runner.context(patient.id)
                after = evolve(patient, state=rules.pass_time(patient.state, seconds, context))
                # Stun is due when it ends. Its count on the way is a timer, and may go untold.
                news = [event for event in context.events if event.kind != "stun-wears-off"]
                assert (news, context.effects, context.spending) == ([], [], [])
                assert runner.health(after) == runner.health(patient)
                assert rules.statuses(runner.view(after)) == rules.statuses(runner.view(patient))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_dead_stay_dead(new_game, seed):
    game = new_game(seed)
    game.wander(8)
    game.play("set Ann minion\nhit Ann 1000\nset Ann minion=no")
    for _ in range(30):
        game.attempt(game.any_move(edits=False))
        assert game.statuses("Ann") == {"dead"}


def test_a_minion_drops_without_a_roll_and_a_death_can_be_overruled(new_game, rules):
    game = new_game(0)
    game.dice = SuppliedFaces(no_dice)
    game.play("set Ann minion\nhit Ann 30")
    assert game.statuses("Ann") == {"dead"}
    game.play("do Ann revive\nset Ann pinned")
    assert "dead" not in game.statuses("Ann")


@pytest.mark.parametrize("seed", SEEDS)
def test_every_event_has_a_reason_and_every_icon_a_picture(new_game, seed, request):
    game, icons = new_game(seed), set()
    for _ in range(40):
        game.wander(1)
        statuses = game.chart("Ann")["statuses"]
        icons |= {status["icon"] for status in statuses if status["icon"]}
    pictures = {path.stem for path in (request.config.rootpath / "foundry-module" / "icons").iterdir()}
    assert icons - set(ICONS) == set()
    assert set(ICONS) <= pictures
    events = game.events
    assert events
    assert [
        event for event in events if not event.reason.rule or (event.dice and not event.reason.steps)
    ] == []


def test_a_sheets_drop_takes_exactly_its_amount(new_game, rules):
    game = new_game(0)
    for amount in (1, 7, 19, 100, 5):
        before = game.show("Ann").get("hp")
        game.play(f"hit Ann {amount}")
        assert game.show("Ann").get("hp") == (before - amount if rules.hit_points else None)


def test_every_word_of_a_rule_set_is_explained(rules):
    known, vocabulary = topics(rules), rules.vocabulary
    assert set(known.get("treatment", ())) == set(rules.treatments)
    assert known.get("damage type", []) == [each.id for each in vocabulary.damage_types]
    assert known.get("affliction", []) == [each.id for each in vocabulary.afflictions]
    # No rule set lists its statuses, so they are read from where they are made.
    folder = Path(inspect.getfile(rules.state_type)).parent
    source = "".join(file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".py"))
    made = re.findall(r'\b(?:Status|_status|with_icon)\("([\w-]+)"', source)
    assert set() < set(made) <= set(known["status"]), "glossary.toml needs an entry for every status."
    for kind, names in known.items():
        for name in names:
            (found,) = (
                each for each in explain(name, rules, rules) if (each.topic, each.kind) == (name, kind)
            )
            assert not re.search(r"[{}]", found.text)
            assert found.house_rules == ()


def failing_patients(new_game):
    """Games in which Cat has just been hurt, at any point of a round."""
    for seed in range(40):
        game = new_game(seed)
        game.wander(seed % 10)
        game.play("combat Ann Cat Bob" + "\nnext" * (seed % 3))
        for _ in range(1 + seed % 2):
            game.get_hurt("Cat")
        if game.is_left_alone("Cat"):
            yield game


def test_the_next_tick_is_what_the_next_round_takes(new_game, rules):
    ticks = []
    for game in failing_patients(new_game):
        for _ in range(3):
            foretold, before, told = (
                game.ask(prognosis_of, "Cat"),
                game.show("Cat").get("hp", 0),
                len(game.events),
            )
            game.play_a_round()
            loss = max(0, before - game.show("Cat").get("hp", 0))
            assert loss >= foretold.loss if foretold.may_lose_more else loss == foretold.loss
            sure = foretold.brings[: -1 if foretold.may_lose_more else None]
            assert set(sure) <= {event.text for event in game.events[told:] if event.patient == "cat"}
            ticks.append(foretold.brings)
    insist_on(any(ticks), "harm on a turn", rules)


@pytest.mark.parametrize("in_combat", [True, False])
def test_a_fall_that_is_called_certain_comes_when_foretold(new_game, rules, in_combat):
    falls = []
    for game in failing_patients(new_game):
        if not in_combat:
            game.play("end")
        fall, before = game.ask(fall_of, "Cat"), game.vitality("Cat")
        falls.append(fall)
        rounds = fall and -(-fall.seconds // rules.vocabulary.round_seconds)
        if not fall or not fall.is_sure or (in_combat and rounds > 30):
            continue
        if in_combat:
            for _ in range(rounds - 1):
                game.play_a_round()
        elif fall.seconds > 1:
            game.play(f"wait {fall.seconds - 1}s force")
        assert game.vitality("Cat") is before
        game.play_a_round() if in_combat else game.play("wait 1s force")
        assert game.vitality("Cat") is fall.to
    insist_on(any(falls), "fall to foretell", rules)


def test_what_a_player_cannot_read_does_not_change_what_is_foretold_to_them(new_game, rules):
    """Each affliction is given in turn, and followed while the player's chart shows no sign of it."""

    def readable(game):
        chart = rules.chart(game.view("Cat"), False)
        findings = [each for each in game.findings("Cat") if each.reader is not Reader.GM]
        return findings, game.show("Cat").get("hp"), chart.shortfalls, chart.tracks

    def foretold(game):
        return game.ask(prognosis_of, "Cat", for_player=True), rules.chart(
            game.view("Cat"), False
        ).coming_rolls

    hidden = []
    for affliction, is_hurt in product(rules.vocabulary.afflictions, (True, False)):
        clean, sick = new_game(1), new_game(1)
        for game in (clean, sick) if is_hurt else ():
            game.get_hurt("Cat")
        sick.attempt(f"expose Cat {affliction.id}")
        for _ in range(4):
            if readable(sick) != readable(clean):
                break
            assert foretold(sick) == foretold(clean)
            hidden.append(sick.view("Cat").state != clean.view("Cat").state)
            # To the brink of whatever comes next, and then over it.
            seconds = max(1, (rules.until_due(sick.view("Cat")) or 0) - 1)
            sick.play(f"wait {seconds}s force")
            clean.play(f"wait {seconds}s force")
    assert any(hidden) == bool(rules.vocabulary.afflictions)


def test_each_offer_is_on_the_line_of_the_injury_that_it_treats(new_game, rules):
    for game in failing_patients(new_game):
        game.wander(4)
        findings, chart = game.findings("Cat"), rules.chart(game.view("Cat"), False)
        claimed = {(id, each.wound) for each in findings if not each.is_limit for id in each.treated_by}
        assert {
            (each["id"], each["offer"]["wound"]) for each in game.chart("Cat", "Bob")["treatments"]
        } <= claimed
        assert {id for id, _ in claimed} <= set(rules.treatments)
        assert {each.icon for each in (*findings, *chart.shortfalls)} <= {None, *ICONS}
        assert set(chart.parts) <= {choice for each in rules.vocabulary.hit_fields for choice in each.choices}
