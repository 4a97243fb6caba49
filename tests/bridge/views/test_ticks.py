"""What floats over tokens, and what their icons may say."""

import pytest

from suture_engine.glossary import NO_HINT
from suture_kernel.protocol import requests
from tests.bridge.foundry import place, turn


def ticks(outcome):
    found = (outcome.broadcast or {"ticks": []})["ticks"]
    return [(each["patient"], each["text"], each["hp_change"], each["is_public"]) for each in found]


@pytest.mark.parametrize(
    ("traits", "is_public"), [({}, True), ({"party": False}, False), ({"hidden": True}, False)]
)
def test_only_a_visible_party_members_ticks_and_amounts_are_public(table, traits, is_public):
    place(table, "bo", 9)
    ann = place(table, "ann", 30, **traits)
    turn(table, 1, "bo", "bo ann")
    assert ticks(table.send(requests.Execute("hit ann 10 pierce"))) == []
    assert ticks(turn(table, 1, "ann", "bo ann")) == [("ann", "Bleeds 2", -2, is_public)]
    assert (ann.delivery()["amounts"], ann.delivery()["are_amounts_public"]) == ({"bleeding": 2}, is_public)
    assert ticks(turn(table, 1, "bo", "bo ann", -1)) == []


@pytest.mark.parametrize(
    ("rules", "hurt", "amounts"),
    [
        ("bleed-stun", "hit ann 15 force", {"stunned": 3}),
        ("injury-bands", "hit ann 24", {}),
        ("wound-levels", "do ann add-wound level=minor\ndo ann add-wound level=minor", {"wounded": 2}),
        ("wound-tables", "do ann add-wound type=blunt row=1", {"wounded": 1}),
        ("old-school", "hit ann 30", {"bleeding": 1}),
    ],
)
def test_each_rule_set_counts_its_icons_and_explains_them(seeded, rules, hurt, amounts):
    seeded.play(f"rules {rules}")
    ann = place(seeded, "ann", 30)
    seeded.play(hurt)
    delivery = ann.delivery()
    hints = [delivery["hints"][status["id"]] for status in delivery["statuses"]]
    assert delivery["amounts"] == amounts
    assert hints
    assert not any(hint == NO_HINT or "{" in hint for hint in hints)
