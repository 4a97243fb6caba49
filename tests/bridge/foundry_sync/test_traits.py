"""Flags that follow from what a sheet says, and the GM's exceptions to them."""

from contextlib import closing

import pytest

from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.protocol import house_rules, lookups, requests, syncing
from suture_kernel.views.exceptions import Creature
from tests.bridge.foundry import player_chart
from tests.playing import Table

SKELETON = "type:undead is:medium is:immune-to-poison"
SHIP = "type:vehicle is:gargantuan is:object"


@pytest.fixture
def table():
    with closing(Table(seed=1)) as table:
        yield table


def place(table, name, traits, party=False, kind=None):
    sheet = dict.fromkeys(traits.split(), 1)
    snapshot = ActorSnapshot(name, name, party, False, 40, 40, kind=kind, sheet=sheet)
    table.send(syncing.Report(readings=(snapshot,)))


def set_own_rules(table, text):
    version = table.send(house_rules.OwnRules()).reply["edition"]["version"]
    assert table.send(house_rules.SetOwnRules(text, version)).reply["verdict"]["mistakes"] == []


def nature(table, name):
    return [each["text"] for each in table.send(requests.Chart(name)).reply["chart"]["nature"]]


def flags(table, name):
    return {stat for stat in table.show(name, "stats") if stat.startswith(("no-", "not-", "huge"))}


@pytest.mark.parametrize(
    ("rules", "skeleton", "ship"),
    [
        ("bleed-stun", "no-bleed no-poison no-disease", "no-bleed no-stun no-wounds no-poison no-disease"),
        ("injury-bands", "no-bleed", "no-bleed no-stun"),
        ("old-school", "no-bleed", "no-bleed no-stun"),
        ("wound-levels", "no-poison no-disease", "no-poison no-disease"),
        ("wound-tables", "no-bleed no-poison", "huge no-bleed no-stun no-wounds no-poison"),
    ],
)
def test_every_rule_set_reads_the_flags_that_it_has(table, rules, skeleton, ship):
    table.play(f"rules {rules}")
    for name, traits in {"Bones": SKELETON, "Ship": SHIP, "Ogre": "type:giant is:large"}.items():
        place(table, name, traits)
    assert flags(table, "Bones") == set(skeleton.split())
    assert flags(table, "Ship") == {"not-a-creature", *ship.split()}
    assert flags(table, "Ogre") == set()


def test_the_card_and_the_chart_give_the_reason(table):
    place(table, "Golem", "type:construct")
    place(table, "Ship", SHIP)
    assert "Cannot bleed: construct" in [each["text"] for each in table.play("hit Golem 10 pierce").lines]
    assert table.show("Golem", "hp", "bleeding") == (30, 0)
    assert nature(table, "Golem") == ["Cannot bleed: construct", "Immune to disease: construct"]
    assert "Not a creature: vehicle" in nature(table, "Ship")


def test_stun_does_not_floor_what_is_immune_to_being_prone(table):
    place(table, "Ghost", "type:undead is:immune-to-prone")
    place(table, "Ghoul", "type:undead")
    assert "Cannot be prone: immune" in table.play("hit Ghost 30 blunt\nhit Ghoul 30 blunt").texts
    assert ("prone" in table.statuses("Ghost"), "prone" in table.statuses("Ghoul")) == (False, True)


def test_a_wound_imposes_only_the_conditions_that_the_creature_can_have(table):
    table.play("rules wound-tables")
    set_own_rules(table, '[wound-tables.damage_types.blunt.rows.1]\nconditions = ["blinded", "deafened"]')
    place(table, "Bat", "type:beast is:immune-to-blinded")
    table.play("do Bat add-wound type=blunt row=1")
    assert table.statuses("Bat") & {"blinded", "deafened"} == {"deafened"}


GAZE = """
[bleed-stun.wound_tables.gaze]
die = 1
rows.1 = { name = "Reeling", conditions = ["stunned", "blinded", "deafened"] }

[bleed-stun.afflictions.rigor]
kind = "disease"
severity = 99
onset = "1m"
stages.1 = { name = "Rigid", conditions = ["paralysed", "poisoned", "deafened"] }

[wound-levels.afflictions.web]
name = "Web"
group = "hazard"
immediate = true
conditions = ["paralysed", "stunned", "deafened"]
"""


def test_a_rolled_wound_heeds_immunities_and_the_gms_exceptions(table):
    set_own_rules(table, GAZE)
    place(table, "Ooze", "type:ooze is:immune-to-stun is:immune-to-blinded")
    told = table.play("do Ooze roll-wound table=gaze row=1").texts
    assert told == [
        "Wounded: Reeling. Deafened",
        "Cannot be stunned: immune to stun",
        "Cannot be blinded: immune",
    ]
    assert (table.statuses("Ooze"), table.show("Ooze", "actions")) == ({"wounded", "deafened"}, 2)
    table.play("set Ooze no-stun=no")
    assert table.show("Ooze", "actions") == 0


