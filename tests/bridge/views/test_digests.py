"""A round's routine steps, folded into one card for the table and one for the GM."""

import pytest

from suture_engine.model.dice import SuppliedFaces, ask_a_person
from suture_kernel.protocol import requests, syncing
from tests.bridge.chat import Chat
from tests.bridge.foundry import gm_reports, place, post_cards, turn
from tests.bridge.journal import step

ORDER = "ann orc imp rat"


def names(table, card):
    return [passage["name"] for report in gm_reports(table, card) for passage in report["story"]["passages"]]


@pytest.fixture
def digest(table):
    """Everyone bleeds 1, and has had their turn in round 1."""
    for name in ORDER.split():
        place(table, name, 20, party=name == "ann")
        table.play(f"hit {name} 5 slash")
    turn(table, 1, "ann", ORDER)
    post_cards(table)
    cards = []
    for name in ORDER.split()[1:]:
        turn(table, 1, name, ORDER)
        cards += post_cards(table)
    assert [(card["id"], card["new"]) for card in cards] == [(cards[0]["id"], new) for new in (1, 0, 0)]
    return cards[-1]


def test_each_round_has_its_own_two_digests(table, digest):
    turn(table, 2, "ann", ORDER)
    turn(table, 2, "orc", ORDER)
    public, second = post_cards(table)
    assert (digest["public"], names(table, digest)) == (None, ["Orc", "Imp", "Rat"])
    assert (public["public"]["title"], second["public"], names(table, second)) == ("Round 2", None, ["Orc"])


def test_a_rewound_turn_leaves_the_digest_and_rejoins_it_once(table, digest):
    turn(table, 1, "imp", ORDER, -1)
    (card,) = post_cards(table)
    assert (card["id"], card["withdrawn"], names(table, card)) == (digest["id"], False, ["Orc", "Imp"])
    turn(table, 1, "rat", ORDER)
    (card,) = post_cards(table)
    assert (card["id"], names(table, card), table.hp("Rat")) == (digest["id"], ["Orc", "Imp", "Rat"], 14)


def test_a_digest_that_is_wholly_rewound_is_withdrawn_and_a_new_one_is_posted(table, digest):
    turn(table, 1, "ann", ORDER, -1)
    assert [(card["id"], card["withdrawn"]) for card in post_cards(table)] == [(digest["id"], True)]
    turn(table, 1, "orc", ORDER)
    (card,) = post_cards(table)
    assert (card["new"], names(table, card)) == (True, ["Orc"])


def test_one_turn_of_a_digest_is_undone_alone(table, digest):
    table.send(requests.Undo(gm_reports(table, digest)[1]["root"]))
    (card,) = post_cards(table)
    assert [report["story"]["undone"] for report in gm_reports(table, card)] == [False, True, False]
    assert [table.hp(name) for name in ("Orc", "Imp", "Rat")] == [14, 15, 14]


def test_a_hidden_creatures_turn_does_not_even_touch_the_digest(table, digest):
    place(table, "spy", 20, party=False, hidden=True)
    table.play("hit Spy 5 slash")
    turn(table, 1, "spy", f"{ORDER} spy")
    assert (table.hp("Spy"), post_cards(table)) == (14, [])


@pytest.fixture
def chat(table):
    """Round 1 has begun, and nobody is hurt."""
    for name in ORDER.split():
        place(table, name, 200, party=name == "ann")
    turn(table, 1, "ann", ORDER)
    return Chat(table)


def test_three_rounds_with_sixteen_hits_make_six_cards(table, chat):
    hits = iter(
        f"hit {name} {blow}" for blow in ("5 slash", "3", "5 force", "10 pierce") for name in ORDER.split()
    )
    for round in (1, 2, 3):
        for name in ORDER.split():
            turn(table, round, name, ORDER)
            for _ in range(2 if round == 1 else 1):
                table.play(next(hits))
                chat.deliver()
    cards = chat.read()
    assert [bool(public) for public, _ in cards] == [True, False] * 3
    lines = [report for id in chat.messages for report in chat.reports(id)]
    assert sum(line["story"]["title"] == "Hit" for line in lines) == 16
    assert all(line["can_undo"] and line["story"]["passages"][0]["lines"] for line in lines)
    assert not any(name in str(chat.messages) for name in ("Orc", "Imp", "Rat"))


def test_only_the_lines_from_the_first_that_changed_are_sent(table, chat):
    roots = [step(table, "hit Ann 1") for _ in range(20)]
    chat.deliver()
    table.play("hit Ann 2")
    (card,) = post_cards(table)
    assert (card["kept"], len(card["lines"]), card["has_gained"]) == (20, 1, True)
    table.send(requests.Undo(roots[18]))
    (card,) = post_cards(table)
    assert (card["kept"], [line["undone"] for line in card["lines"]]) == (18, [True, False, False])
    assert not card["has_gained"]


def test_a_line_whose_redo_may_expire_is_redrawn_without_the_rest(table, chat):
    roots = [step(table, "hit Ann 1") for _ in range(20)]
    table.send(requests.Undo(roots[-1]))
    wanted = requests.FollowUpWanted(lines=(roots[-1],))
    outcome = table.kernel.commit(
        "next", requests.Hit("ann", 2), SuppliedFaces(ask_a_person), follow_up=wanted
    )
    (update,) = outcome.reply["follow_up"]["cards"].values()
    assert (update["is_whole"], [each["can_redo"] for each in update["steps"]]) == (False, [False, False])


def test_a_hit_outside_a_fight_has_a_card_of_its_own(table, chat):
    table.play("hit Ann 1\nhit Ann 2")
    table.send(syncing.EndCombat("fight"))
    table.play("hit Ann 3\nhit Ann 4")
    assert [text.count("Takes") for text in chat.players_read() if "Takes" in text] == [2, 1, 1]


def test_previous_turn_takes_a_hit_back_into_the_round_before(table, chat):
    table.play("hit Ann 1")
    turn(table, 2, "ann", ORDER)
    table.play("hit Ann 2")
    assert len(chat.read()) == 2
    turn(table, 1, "ann", ORDER, -1)
    assert chat.players_read() == ["Hit. Ann: Takes 1 damage. | Hit. Ann: Takes 2 damage."]


def test_but_not_out_of_a_card_that_the_gm_deleted(table, chat):
    turn(table, 2, "ann", ORDER)
    table.play("hit Ann 2")
    chat.delete("Takes 2")
    table.play("hit Ann 3")
    chat.deliver()
    turn(table, 1, "ann", ORDER, -1)
    assert chat.players_read() == ["Hit. Ann: Takes 3 damage."]


def test_a_line_that_waits_for_its_type_becomes_a_card_if_it_was_a_critical(table, chat):
    table.play("hit Ann 1")
    bob = place(table, "bob", 40)
    bob.land(bob.typing(30))
    (id,) = chat.deliver()
    _, waiting = chat.reports(id)
    assert waiting["wants_type"]
    table.send(requests.CompleteHit(waiting["root"], "slash", {"crit": "yes", "at": "head"}))
    (own,) = chat.deliver()
    assert (len(chat.messages[id]), chat.messages[own][0]["moment"]["headline"]) == (1, "Major wound")
