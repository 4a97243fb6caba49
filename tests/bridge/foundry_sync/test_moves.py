"""Tokens that are moved. Ann's bleed of 2 takes DL 10 + 2 × 2 = 14 to stop, and so to keep closed."""

import pytest

from suture_engine.model.records import HostRules
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.entries import Preferences
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, turn

HOLD = "treat Ann stop-bleeding by=Bo total=20"
CLOT = "do Ann edit-bleed wound=1 state=clotted"


@pytest.fixture
def ann(table):
    place(table, "bo", 40)
    ann = place(table, "ann", 40)
    table.play("do Ann add-bleed rate=2")
    return ann


def move(table, patient, *beside, **more):
    return table.send(syncing.TokenMoved(patient, beside, **more))


def bleeding(table):
    return table.show("Ann", "bleeding")


def test_only_those_whose_moves_matter_are_named(table, ann):
    assert not ann.delivery()["keep_still"]
    table.play("treat Ann stop-bleeding by=Bo total=1")
    assert not ann.delivery()["keep_still"]
    table.play(HOLD)
    assert list(ann.delivery()["keep_still"]) == ["ann", "bo"]
    table.play("wait 1m")
    assert list(ann.delivery()["keep_still"]) == ["ann"]
    table.play("treat Ann stitch by=Bo\nwait 2m")
    assert not ann.delivery()["keep_still"]


def test_a_clot_is_tested_once_a_round_and_only_a_tear_gets_a_card(table, ann):
    table.play(CLOT)
    turn(table, 1, "ann", "ann bo")
    chat = Chat(table)
    before = chat.read()
    table.play("dice 14")
    assert not any(step["secret"] for step in move(table, "ann").reply["steps"])
    turn(table, 1, "bo", "ann bo")
    assert move(table, "ann").broadcast is None
    assert (bleeding(table), chat.read()) == (0, before)

    turn(table, 2, "ann", "ann bo")
    table.play("dice 13")
    move(table, "ann")
    assert chat.players_read()[-1] == "Moving. Ann: The bleed tears open, 2 a round."
    table.play("undo")
    assert bleeding(table) == 0
    table.play("redo")
    assert bleeding(table) == 2


def test_outside_a_fight_the_next_test_waits_for_the_clock(table, ann):
    table.play(f"{CLOT}\ndice 20")
    for _ in range(3):
        move(table, "ann")
    table.play("wait 6s\ndice 1")
    move(table, "ann")
    assert bleeding(table) == 2


def test_a_healer_lets_go_only_by_leaving_the_patients_side(table, ann):
    table.play(HOLD)
    assert move(table, "bo", "ann").broadcast is None
    move(table, "bo")
    assert bleeding(table) == 2
    table.play("undo")
    assert "pressure-held" in table.statuses("Ann")


def test_a_patient_is_tested_if_the_healer_comes_along_and_bleeds_if_not(table, ann):
    table.play(f"{HOLD}\ndice 14")
    move(table, "ann", "bo")
    assert bleeding(table) == 0
    move(table, "ann")
    assert bleeding(table) == 2


def test_whoever_holds_their_own_bleed_keeps_hold(table, ann):
    table.play("treat Ann stop-bleeding total=20\ndice 14")
    move(table, "ann")
    assert "pressure-held" in table.statuses("Ann")


def test_a_waived_move_and_the_dead_are_left_alone(table, ann):
    table.play(CLOT)
    assert move(table, "ann", skip=True).broadcast is None
    table.play("do Ann add-status status=dead")
    assert move(table, "ann").broadcast is None


def test_a_player_who_rolls_their_own_saves_is_asked(table, ann):
    table.send(syncing.Configure(HostRules(), Preferences(players_roll_saves=True)))
    table.play(CLOT)
    move(table, "ann")
    chat = Chat(table)
    assert "Must roll to keep bleed 1 closed (DL 14)" in chat.players_read()[-1]
    (save,) = list(chat.messages.values())[-1][-1]["saves"]
    table.send(requests.AnswerSave("ann", save["key"], 14))
    assert chat.players_read()[-1] == "Moving. Ann: The bleed stays closed."
