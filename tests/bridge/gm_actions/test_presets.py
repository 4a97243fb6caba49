"""Choosing a preset, starting on one, and previewing them."""

import pytest
from attrs import evolve

from suture_engine.house_rules.overlay import read_house_text, with_house_rules
from suture_engine.house_rules.presets import with_preset
from suture_engine.model.records import HostRules
from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol import lookups, requests, syncing
from suture_kernel.protocol.house_rules import SetOwnRules
from suture_kernel.storage.entries import Preferences
from suture_kernel.views.previews import Previewed
from tests.bridge.chat import Chat
from tests.bridge.durable.saved import FORMAT_1, open_saved
from tests.bridge.foundry import place
from tests.command import run_suture

FIREBALL = "A fireball (28 fire)"
PRESETS = [(rules, each) for rules in installed_rulesets().values() for each in rules.presets]


def overview(table):
    return table.send(requests.Overview()).reply["overview"]


def pair(table, system):
    table.send(syncing.Configure(HostRules(True, True), Preferences(), system=system))


def house(text):
    return read_house_text(text, installed_rulesets()).overlay


@pytest.mark.parametrize(("rules", "preset"), PRESETS, ids=lambda each: each.id)
def test_every_preset_passes_as_house_rules_that_give_the_same_tables(rules, preset):
    shown = run_suture("rules", "show", rules.id, "--preset", preset.id).stdout
    from_file = with_house_rules(rules, house(shown))
    assert from_file.tables == with_preset(rules, preset.id).tables != rules.tables


def test_a_change_of_preset_keeps_injuries_and_stats_and_one_undo_takes_it_back(table):
    table.play("add Ann hp=44 medicine=3\nhit Ann 10 pierce")
    table.play("rules bleed-stun preset=Heroic")
    assert table.show("Ann", "hp", "bleeding") == (34, 2)
    assert (table.show("Ann", "stats")["medicine"], overview(table)["preset"]) == (3, "heroic")
    table.play("undo")
    assert overview(table)["preset"] == "as-printed"
    table.play("redo\nrules bleed-stun")
    assert (overview(table)["preset"], table.show("Ann", "bleeding")) == ("as-printed", 2)


def test_a_preset_comes_with_a_new_rule_set_and_does_not_outlast_it(table):
    table.play("rules old-school\nrules bleed-stun preset=gritty")
    assert overview(table)["preset"] == "gritty"
    table.play("rules old-school")
    assert overview(table)["preset"] == "as-printed"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rules bleed-stun preset=heroik", "Did you mean 'heroic'"),
        ("rules bleed-stun presets=heroic", "presets"),
        ("rules old-school preset=heroic", "Unknown old-school preset 'heroic'. Choose from: as-printed"),
    ],
)
def test_a_mistake_is_named(table, line, cause):
    assert cause in table.refused(line)


@pytest.mark.parametrize(
    ("system", "preset"), [("dnd5e", "heroic"), ("pf2e", "heroic"), ("swade", "as-printed")]
)
def test_a_new_campaign_starts_on_its_systems_preset_which_no_undo_reaches(table, system, preset):
    pair(table, system)
    assert "nothing to undo" in table.refused("undo")
    assert overview(table)["preset"] == preset


def test_a_campaign_that_has_been_played_stays_as_it_is(table):
    table.play("add Ann")
    pair(table, "dnd5e")
    assert overview(table)["preset"] == "as-printed"


def test_a_new_campaign_beside_a_file_of_house_rules_starts_on_its_preset_too(table):
    table.kernel.take_rules(house("[bleed-stun.wounds]\ndays_per_mark = 3"), table.dice)
    pair(table, "dnd5e")
    assert overview(table)["preset"] == "heroic"


def test_a_campaign_of_format_1_stays_as_printed(tmp_path):
    with open_saved(FORMAT_1 / "bleed-stun.sqlite", tmp_path) as table:
        pair(table, "dnd5e")
        assert overview(table)["preset"] == "as-printed"


