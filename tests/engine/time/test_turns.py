"""What turns charge. A combatant is a letter; `A2` is A's second entry, and `-` has no patient."""

import pytest
from attrs import evolve

from suture_engine.model import commands
from suture_engine.model.chart import Health
from suture_engine.model.dice import Roller, ask_a_person
from suture_engine.model.records import (
    CAMPAIGN_KEY,
    CLOCK_KEY,
    CampaignRecord,
    Clock,
    Combatant,
    Patient,
    Position,
)
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play
from suture_engine.rulesets import installed_rulesets
from suture_engine.time.clock import reader_at_clock


def members(order, defeated=""):
    return tuple(
        Combatant(name, None if name == "-" else name[0], name in defeated) for name in order.split()
    )


class World:
    """Everyone bleeds 1 a round."""

    def __init__(self):
        rules = installed_rulesets()["bleed-stun"]
        self.rules = evolve(rules, end_turn=lambda state, ctx: self.ended.append(ctx.id) or state)
        self.records = {CAMPAIGN_KEY: CampaignRecord(rules.id), CLOCK_KEY: Clock()}
        for name in "ABCNXZ":
            self.play(commands.Admit(name, name, health=Health(1005, 1005)))
            self.play(commands.Hit(name, 5, "slash"))

    @property
    def clock(self):
        return self.records[CLOCK_KEY].now

    def play(self, command):
        """Returns who lost HP, like `B1 A2`, in the order of their first loss."""
        self.ended, records = [], WorkingSet(self.records.get, self._due_by)
        _, self.events = play(
            command, records, Roller(ask_a_person), self.records[CAMPAIGN_KEY], lambda _: self.rules
        )
        self.records |= records.after
        lost = {}
        for event in self.events:
            if event.hp:
                lost[event.patient] = lost.get(event.patient, 0) + event.hp[0] - event.hp[1]
        self.bystanders = lost.pop("Z", 0)
        return " ".join(f"{name}{amount}" for name, amount in lost.items() if name in self.watched)

    watched = "ABC"

    def move(self, number, current, order="A B C", *, defeated="", fight="main", **options):
        return self.play(
            commands.ChangeTurn(fight, True, Position(number, current, members(order, defeated)), **options)
        )

    def roster(self, order, defeated="", fight="main"):
        return self.play(commands.ChangeRoster(fight, members(order, defeated)))

    def hp(self, name):
        reader = reader_at_clock(self.rules, WorkingSet(self.records.get))
        return reader.health(reader.records.patient(name)).hp

    def _due_by(self, time):
        patients = (each for each in self.records.values() if isinstance(each, Patient))
        return [each.id for each in patients if each.due is not None and each.due <= time]


@pytest.fixture
def world():
    """A, B and C are fighting, and it is A's turn in round 1. Z is nearby."""
    world = World()
    assert world.move(1, "A") == "A1"
    return world


def test_one_turn_ends_as_the_next_starts(world):
    assert (world.move(1, "B"), world.ended) == ("B1", ["A"])


def test_only_the_one_whose_turn_starts_is_charged_in_any_order_and_once(world):
    assert [world.move(1, current) for current in ("C", None, "A", "B", "C")] == ["C1", "", "", "B1", ""]


def test_whoever_had_no_turn_is_charged_as_the_round_ends(world):
    assert (world.move(2, "A"), world.ended) == ("B1 C1 A1", ["A", "B", "C"])


def test_a_re_sort_gives_nobody_a_second_turn(world):
    world.move(1, "B")
    assert [world.move(1, current, "B A C") for current in "AC"] == ["", "C1"]


def test_a_newcomer_pays_for_the_round_that_the_clock_no_longer_charges_them(world):
    world.watched = "N"
    world.roster("N A B C")
    assert world.move(2, None, "N A B C") == "N1"
    assert world.move(2, "N", "N A B C") == "N1"


