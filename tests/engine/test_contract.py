"""What holds under every rule set. Games are made from each one's own vocabulary, so a new one is covered."""

from collections import deque
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from suture_engine.model.chart import ICONS
from suture_engine.model.dice import Roller, SuppliedFaces, random_faces
from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_engine.model.records import Patient
from suture_engine.model.vocabulary import FieldKind
from suture_engine.rules.runner import RuleRunner
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import LineRefused
from suture_kernel.history.campaign import Campaign
from suture_kernel.kernel import Kernel, default_codec
from suture_kernel.protocol import requests
from suture_kernel.storage.database import open_database
from tests.playing import Table, no_dice

NAMES = ("Ann", "Bob", "Cat")
SEEDS = range(8)
DURATIONS = (4, 6, 25, MINUTE, 11 * MINUTE, HOUR, 9 * HOUR, 3 * DAY)

pytestmark = pytest.mark.parametrize("rules", installed_rulesets().values(), ids=lambda rules: rules.id)


class Game(Table):
    """Plays at random, but for a reason: the same seed gives the same game."""

    def __init__(self, rules, seed, path):
        super().__init__(seed=seed)
        self.close()
        self.rules, self.random, self.path, self.kernel = rules, Random(seed), path, Kernel(path)
        self.script = []
        health = "hp=30" if rules.hit_points else ""
        supplies = " ".join(f"{stat}=9" for stat in rules.vocabulary.supplies)
        for line in (
            f"rules {rules.id}",
            *(f"add {name} {health} {supplies}" for name in NAMES),
            "near Ann Bob",
        ):
            self.attempt(line)

    def attempt(self, line):
        faces = deque(self.dice.waiting)
        with suppress(LineRefused):
            told = self.play(line)
            self.script.append(line)
            return told
        self.dice.waiting = faces
        return None

    def wander(self, moves):
        for _ in range(moves):
            self.attempt(self.any_move())

    def any_move(self, *, edits=True):
        pick, vocabulary = self.random.choice, self.rules.vocabulary
        name = pick(NAMES)
        chart = self.send(requests.Chart(name.lower(), pick(NAMES).lower())).reply["chart"]
        types = [each.id for each in vocabulary.damage_types if each.offered] or [""]
        moves = [
            f"hit {name} {self.random.randint(0, 14)} {pick(types)} {self._options(vocabulary.hit_fields)}",
            f"hit {name} {self.random.randint(3, 12)} {pick(types)}",
            f"heal {name} {self.random.randint(0, 5)} {self._options(vocabulary.heal_fields)}",
            pick(["combat Ann Bob Cat", "combat Bob Ann", "end"]),
            *["next"] * 3,
            f"{pick(['wait', 'rest'])} {pick(DURATIONS)}s {pick(['', '', 'force'])}",
        ]
        if chart["treatments"]:
            moves += [f"treat {name} {pick(chart['treatments'])['id']} by={pick(NAMES)}"] * 2
        if vocabulary.afflictions:
            moves.append(f"expose {name} {pick(vocabulary.afflictions).id}")
        findings = [finding for section in chart["sections"] for finding in section["findings"]]
        actions = [*chart["reports"], *(action for finding in findings for action in finding["actions"])]
        if edits and (actions := [*actions, *chart["edits"]]):
            action = pick(actions)
            wound = f"wound={action['wound']}" if action["wound"] else ""
            options = self._options(vocabulary.action_fields.get(action["id"], ()))
            moves.append(f"do {name} {action['id']} {wound} {options}")
        return pick(moves)

    def records(self):
        """Everything about the patients, as of now, and the clock."""
        campaign = self.reader()
        ledger = campaign.reader().records
        found = [ledger.find_patient(name.lower()) for name in NAMES], campaign.clock
        campaign.store._database.close()
        return found

    def entries(self):
        campaign = self.reader()
        found = [campaign.journal.get(seq + 1) for seq in range(campaign.journal.last_seq())]
        campaign.store._database.close()
        return found

    def reader(self):
        return Campaign(open_database(self.path), default_codec(), no_dice)

    def _options(self, fields):
        chosen = [field for field in fields if field.required or self.random.random() < 0.3]
        return " ".join(self._option(field) for field in chosen)

    def _option(self, field):
        if field.kind is FieldKind.FLAG:
            return field.id
        if field.kind is FieldKind.CHOICE:
            return f"{field.id}={self.random.choice(field.choices)}"
        return (
            f"{field.id}={self.random.randint(max(field.least, 0), min(field.most, max(field.least, 0) + 5))}"
        )


@pytest.fixture
def new_game(rules, tmp_path, monkeypatch):
    # These games need no durability, and are many times quicker without it.
    monkeypatch.setattr("suture_kernel.storage.database.SYNCHRONOUS", "OFF")
    games = []

    def start(seed):
        games.append(Game(rules, seed, tmp_path / f"{len(games)}.sqlite"))
        return games[-1]

    yield start
    for game in games:
        game.close()


@pytest.mark.parametrize("seed", SEEDS)
def test_state_survives_storage(new_game, seed, monkeypatch):
    codec, entries = default_codec(), []
    pack = codec.pack_entry
    monkeypatch.setattr(codec, "pack_entry", lambda entry: entries.append(entry) or pack(entry))
    game = new_game(seed)
    game.wander(40)
    assert any(isinstance(record, Patient) for entry in entries for record in entry.after.values())
    for entry in entries:
        assert codec.unpack_entry(pack(entry)) == entry

    charts = [game.show(name) for name in NAMES]
    game.close()
    game.kernel = Kernel(game.path)
    assert [game.show(name) for name in NAMES] == charts


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_restore_every_state_exactly(new_game, seed):
    game = new_game(seed)
    states = [game.records()]
    while len(states) < 25:
        if game.attempt(game.any_move()):
            states.append(game.records())
    game.dice.otherwise = no_dice
    for state in reversed(states[:-1]):
        game.play("undo")
        assert game.records() == state
    for state in states[1:]:
        game.play("redo")
        assert game.records() == state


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
def test_nothing_happens_before_a_patient_is_due(new_game, seed):
    """Whoever reads a patient runs their timers down, and has nowhere to tell or roll anything."""
    game = new_game(seed)
    for _ in range(6):
        game.wander(5)
        game.attempt("end")
        campaign = game.reader()
        rules = campaign.rules
        theatre = RuleRunner(rules, campaign.reader().records, Roller(no_dice))
        for patient in map(theatre.records.patient, campaign.store.patient_ids()):
            if patient.due and (seconds := patient.due - patient.played_to - 1):
                context = theatre.context(patient.id)
                after = evolve(patient, state=rules.pass_time(patient.state, seconds, context))
                assert (context.events, context.effects, context.spending) == ([], [], [])
                assert theatre.health(after) == theatre.health(patient)
                assert rules.statuses(theatre.view(after)) == rules.statuses(theatre.view(patient))
        campaign.store._database.close()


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
        statuses = game.send(requests.Chart("ann")).reply["chart"]["statuses"]
        icons |= {status["icon"] for status in statuses if status["icon"]}
    pictures = {path.stem for path in (request.config.rootpath / "foundry-module" / "icons").iterdir()}
    assert icons <= set(ICONS) <= pictures
    events = [event for entry in game.entries() for event in entry.events]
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
