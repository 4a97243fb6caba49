"""Importing a table into a campaign's own house rules, and playing by it."""

import pytest
from attrs import evolve

from suture_engine.house_rules.importing import ForeignRow, ForeignTable
from suture_engine.model.errors import Refused
from suture_engine.rules.rolled_wounds import Trigger
from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.protocol.attacks import Cure
from suture_kernel.protocol.house_rules import ImportTable, OwnRules, PreviewTable, SetOwnRules
from suture_kernel.protocol.syncing import Outbox, Report

EYE = ForeignRow(1, 2, "", 'Lose an "Eye". It is\ngone\x7f \\ for good.', cured_by=("regenerate",))
BRUISE = ForeignRow(3, 6, "Bruise", permanent=False)
TABLE = ForeignTable("Blessures (légères)", " 1D6", (BRUISE, EYE), (Trigger.CRITICAL, Trigger.ZERO))


def text(table):
    return table.send(OwnRules()).reply["edition"]["text"]


def wounds(table, name="Ann"):
    shown = table.show(name)
    return [wound["name"] for wound in shown.get("rolled_wounds", shown["wounds"])]


@pytest.mark.parametrize("rules", ["bleed-stun preset=heroic", "wound-tables"])
def test_an_imported_table_wounds_until_its_remedy_is_cast(table, rules):
    table.play(f"rules {rules}\nadd Ann hp=40")
    table.send(ImportTable(TABLE))
    table.play("dice 2\nhit Ann 1 crit\nrest 30d")
    table.send(Cure(("ann",), ("lesser-restoration",)))
    assert wounds(table) == ['Lose an "Eye"']
    table.send(Cure(("ann",), ("regenerate",)))
    assert wounds(table) == []
    table.play("undo")
    assert wounds(table) == ['Lose an "Eye"']


def test_a_sheets_number_of_wounds_counts_those_from_an_imported_table(table):
    table.send(ImportTable(TABLE))
    table.send(Report(readings=(ActorSnapshot("ann", "Ann", True, False, 40, 40, sheet={"gauges": 1}),)))
    # 5 damage is one step, so the critical leaves a wound of its own besides the table's.
    table.play("dice 2\nhit Ann 5 crit at=torso")
    (delivery,) = table.send(Outbox(("ann",))).reply["deliveries"]
    assert (delivery["amounts"]["wounded"], delivery["gauges"]["wounds"]) == (2, 2)


def test_importing_again_replaces_it_and_keeps_the_rest(table):
    table.send(SetOwnRules("# Before"))
    assert not table.send(PreviewTable(TABLE)).reply["replaces"]
    table.send(ImportTable(TABLE))
    table.send(SetOwnRules(text(table).replace("\n", "\r\n") + "# After"))
    assert table.send(PreviewTable(TABLE)).reply["replaces"]
    table.send(ImportTable(evolve(TABLE, formula="", rows=(EYE,))))
    found = [word in text(table) for word in ("# Before", "# After", "die = 2", "Bruise")]
    assert found == [True, True, True, False]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"formula": "2d6"}, "one die .* formula is '2d6'"),
        ({"formula": "1d6+@mod"}, "one die"),
        ({"formula": "1d8"}, "No result covers 7-8 on the d8"),
        ({"formula": "1d4"}, "'Bruise' has the range 3-6, and a d4 shows 1-4"),
        ({"rows": (evolve(EYE, last=4), BRUISE)}, "and 'Bruise' overlap on 3-4"),
        ({"rows": (EYE, ForeignRow(3, 6))}, "3-6 has neither a name nor"),
        ({"rows": (EYE, evolve(BRUISE, description="x" * 2001))}, "over 2,000 characters"),
        ({"rows": ()}, "this has 0"),
        ({"name": "Mine"}, "already have a table called mine"),
    ],
)
def test_a_table_that_will_not_do_is_refused_with_the_cause(table, changes, cause):
    mine = '[bleed-stun.wound_tables.mine]\ndie = 1\nrows.1.name = "Ouch"'
    table.send(SetOwnRules(mine))
    with pytest.raises(Refused, match=cause):
        table.send(ImportTable(evolve(TABLE, **changes)))
    assert text(table) == mine


def test_a_rule_set_without_wound_tables_says_which_have_them(table):
    table.play("rules old-school")
    with pytest.raises(Refused, match="choose Bleeding and Stun or Wound Tables"):
        table.send(PreviewTable(TABLE))


def test_a_stage_with_dice_is_stored_and_read_back(table):
    stage = 'stages.1 = { name = "Burning", damage = "1d8", conditions = ["blinded"] }'
    table.send(SetOwnRules(f'[bleed-stun.afflictions.spit]\nseverity = 5\nonset = "1m"\n{stage}'))
    table.play("add Ann hp=40\ndice 20\nexpose Ann spit\ndice 7\nwait 1m")
    table.play("undo")
    table.play("redo")
    assert table.show("Ann", "hp", "statuses") == (33, ["sick", "blinded"])