def test_a_sickness_imposes_only_the_conditions_that_the_creature_can_have(table):
    set_own_rules(table, GAZE)
    place(table, "Ann", "type:humanoid is:immune-to-paralysed is:immune-to-poison")
    assert "Cannot be paralysed: immune" in table.play("expose Ann rigor\nwait 1m").texts
    assert (table.statuses("Ann"), table.show("Ann", "actions", "speed")) == ({"sick", "deafened"}, (2, 4))


def test_so_does_a_hazard(table):
    table.play("rules wound-levels")
    set_own_rules(table, GAZE)
    place(table, "Ann", "type:humanoid is:immune-to-paralysed is:immune-to-stun")
    table.play("expose Ann web")
    assert table.statuses("Ann") & {"paralysed", "stunned", "deafened"} == {"deafened"}


def test_stonecap_does_not_paralyse_whoever_is_immune_to_that(table):
    place(table, "Ann", "type:humanoid is:immune-to-paralysed")
    place(table, "Bob", "type:humanoid")
    for name in ("Ann", "Bob"):
        table.play(f"do {name} add-affliction affliction=stonecap-toxin stage=3\ndo {name} add-bleed rate=1")
    assert [table.show(name, "speed") for name in ("Ann", "Bob")] == [4, 0]
    assert "paralysed" in table.refused("treat Ann stop-bleeding by=Bob")
    table.play("treat Bob stop-bleeding by=Ann total=20")
    assert table.show("Bob", "bleeding") == 0


def test_a_type_can_be_typed_as_a_kind(table):
    place(table, "Count", "type:undead")
    table.play("kind UNDEAD no-bleed=no")
    assert "no-bleed" not in flags(table, "Count")
    assert "cannot be in the party" in table.refused("kind undead pinned")


def test_a_players_plant_bleeds_and_a_monster_plant_does_not(table):
    place(table, "Leshy", "type:plant is:character")
    place(table, "Shrub", "type:plant")
    assert (flags(table, "Leshy"), flags(table, "Shrub")) == (set(), {"no-bleed"})


def test_the_players_ship_is_not_in_the_party_unless_it_is_pinned(table):
    def party():
        return [each["name"] for each in table.send(requests.Overview()).reply["overview"]["party"]]

    place(table, "Ship", SHIP, party=True)
    assert party() == []
    table.play("set Ship pinned")
    assert party() == ["Ship"]


def test_a_creature_outranks_its_kind_its_kind_its_type_and_that_the_sheet(table):
    place(table, "Count", "type:undead", kind="vampire")
    for request, bleeds in [
        (requests.SetKind("type:undead", "Undead", {"no-bleed": 0}), True),
        (requests.SetKind("vampire", "Vampire", {"no-bleed": 1}), False),
        (requests.SetStats("Count", {"no-bleed": 0}), True),
    ]:
        table.send(request)
        assert ("no-bleed" not in flags(table, "Count")) == bleeds
    assert "Overruled: cannot bleed" in nature(table, "Count")
    assert [each["text"] for each in player_chart(table, "Count")["nature"]] == ["Immune to disease: undead"]


def test_another_player_does_not_read_what_they_are(table):
    place(table, "Count", "type:undead")
    place(table, "Ann", "type:humanoid", party=True)
    assert player_chart(table, "Count", "Ann")["nature"] == []


def test_undoing_a_ruling_on_a_type_plays_its_hits_again(table):
    place(table, "Bones", SKELETON)
    table.send(requests.SetKind("type:undead", "Undead", {"no-bleed": 0}))
    root = table.kernel.last_entry()
    table.play("hit Bones 10 pierce")
    assert table.show("Bones", "bleeding") == 2
    table.send(requests.Undo(root))
    assert table.show("Bones", "bleeding") == 0


def test_a_hit_on_another_of_the_same_type_does_not_block_redo(table):
    place(table, "Ann", "type:humanoid")
    place(table, "Bob", "type:humanoid")
    table.play("hit Ann 3")
    root = table.kernel.last_entry()
    table.play("undo\nhit Bob 2")
    table.send(requests.Redo(root))
    assert table.hp("Ann") == 37


def test_the_grid_needs_no_patients(table):
    table.send(requests.SetKind("type:undead", "Undead", {"no-disease": 0}))
    table.send(requests.SetKind("bones", "Bones", {"no-poison": 0}))
    asked = lookups.Exceptions((Creature("bones", True, tuple(SKELETON.split())),))
    assert table.send(asked).reply["grid"]["rows"]["bones"] == {
        "no-bleed": {"given": True, "why": "undead", "ruled": None},
        "no-poison": {"given": True, "why": "immune to poison", "ruled": False},
        "no-disease": {"given": False, "why": "every undead", "ruled": None},
    }


def test_house_rules_change_the_grounds_as_people_type_them(table):
    place(table, "Bones", SKELETON)
    place(table, "Count", "type:undead")
    text = '[bleed-stun.house.sheet_flags]\nno_bleed = [" Undead AND immune to  Poison"]'
    set_own_rules(table, text)
    assert ("no-bleed" in flags(table, "Bones"), "no-bleed" in flags(table, "Count")) == (True, False)
    verdict = table.send(house_rules.CheckOwnRules(text.replace("no_bleed", "no_bled"))).reply["verdict"]
    assert "Did you mean 'no-bleed'" in verdict["mistakes"][0]
