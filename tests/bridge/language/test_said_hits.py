"""A hit typed as it is said: how it is read, previewed and dealt."""

from itertools import permutations

import pytest

from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests
from suture_kernel.protocol.hit_lines import LineForRoll, PreviewHit, SaidHit
from tests.bridge.foundry import place, post_cards
from tests.bridge.journal import chart, records


@pytest.fixture
def ann(table):
    table.play("add Ann hp=60 speed=20\nadd Bo hp=60 speed=20")
    return table


def preview(table, line, **more):
    return table.send(PreviewHit("ann", line, **more)).reply["preview"]


def last_step(table, patient="ann"):
    return table.send(requests.Chart(patient)).reply["chart"]["history"][0]


def recorded(table):
    (hit,) = last_step(table)["hits"]
    return hit["amount"], list(hit["types"]), hit["options"]


@pytest.mark.parametrize("words", list(permutations(["15", "crush", "crit", "left leg"])), ids=" ".join)
def test_the_words_come_in_any_order(ann, words):
    line = " ".join(words)
    assert preview(ann, line)["said"] == "15 crush, critical, to the left leg"
    ann.send(SaidHit("ann", line))
    assert recorded(ann) == (15, ["crush"], {"crit": "yes", "at": "left-leg"})


@pytest.mark.parametrize(
    ("line", "amount", "types", "options"),
    [
        ("10 SL", 10, ["slash"], {}),
        ("10sl", 10, ["slash"], {}),
        ("  10,  Bludgeoning. ", 10, ["crush"], {}),
        ("10 cru", 10, ["crush"], {}),
        ("10 cr/p", 10, ["crush/pierce"], {}),
        ("10", 10, [], {}),
        ("7 + 3 fi", 10, ["fire"], {}),
        ("10 \u2212 2 lightning", 8, ["electricity"], {}),
        ("10 pi at=right-hand", 10, ["pierce"], {"at": "right-hand"}),
        ("10 pi r le", 10, ["pierce"], {"at": "right-leg"}),
        ("10 pi leg right", 10, ["pierce"], {"at": "right-leg"}),
        ("10 pi to", 10, ["pierce"], {"at": "torso"}),
        ("a critical hit for 10 piercing damage to the head", 10, ["pierce"], {"crit": "yes", "at": "head"}),
        ("removal dl 15 arrow 5 pierce", 5, ["pierce"], {"embedded": "arrow", "removal-dl": "15"}),
    ],
)
def test_ways_to_say_it(ann, line, amount, types, options):
    assert preview(ann, line)["said"].startswith(f"{amount} {''.join(types)}")
    ann.send(SaidHit("ann", line))
    assert recorded(ann) == (amount, types, options)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("5 peirce", "Unknown word 'peirce'. Did you mean 'pierce'?"),
        ("5 cr", "'cr' could be crush or crit."),
        ("5 sl left", "'left' could be left shoulder, left arm"),
        ("5 slash fire", "both slash and fire"),
        ("5 head torso", "both head and torso"),
        ("5 # fire", "Unknown word '#'"),
        ("5 6", "two amounts, 5 and 6"),
        ("slash", "Type the damage too"),
        ("", "Type the damage too"),
        ("-5", "'-5' is not an amount"),
        ("2.5 fire", "'2.5' is not an amount"),
        ("1,000", "'1,000' is not an amount"),
        ("2d", "'2d' is not an amount"),
        ("2d6+", "'2d6+' is not an amount"),
        ("2d0", "'2d0' cannot be rolled"),
        ("60d6+60d6", "at most 100 dice"),
        ("1000001", "from 0 to 1,000,000"),
        ("5 arrow removal dl", "Removal DL needs a number"),
        ("5 removal dl 12", "needs an embedded object"),
        ("5 " + "fire " * 50, "at most 200 characters"),
    ],
)
def test_what_is_not_understood_is_named_and_nothing_is_recorded(ann, line, cause):
    before = records(ann)
    assert cause in preview(ann, line)["problem"]
    with pytest.raises(Refused) as refusal:
        ann.send(SaidHit("ann", line))
    assert cause in str(refusal.value)
    assert records(ann) == before


def test_each_meaning_of_an_unclear_word_is_offered(ann):
    offered = {each["label"]: each["line"] for each in preview(ann, "5 cr head")["suggestions"]}
    assert offered == {"Crush": "5 crush head", "Crit": "5 crit head"}


def test_an_arrow_is_unclear_where_missiles_lodge_by_themselves(ann):
    ann.play("rules bleed-stun preset=heroic")
    assert "embedded arrow or missile arrow" in preview(ann, "5 pierce arrow")["problem"]


def test_the_preview_says_what_follows_and_changes_nothing(ann):
    """Rulebook: two steps of slash are a point of bleeding and one of stun."""
    before, seen = records(ann), preview(ann, "10 slash")
    assert (list(seen["hp"]), list(seen["effects"])) == ([60, 50], ["Bleeding 1 a round", "1 stun"])
    assert records(ann) == before


@pytest.mark.parametrize("line", ["2d6+3 sl", "10 sl crit", "10 sl crit arm"])
def test_the_preview_takes_no_dice_and_foretells_nothing_that_they_decide(ann, line):
    ann.play("dice 1 2")
    seen = preview(ann, line)
    assert (seen["problem"], seen["hp"], list(seen["effects"])) == (None, None, [])
    assert list(ann.dice.waiting) == [1, 2]