def test_the_preset_lies_over_the_tables_the_file_over_that_and_the_campaigns_own_on_top(table):
    """10 piercing is two steps of 5, and bleeds 1 for each step."""

    def bleeding():
        table.play("hit Ann 10 pierce")
        rate = table.show("Ann", "bleeding")
        table.play("undo")
        return rate

    share = "[bleed-stun.limits]\nstep_percent = {}".format
    table.play("add Ann hp=100")
    assert bleeding() == 2
    table.play("rules bleed-stun preset=heroic")
    assert bleeding() == 0
    table.kernel.take_rules(house(share(10)), table.dice)
    assert bleeding() == 1
    verdict = table.send(SetOwnRules(f"{share(0)}\nmost_stun = 2")).reply["verdict"]
    assert bleeding() == 2
    assert [line[-12:] for line in verdict["changes"]] == ["from 10 to 0"]


@pytest.mark.parametrize("preset", ["heroic", "gritty"])
def test_a_foe_whom_a_blow_drops_gets_no_card_and_no_status_but_the_party_does(seeded, preset):
    pair(seeded, "pf2e")
    seeded.play(f"rules bleed-stun preset={preset}")
    chat = Chat(seeded)
    before = chat.read()
    goblin, ogre = place(seeded, "goblin", 7, party=False), place(seeded, "ogre", 59, party=False)
    write, hp, temp = goblin.damaging(30, piercing=30, critical=True)
    goblin.land((evolve(write, missile="arrow"), hp, temp))
    ogre.land(ogre.typing(0))
    assert (chat.read(), seeded.statuses("Goblin"), seeded.show("Goblin", "embedded")) == (before, set(), [])
    assert (goblin.settle(), ogre.settle()) == ((0, 0), (0, 0))

    ann, guide = place(seeded, "ann", 7), place(seeded, "guide", 7, party=False)
    seeded.play("set Guide pinned")
    for each in (ann, guide):
        each.land(each.damaging(10, piercing=10))
    assert [seeded.show(name, "bleeding") for name in ("Ann", "Guide")] == [2, 2]


def test_a_step_and_help_name_the_preset_apart_from_the_gms_house_rules(table):
    (step,) = table.play("rules bleed-stun preset=heroic\nadd Ann\nhit Ann 1 fire").replies[-1]["steps"]
    assert (step["story"]["preset"], step["story"]["house_rules"]) == ("Heroic", False)
    longer = house("[bleed-stun.limits]\nmost_stun = 3")
    (stunned,) = table.send(lookups.Help("stunned"), house_rules=longer).reply["articles"]
    assert stunned["text"].endswith("No blow raises stun above 3.")
    assert stunned["facts"] == [["Heroic (Suture's own preset)", "Changes limits.most_stun from false to 2"]]
    assert stunned["house_rules"] == ["Changes limits.most_stun from 2 to 3"]
    (about,) = table.send(lookups.Help("heroic")).reply["articles"]
    assert ["wounds.days_per_mark", "from 10 to 2"] in about["facts"]


def test_a_preview_follows_house_rules_and_a_members_stats_and_changes_nothing(table):
    table.play("add Ann hp=3/44 no-stun")
    party = (Previewed("ann", "Ann", 44), Previewed("new", "Bob", 60), Previewed("frail", "Cy", 20))
    outcome = table.send(lookups.Previews(party), house_rules=house("[bleed-stun.limits]\nmost_stun = 1"))
    rows = outcome.reply["previews"][FIREBALL]
    assert [set(row["outcomes"].values()) for row in rows] == [{""}, {"Loses 1 action"}, {"Drops"}]
    assert (outcome.broadcast, table.hp("Ann")) == (None, 3)


def test_a_preview_takes_the_first_twelve_of_a_crowd(table):
    crowd = tuple(Previewed(str(n), str(n), 30) for n in range(500))
    assert len(table.send(lookups.Previews(crowd)).reply["previews"][FIREBALL]) == 12
