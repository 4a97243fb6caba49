"""Random games, played through the library and through the command language."""

import json
from random import Random

import pytest

from suture_engine import Refused, Table
from suture_engine.model.vocabulary import FieldKind
from suture_engine.rulesets import installed_rulesets
from tests import playing
from tests.command import run_suture

NAMES = ("Cat", "ann", "Bob")
TIMES = ("4s", "6s", "25s", "11m", "1h", "9h", "3d")
HOUSE_RULES = "".join(f"[{rules}.house]\nround_seconds = 7\n" for rules in installed_rulesets())

pytestmark = pytest.mark.parametrize("rules", installed_rulesets().values(), ids=lambda rules: rules.id)


def move(verb, *words, **options):
    return verb, words, options


def line(verb, words, options):
    written = (name if value is True else f"{name}={value}" for name, value in options.items())
    return " ".join([verb, *map(str, words), *written])


def opening(rules):
    stats = dict.fromkeys(rules.vocabulary.supplies, 9) | ({"hp": 30} if rules.hit_points else {})
    return [*(move("add", name, **stats) for name in NAMES), move("near", "ann", "Bob")]


def any_move(rules, table, random):
    pick, vocabulary = random.choice, rules.vocabulary

    def value(field):
        if field.kind is FieldKind.NUMBER:
            return max(field.least, 0) + random.randint(0, 3)
        return field.kind is FieldKind.FLAG or pick(field.choices or ["unknown"])

    def options(fields):
        return {field.id: value(field) for field in fields if field.required or random.random() < 0.3}

    name, other = pick(NAMES), pick(NAMES)
    damage_type = pick([[each.id] for each in vocabulary.damage_types if each.offered] or [[]])
    treatment = pick(table.treatments(name, by=other) or list(rules.treatments))
    action, force = pick(list(rules.actions)), pick([{}, {"force": True}])
    moves = [
        *[move("hit", name, random.randint(4, 13), *damage_type, **options(vocabulary.hit_fields))] * 3,
        move("heal", name, random.randint(0, 5), **options(vocabulary.heal_fields)),
        *[move("treat", name, treatment, by=other, **pick([{}, {}, {"total": 14}, {"assist": "Cat"}]))] * 2,
        move("do", name, action, **options(vocabulary.action_fields.get(action, ()))),
        move("set", name, hp=random.randint(1, 30))
        if rules.hit_points
        else move("set", name, stamina=random.randint(1, 4)),
        move("combat", *random.sample(NAMES, random.randint(1, 3))),
        *[move("next")] * 5,
        move("end"),
        move("dice", 1, 2),
        move("wait", pick(TIMES), **force),
        move(
            "rest",
            pick(TIMES),
            *pick([[], [name]]),
            **pick([{}, {"nurse": other}]),
            **options(vocabulary.rest_fields),
            **force,
        ),
    ]
    if vocabulary.afflictions:
        moves.append(move("expose", name, pick(vocabulary.afflictions).id))
    if table.show(name).dead:
        moves += [move("do", name, "revive")] * 6
    return pick(moves)


def as_shown(patient, rules):
    health = {"hp": patient.hp, "max_hp": patient.max_hp} if rules.hit_points else {}
    return {"name": patient.name, "statuses": list(patient.statuses), **patient.facts, **health}


@pytest.mark.parametrize("seed", range(4))
def test_a_seeded_game_shows_the_same_after_every_command(rules, seed, tmp_path):
    """Refused calls are left out of the script, so they must have changed nothing."""
    house_rules = HOUSE_RULES if seed % 2 else ""
    table, random = Table(rules.id, house_rules=house_rules, seed=seed), Random(seed)
    script, shown, moves = [f"rules {rules.id}"], [], opening(rules)
    while len(shown) < 180:
        verb, words, options = moves.pop(0) if moves else any_move(rules, table, random)
        try:
            getattr(table, verb)(*words, **options)
        except Refused:
            continue
        script += [line(verb, words, options), *(f"show {name}" for name in table.names)]
        shown += [as_shown(table.show(name), rules) for name in table.names]

    file = tmp_path / "house-rules.toml"
    file.write_text(house_rules, encoding="utf-8")
    arguments = ["run", "-", "--json", "--seed", str(seed), "--house-rules", str(file)]
    run = run_suture(*arguments, stdin="\n".join(script))
    assert run.returncode == 0, run.stderr
    charts = [json.loads(each) for each in run.stdout.splitlines()]
    unshared = ("id", "stats", "default_stats")
    assert [{key: chart[key] for key in chart if key not in unshared} for chart in charts] == shown
    assert charts[-1]["stats"].items() <= table.show(NAMES[-1]).stats.items()


@pytest.mark.parametrize("seed", range(4, 7))
def test_both_tell_the_same_events_and_refuse_the_same_commands(rules, seed):
    table, random = Table(rules.id, seed=seed), Random(seed)
    language, moves, refusals = playing.Table(f"rules {rules.id}", seed=seed), opening(rules), 0
    for _ in range(100):
        verb, words, options = moves.pop(0) if moves else any_move(rules, table, random)
        try:
            events = getattr(table, verb)(*words, **options) or ()
        except Refused:
            refusals += 1
            language.refused(line(verb, words, options))
            continue
        lines = language.play(line(verb, words, options)).lines
        told = {(each["name"], each["kind"], tuple(each["reason"]["steps"])) for each in lines}
        ours = {(event.patient or "", event.kind, event.reason.steps) for event in events}
        # A card leaves out the middle of a very long story.
        assert told == ours if len(events) <= 120 else told <= ours
    language.close()
    assert refusals
