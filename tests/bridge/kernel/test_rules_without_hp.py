"""A rule set that counts gashes and has no HP: each gash adds one fatigue a round."""

import pytest
from attrs import evolve, frozen

from suture_bridge.clients.outputs import reply_lines
from suture_engine.model.chart import Chart, Status, Vitality
from suture_engine.model.events import Reason
from suture_engine.model.vocabulary import Stat, Vocabulary
from suture_engine.rules.contract import RuleSet
from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.codec import Codec
from tests.bridge.foundry import place, post_cards, turn
from tests.bridge.journal import chart, kinds, table_on


@frozen
class Body:
    gashes: int = 0
    fatigue: int = 0
    seconds: int = 0


def hit(body, blow, context):
    context.tell("gash", "Gashed", Reason("Gashes"))
    return evolve(body, gashes=body.gashes + blow.amount // context.stats["toughness"])


def tire(body):
    return evolve(body, fatigue=body.fatigue + body.gashes, seconds=0)


def pass_time(body, seconds, _):
    return tire(body) if body.seconds + seconds == 10 else evolve(body, seconds=body.seconds + seconds)


GASHES = RuleSet(
    id="gashes",
    title="Gashes",
    summary="Counts marks.",
    drain=lambda view: None,
    is_fit=lambda view: True,
    hindrance=lambda view: None,
    state_type=Body,
    tables=None,
    make_vocabulary=lambda *_: Vocabulary(
        round_seconds=10, stats=(Stat("toughness", "Toughness", 3),), damage_types=()
    ),
    hit_points=None,
    admit=lambda *_: Body(),
    reassess=lambda body, _: body,
    hit=hit,
    heal=lambda body, *_: evolve(body, gashes=0),
    treatments={},
    actions={},
    start_turn=lambda body, _: tire(body),
    end_turn=lambda body, _: body,
    until_due=lambda view: 10 - view.state.seconds if view.state.gashes else None,
    pass_time=pass_time,
    vitality=lambda body: Vitality.DOWN if body.fatigue >= 10 else Vitality.UP,
    statuses=lambda view: (Status("gashed", "Gashed", "bleeding"),) if view.state.gashes else (),
    chart=lambda view, _: Chart(()),
    facts=lambda view, _: {"gashes": view.state.gashes, "fatigue": view.state.fatigue},
)


@pytest.fixture
def table():
    with table_on(codec=Codec({**installed_rulesets(), "gashes": GASHES})) as table:
        table.play("rules gashes")
        yield table


def test_hits_turns_rewinds_and_skips_need_no_hp(table):
    table.play("add Ann\nhit Ann 6\ncombat Ann\nnext\nback\nend")
    assert table.show("Ann", "gashes", "fatigue") == (2, 2)
    assert "skip-stopped" in table.play("wait 1h").kinds
    (reply,) = table.play("show Ann").replies
    assert "hp" not in reply["results"][0]
    assert list(reply_lines(reply, why=True))[:2] == ["Ann: Gashed", "  Defaults  toughness=3"]


def test_the_sheets_bar_is_neither_read_nor_written(table):
    ann = place(table, "ann", 20)
    ann.land(ann.typing(5))
    table.send(requests.Hit("ann", 3))
    turn(table, 1, "ann", "ann")
    delivery = ann.delivery()
    assert (delivery["delta"], [status["id"] for status in delivery["statuses"]]) == (0, ["gashed"])
    assert (chart(table, "ann")["health"], table.show("Ann", "gashes", "fatigue")) == (None, (1, 1))
    assert [kinds(card["public"]) for card in post_cards(table) if card["public"]] == [["gash"]]


@pytest.mark.parametrize("code", ["add Ann hp=5", "add Ann\nset Ann hp=5"])
def test_giving_hp_is_refused(table, code):
    assert table.refused(code) == "Gashes has no HP."


@pytest.mark.parametrize("line", ["rules bleed-stun", "undo"])
@pytest.mark.parametrize("gone", [(), ("ann",)])
def test_under_rules_with_hp_again_a_sheet_is_read_before_it_is_written(table, line, gone):
    ann = place(table, "ann", 20)
    ann.land(ann.typing(7))
    table.send(syncing.Report(gone=gone))
    table.play(line)
    assert [each["delta"] for each in table.send(syncing.Outbox(("ann",))).reply["deliveries"]] in ([], [0])
    assert ann.settle() == (7, 7)
    assert table.show("Ann", "max_hp", "statuses") == (20, [])


def test_undoing_two_changes_of_rules_never_writes_an_old_hp_back(table):
    table.play("undo")
    ann = place(table, "ann", 20)
    table.play("rules gashes")
    ann.land(ann.typing(7))
    table.play("rules bleed-stun")
    ann.report()
    table.send(requests.Execute("undo\nundo"))
    assert ann.delivery()["delta"] == 0
    assert ann.settle() == (7, 7)


WITH_HP = [each.id for each in installed_rulesets().values() if each.hit_points]


@pytest.mark.parametrize("rules", WITH_HP)
def test_48_hp_outlast_any_number_of_rule_sets_without_them(table, rules):
    table.play("rules bleed-stun\nadd Ogre hp=29/59\nrules wound-levels\nhit Ogre 3\nrules gashes")
    table.play(f"rules {rules}")
    assert table.show("Ogre", "hp", "max_hp") == (29, 59)
    table.play("set Ogre hp=40\nrules wound-levels\nrules bleed-stun")
    assert table.show("Ogre", "hp", "max_hp") == (40, 59)


@pytest.mark.parametrize("rules", WITH_HP)
@pytest.mark.parametrize("hp", [15, 0, -4, -50])
def test_48_a_sheet_that_was_healed_meanwhile_outranks_the_hp_that_were_kept(table, rules, hp):
    table.play("rules bleed-stun")
    ann = place(table, "ann", 20)
    table.play(f"set Ann hp={hp}")
    ann.settle()
    table.play("rules wound-levels")
    ann.land(ann.typing(20))
    table.play(f"rules {rules}")
    bob = place(table, "bob", 20)
    assert ann.settle() == bob.settle() == (20, 20)
    assert table.show("Ann", "max_hp", "statuses") == table.show("Bob", "max_hp", "statuses")