def test_leaving_and_coming_back_within_a_round_gives_no_second_turn(world):
    world.roster("B C")
    world.roster("B A C")
    assert world.move(1, "A", "B A C") == ""


def test_someone_who_leaves_follows_the_clock_from_then_on(world):
    world.move(3, "A")
    assert world.roster("A C") == ""
    assert world.move(4, None, "A C") == "C1 B1"


def test_nothing_is_charged_before_the_combat_starts():
    world = World()
    assert [world.move(0, None), world.move(0, "A"), world.move(1, None)] == ["", "", ""]
    assert world.move(1, "A") == "A1"


def test_a_fight_first_seen_midway_has_no_past_to_charge():
    world = World()
    assert [world.move(5, "B"), world.move(6, "A")] == ["B1", "C1 A1"]


def test_turns_that_were_missed_are_taken_to_have_gone_in_order(world):
    assert world.move(1, "C", missed=True) == "B1 C1"


def test_waived_turns_charge_nobody_then_or_later(world):
    assert (world.move(3, "B", missed=True, waived=True), world.bystanders) == ("", 0)
    assert (world.move(4, None), world.bystanders) == ("C1", 1)


def test_a_patient_listed_twice_is_charged_once_a_round():
    world, order = World(), "A B A2 C"
    assert [world.move(1, current, order) for current in order.split()] == ["A1", "B1", "", "C1"]
    assert world.move(2, "A", order) == "A1"


def test_a_combatant_without_a_patient_only_ends_the_turn_before(world):
    assert (world.move(1, "-", "A - B C"), world.ended) == ("", ["A"])


def test_the_defeated_are_left_alone_by_turns_and_by_the_clock_and_owe_nothing_afterwards(world):
    assert world.move(2, "A", defeated="B") == "C1 A1"
    assert world.play(commands.Wait(60)) == "A10 C10"
    assert world.move(2, "B") == "B1"


def test_bystanders_follow_the_clock_once_a_round(world):
    assert (world.move(1, "C"), world.bystanders) == ("C1", 0)
    world.move(3, "A")
    assert (world.bystanders, world.clock) == (2, 12)


def test_a_skip_suspends_a_fight_and_its_next_turn_takes_them_up_again(world):
    assert world.play(commands.Wait(600)) == "A100 B100 C100"
    assert world.play(commands.Wait(6, is_skip=False)) == "A1 B1 C1"
    assert (world.move(2, "A"), world.bystanders, world.clock) == ("B1 C1 A1", 1, 612)


def test_two_fights_do_not_double_time_and_neither_charges_the_others_members(world):
    world.watched = "ABCX"
    world.move(1, "X", "X", fight="other")
    assert (world.move(9, None), world.bystanders) == ("B8 C8 A7", 8)
    assert (world.move(9, None, "X", fight="other"), world.bystanders, world.clock) == ("X7", 0, 48)


def test_someone_in_two_fights_is_held_by_the_one_that_they_joined_last(world):
    assert world.move(1, "B", "B X", fight="other") == "B1"
    assert world.move(3, None) == "C2 A1"
    assert world.play(commands.EndCombat("other")) == ""
    assert world.move(3, "B") == "B1"


def test_a_jump_of_a_hundred_rounds_is_played(world):
    assert world.move(101, "A") == "B100 C100 A100"


def test_a_longer_jump_charges_only_the_turn_it_lands_on_and_says_so(world):
    assert (world.move(102, "B"), world.bystanders, world.clock) == ("B1", 0, 0)
    assert "not charged" in world.events[0].text


def test_time_passes_by_someone_whose_token_is_gone(world):
    world.play(commands.Leave("Z"))
    world.play(commands.Wait(60))
    world.play(commands.Return("Z"))
    world.play(commands.Wait(6))
    assert world.hp("Z") == 999


def test_a_bystander_bleeds_as_the_rounds_go_by(table):
    table.play("add Ada\nadd Bo hp=40\nhit Bo 10 pierce\ncombat Ada\nnext\nnext")
    assert table.hp("Bo") == 26