def test_a_die_picks_the_arm(ann):
    said = "10 slash, critical, to the left or right arm (a die picks)"
    assert preview(ann, "10 sl crit arm")["said"] == said
    ann.play("dice 2")
    ann.send(SaidHit("ann", "10 sl crit arm"))
    assert recorded(ann) == (10, ["slash"], {"crit": "yes", "at": "right-arm"})


def test_a_clicked_part_counts_unless_the_line_names_one(ann):
    assert preview(ann, "5 fire", at="left-leg")["said"] == "5 fire, to the left leg"
    assert preview(ann, "5 fire head", at="left-leg")["said"] == "5 fire, to the head"


def test_dice_are_rolled_once_for_everyone_show_on_the_card_and_come_back_with_redo(table):
    for name in ("ann", "bo"):
        place(table, name, 60)
    table.play("dice 4 5 2")
    table.send(SaidHit("ann", "2d6 + 1d4 + 3 fire", others=("bo",)))
    assert "Takes 14 fire (2d6+1d4+3: 4, 5, 2)" in str([card["public"] for card in post_cards(table)])
    table.play("undo\nredo")
    assert (table.hp("ann"), table.hp("bo")) == (46, 46)


def test_dice_deal_no_less_than_nothing(ann):
    ann.play("dice 1")
    ann.send(SaidHit("ann", "d4-3"))
    assert ann.hp("Ann") == 60


def test_a_changed_amount_no_longer_shows_the_dice(ann):
    ann.play("dice 3")
    ann.send(SaidHit("ann", "1d4"))
    ann.send(requests.AmendHit(last_step(ann)["root"], "ann", 2))
    assert "1d4" not in str(chart(ann, "ann")["history"])


@pytest.mark.parametrize(
    ("rules", "line", "same_as"),
    [
        ("injury-bands", "12 stun", "12 sp"),
        ("injury-bands", "9 sl", "9 slash"),
        ("wound-levels", "total 3 12", "12 total=3"),
        ("wound-levels", "12 margin -2", "12 margin=-2"),
        ("wound-tables", "15 sl", "15 slash"),
        ("old-school", "9 fire", "9 fire"),
    ],
)
def test_every_rule_set_reads_it_as_the_command_language_does(table, rules, line, same_as):
    table.play(f"rules {rules}\n" + "".join(f"add {name}\n" for name in ("Ann", "Bo")))
    for hit in (SaidHit("ann", line), requests.Execute(f"hit Bo {same_as}")):
        table.dice.waiting.clear()
        table.play("dice" + " 1" * 20)
        table.send(hit)
    anns, bos = ({**table.show(name), "id": None, "name": None} for name in ("Ann", "Bo"))
    assert anns == bos
    assert last_step(table)["hits"]


@pytest.mark.parametrize("rules", ["bleed-stun", "bleed-stun preset=heroic", "injury-bands", "wound-tables"])
def test_every_suggestion_makes_a_line_that_says_more(table, rules):
    table.play(f"rules {rules}\nadd Ann hp=50")
    plain = preview(table, "3")
    for each in plain["suggestions"]:
        seen = preview(table, each["line"])
        assert seen["said"] not in ("", plain["said"]) or "needs a number" in seen["problem"], each
    assert plain["suggestions"]


def test_an_attack_is_named_with_with(ann):
    ann.play('carry "Giant Spider" lodges=arrow')
    assert preview(ann, "with gi sp 3")["said"].endswith("with Giant Spider")
    ann.send(SaidHit("ann", "with gi sp 3"))
    assert last_step(ann)["hits"][0]["riders"]["lodges"] == "arrow"


@pytest.mark.parametrize(("rules", "line"), [("bleed-stun", "12 slash crit"), ("wound-levels", "12 slash")])
def test_a_roll_keeps_its_first_type_and_only_the_words_that_the_rules_know(table, rules, line):
    table.play(f"rules {rules}")
    assert table.send(LineForRoll(12, ("sneak", "Slashing", "fire", "critical", "s"))).reply["line"] == line


def test_a_roll_hits_each_patient_once_unless_the_gm_insists_or_undoes_it(ann):
    ann.send(SaidHit("ann", "3", roll="r1"))
    assert preview(ann, "2", roll="r1")["repeat"] == "This roll has already hit Ann."
    with pytest.raises(Refused, match="already hit Ann"):
        ann.send(SaidHit("bo", "3", others=("ann",), roll="r1"))
    ann.send(SaidHit("bo", "3", roll="r1"))
    ann.play("undo")
    ann.send(SaidHit("bo", "3", roll="r1"))
    ann.send(SaidHit("ann", "3", roll="r1", again=True))
    assert (ann.hp("Ann"), ann.hp("Bo")) == (54, 57)


def test_a_roll_that_the_game_system_may_have_applied_is_questioned(table):
    ann = place(table, "ann", 30)
    ann.land(ann.damaging(4, fire=4))
    assert "just dealt 4" in preview(table, "4 fire", roll="r1")["repeat"]
    assert preview(table, "3 fire", roll="r1")["repeat"] is None
