"""The treatments on a chart: their chances, their order, and who is to give them."""

import pytest

from suture_kernel.protocol import requests
from tests.bridge.foundry import place, player_chart
from tests.bridge.journal import records

BLEEDING = "add Ann hp=40 speed=20\nhit Ann 10 pierce\n"


def drawn(table, healer="doc", **more):
    return table.send(requests.Chart("ann", healer, **more)).reply["chart"]


def percent(table, treatment, **more):
    return next(each["percent"] for each in drawn(table, **more)["treatments"] if each["id"] == treatment)


def chosen(table, *nearby):
    return drawn(table, None, nearby=nearby)["healer"]["patient"]


@pytest.mark.parametrize(
    ("code", "treatment", "expected"),
    [
        # Bleeding 2 is DL 14, so +4 needs 10 or more on the d20.
        (BLEEDING + "add Doc medicine=4", "stop-bleeding", 55),
        (BLEEDING + "add Doc medicine=13", "stop-bleeding", 100),
        (BLEEDING + "add Doc medicine=-7", "stop-bleeding", 0),
        # An arrow is DL 10.
        ("add Ann hp=40\nhit Ann 3 embedded=arrow\nadd Doc medicine=4", "remove-object", 75),
        # Any total helps, but a 1 is a mishap.
        ("add Ann hp=36/40\nadd Doc medicine=10 kit=5", "first-aid", 95),
        ("rules injury-bands\nadd Ann hp=4/20\nadd Doc first-aid=60", "first-aid", 60),
        # Of the 100 throws of 2d10, 36 are under 10.
        ("rules wound-levels\nadd Ann\ndo Ann add-wound level=serious\nadd Doc healing=0", "stabilize", 64),
        # Three successes take a total of 20: with +5, the 21 throws of 15 or more.
        ("rules wound-levels\nadd Ann\ndo Ann add-wound level=serious\nadd Doc healing=5", "first-aid", 21),
        # CR 6 on 2d6: 10 throws of 36 fail.
        ("rules old-school\nadd Ann hp=20\nhit Ann 1\nadd Doc healing=6", "bind", 72),
        # CR 9: 22 throws of 36 fail with no 6, and 2 of 216 as 6, 1 and 1.
        ("rules old-school\nadd Ann hp=20\nhit Ann 6\nhit Ann 6\nadd Doc healing=6", "bind", 38),
        ("rules wound-tables\nadd Ann hp=20\ndo Ann add-wound type=slash row=3\nadd Doc", "bind", None),
    ],
)
def test_the_chance_is_the_rulebooks(table, code, treatment, expected):
    table.play(code)
    assert percent(table, treatment) == expected


def test_an_assistants_own_roll_counts(table):
    """At +0 she passes DL 7 on 14 faces, and her +1 wins one face more: 55% + 70% of 5%."""
    table.play(BLEEDING + "add Doc medicine=4\nadd Aide medicine=0")
    assert percent(table, "stop-bleeding", assistant="aide") == 59


def test_disadvantage_counts(seeded):
    """A downed healer must pass on both dice: 75% of 75%."""
    seeded.play("rules bleed-stun preset=heroic\nadd Ann hp=40\nhit Ann 3 embedded=arrow removal-dl=10")
    seeded.play("add Doc hp=4 medicine=4 discipline=50\nhit Doc 4")
    assert percent(seeded, "remove-object") == 56


def test_working_it_out_takes_no_dice_and_does_not_depend_on_them(table):
    table.play(BLEEDING + "add Doc medicine=4\ndice 20 20")
    before = records(table)
    assert percent(table, "stop-bleeding") == 55
    assert (list(table.dice.waiting), records(table)) == ([20, 20], before)


def test_the_worst_bleed_comes_first_and_what_cannot_be_done_last(table):
    table.play("add Ann hp=90 speed=20\nadd Doc medicine=4")
    table.play("hit Ann 5 pierce at=torso embedded=arrow\nhit Ann 5 slash at=head")
    table.play("hit Ann 10 pierce at=left-leg")
    listed = [(e["offer"]["label"], e["offer"]["detail"], e["is_best"]) for e in drawn(table)["treatments"]]
    assert listed == [
        ("Stop the bleeding", "Left leg, 2 a round", True),
        ("Pull out the arrow", "Torso", False),
        ("Stop the bleeding", "Head, 1 a round", False),
        ("Stop the bleeding", "Torso, 1 a round", False),
    ]


def test_a_pull_that_could_kill_says_so_and_is_not_recommended(seeded):
    seeded.play("add Ann hp=6 con=2\nadd Doc medicine=0\nhit Ann 5 pierce embedded=arrow")
    pull = drawn(seeded)["treatments"][0]
    assert ("could kill" in pull["risk"], pull["is_best"]) == (True, False)


def test_the_ablest_nearby_who_is_free_is_chosen(table):
    table.play(BLEEDING + "add Doc hp=30 medicine=8\nadd Aide hp=30 medicine=3\nadd Far medicine=20")
    assert chosen(table, "ann", "aide", "doc") == "doc"
    table.play("add Bo hp=30\nhit Bo 5 slash\ntreat Bo stop-bleeding by=Doc total=30")
    assert chosen(table, "ann", "aide", "doc") == "aide"
    table.play("hit Aide 10 fire")
    assert chosen(table, "ann", "aide", "doc") == "ann"


def test_first_aid_goes_to_whoever_has_a_kit_and_a_tie_to_the_first(table):
    table.play("add Ann hp=30/40\nadd Doc medicine=8\nadd Aide kit=5\nadd Twin kit=5")
    assert (chosen(table, "doc", "twin", "aide"), chosen(table, "doc", "aide", "twin")) == ("twin", "aide")


def test_a_foe_is_never_chosen(table):
    place(table, "ann", 40)
    place(table, "shaman", 20, party=False)
    table.play("set shaman medicine=20\nhit ann 5 slash")
    assert chosen(table, "ann", "shaman", "gone") == "ann"


def test_a_player_sees_an_allys_chances_but_the_same_buttons_however_an_npc_is_hurt(table):
    for name in ("doc", "ann"):
        place(table, name, 60)
    for name in ("squire", "page"):
        place(table, name, 60, party=False, ally=True)
    table.play("set doc medicine=4\nhit ann 10 pierce")
    table.play("hit squire 5 pierce embedded=arrow\nhit squire 10 pierce at=head")
    table.play("hit page 10 pierce embedded=arrow\nhit page 5 slash at=torso")
    assert player_chart(table, "ann", "doc")["treatments"][0]["percent"] == 55
    squires, pages = (player_chart(table, name, "doc")["treatments"] for name in ("squire", "page"))
    assert squires == pages
    assert not any(each["percent"] or each["is_best"] or each["offer"]["detail"] for each in pages)
