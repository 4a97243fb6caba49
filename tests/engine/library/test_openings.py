"""Tables that begin alike share their opening, and nobody can tell."""

from random import Random

import pytest

from suture_engine import Refused, Table, rule_sets
from suture_engine.library import openings
from suture_engine.play import game


@pytest.fixture(autouse=True)
def kept(monkeypatch):
    monkeypatch.setattr(openings, "_steps", steps := {})
    return steps


@pytest.fixture
def played(monkeypatch):
    commands, play = [], game.play
    monkeypatch.setattr(game, "play", lambda command, *rest: commands.append(command) or play(command, *rest))
    return commands


def with_ann(**options):
    table = Table(**options)
    table.add("Ann", hp=14)
    return table


def fight(rules, seed):
    table, pick, told = Table(rules, seed=seed), Random(seed).choice, []
    table.add("Ann")
    table.add("Bob")
    told.append(table.combat("Ann", "Bob"))
    for _ in range(5):
        name = pick(["Ann", "bob"])
        told.append(table.hit(name, pick([2, 11]), "pierce" if rules == "bleed-stun" else None))
        for treatment in table.treatments(name)[:1]:
            told.append(table.treat(name, treatment))
        told += [table.next(), table.show(name).facts, table.turn]
    return [*told, table.end(), table.wait("1m"), table.roll("d1000")]


@pytest.mark.parametrize("rules", rule_sets())
def test_fights_go_as_they_would_with_nothing_shared(rules, monkeypatch, played):
    shared = [fight(rules, seed) for seed in range(40)]
    with_sharing = len(played)
    played.clear()
    monkeypatch.setattr(openings, "LONGEST_OPENING", 0)
    assert shared == [fight(rules, seed) for seed in range(40)]
    assert with_sharing < len(played)


def test_a_call_that_rolls_is_played_each_time():
    for face, is_conscious in [(20, True), (1, False)] * 3:
        table = with_ann(auto_roll=False)
        table.dice(face)
        table.hit("Ann", 14)
        assert ("unconscious" not in table.show("Ann").statuses, table.unused_dice) == (is_conscious, ())


def test_other_rules_have_their_own_openings():
    smaller_steps = "[bleed-stun.house.default_stats]\nstep = 4"
    for house_rules, bleeding in [("", 0), (smaller_steps, 1)] * 3:
        table = with_ann(house_rules=house_rules)
        table.hit("Ann", 4, "pierce")
        assert table.show("Ann").bleeding == bleeding


@pytest.mark.parametrize("amount", [1.0, True, [1]])
def test_what_only_looks_like_a_known_amount_is_still_refused(amount):
    for _ in range(3):
        with_ann().hit("Ann", 1)
    with pytest.raises(Refused, match="whole number"):
        with_ann().hit("Ann", amount)


def test_time_that_has_passed_is_not_lost():
    for _ in range(3):
        with_ann().hit("Ann", 1)
    table = with_ann()
    table.wait("1m")
    table.hit("Ann", 1)
    assert table.clock == 60


def test_someone_added_to_one_table_is_unknown_to_the_next():
    for name in ("Bob", "BOB", "boB"):
        table = with_ann()
        table.add(name)
        assert table.show("bob").name == name


def test_only_so_much_is_kept(monkeypatch, kept):
    monkeypatch.setattr(openings, "MOST_STEPS_KEPT", 10)
    for hp in range(1, 50):
        Table().add("Ann", hp=hp)
        assert 0 < len(kept) <= 10
