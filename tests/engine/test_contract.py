"""What holds under every rule set, the example too. Storage and undo are in tests/bridge/test_contract.py."""

import inspect
import re
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from suture_engine.glossary import explain, topics
from suture_engine.model.chart import ICONS
from suture_engine.model.dice import Roller, SuppliedFaces, random_faces
from suture_engine.rules.runner import RuleRunner
from tests.engine.table import Table
from tests.random_play import DURATIONS, NAMES, RULESETS, SEEDS, RandomPlay
from tests.telling import no_dice

pytestmark = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


class Game(RandomPlay, Table):
    def __init__(self, rules, seed):
        super().__init__(seed=seed)
        self.begin(rules, seed)

    def records(self):
        """Everything about the patients, as of now, and the clock."""
        records = self.reader().records
        return [records.find_patient(name.lower()) for name in NAMES], records.clock()


@pytest.fixture
def new_game(rules, monkeypatch):
    monkeypatch.setattr("tests.engine.table.installed_rulesets", lambda: RULESETS)
    return lambda seed: Game(rules, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_faces_give_the_same_result_rolled_or_supplied(new_game, seed):
    rolled, supplied = new_game(seed), new_game(seed)
    faces, source = [], random_faces(Random(seed))

    def noting(request):
        faces.extend(shown := source(request))
        return shown

    rolled.dice = SuppliedFaces(noting)
    supplied.dice = SuppliedFaces(no_dice)
    moves = rolls = 0
    while moves < 40 or not rolls:
        faces.clear()
        moves += 1
        if rolled.attempt(line := rolled.any_move()):
            supplied.dice.waiting.extend(faces)
            supplied.play(line)
            supplied.assert_dice_used()
            rolls += len(faces)
    assert supplied.records() == rolled.records()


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
    assert set(known["treatment"]) == set(rules.treatments)
    assert known.get("damage type", []) == [each.id for each in vocabulary.damage_types]
    assert known.get("affliction", []) == [each.id for each in vocabulary.afflictions]
    # No rule set lists its statuses, so they are read from where they are made.
    folder = Path(inspect.getfile(rules.state_type)).parent
    source = "".join(file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".py"))
    made = re.findall(r'\b(?:Status|_status|with_icon)\("([\w-]+)"', source)
    assert set() < set(made) <= set(known["status"])
    for kind, names in known.items():
        for name in names:
            (found,) = (
                each for each in explain(name, rules, rules) if (each.topic, each.kind) == (name, kind)
            )
            assert not re.search(r"[{}]", found.text)
            assert found.house_rules == ()
