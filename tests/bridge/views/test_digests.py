"""The turns of NPCs, folded into one private card a round."""

import pytest

from suture_kernel.protocol import requests
from tests.bridge.foundry import gm_reports, place, post_cards, turn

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


def test_each_round_has_its_own_digest_and_the_party_keeps_its_public_cards(table, digest):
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
