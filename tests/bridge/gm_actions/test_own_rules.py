"""A campaign's own house rules. The rulebook's defaults are Constitution 10, Speed 4 and Medicine 0."""

import pytest

from suture_bridge.backups.folder import Backups
from suture_engine.house_rules.overlay import read_house_text
from suture_engine.model.errors import Refused
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import FileChanged
from suture_kernel.protocol import syncing
from suture_kernel.protocol.house_rules import CheckOwnRules, OwnRules, SetOwnRules

STATS = "[bleed-stun.house.default_stats]\n"


def share(table, text):
    table.kernel.take_rules(read_house_text(text, installed_rulesets()).overlay, table.dice)


def numbers(table):
    return tuple(table.show("Ann", "stats")[stat] for stat in ("con", "speed", "medicine"))


def edition(table):
    return table.send(OwnRules()).reply["edition"]


@pytest.fixture(autouse=True)
def ann(table):
    table.play("add Ann hp=40")


def test_an_edit_of_the_file_reaches_the_campaign_except_where_its_own_rules_speak(table):
    share(table, f"{STATS}con = 12\nspeed = 6")
    table.send(SetOwnRules(f"{STATS}con = 10\nspeed = 6 # the same as the file's, for now"))
    assert numbers(table) == (10, 6, 0)
    share(table, f"{STATS}con = 13\nspeed = 7\nmedicine = 2")
    assert numbers(table) == (10, 6, 2)
    assert edition(table)["text"].endswith("for now")
    table.send(SetOwnRules(""))
    assert numbers(table) == (13, 7, 2)


def test_they_can_put_a_presets_value_back_to_the_printed_one(table):
    """As printed, piercing bleeds 1 for each of its first two full 5 damage."""
    table.play("rules bleed-stun preset=heroic")
    reply = table.send(SetOwnRules("[Bleed_Stun.Limits]\nSTEP-PERCENT = 0")).reply
    assert [line[-4:] for line in reply["verdict"]["changes"]] == ["to 0"]
    table.play("hit Ann 5 pierce")
    assert table.show("Ann", "bleeding") == 1


def test_a_change_is_one_step_that_undo_takes_back_and_a_resend_does_not_repeat(table):
    for _ in range(2):
        table.send(SetOwnRules(f"{STATS}con = 17", ""), id="once")
    assert table.send(syncing.Outbox(())).reply["cards"] == []
    table.play("undo")
    assert (numbers(table), edition(table)["text"]) == ((10, 4, 0), "")
    table.play("redo")
    assert numbers(table) == (17, 4, 0)


def test_mistakes_are_named_and_nothing_is_saved(table):
    text = f"{STATS}con = 17\n[old-school.house]\nround_seconds = 0"
    for request in (CheckOwnRules(text), SetOwnRules(text)):
        (mistake,) = table.send(request).reply["verdict"]["mistakes"]
        assert mistake.startswith("old-school.house.round_seconds: ")
    assert (numbers(table), edition(table)["text"]) == ((10, 4, 0), "")


def test_an_edit_of_a_text_that_has_since_changed_is_refused(table):
    begun = edition(table)["version"]
    table.send(SetOwnRules(f"{STATS}con = 17", begun))
    with pytest.raises(FileChanged):
        table.send(SetOwnRules(f"{STATS}con = 3", begun))
    assert numbers(table) == (17, 4, 0)


def test_the_file_cannot_take_away_what_they_build_on(table):
    fever = "[bleed-stun.afflictions.swamp-fever]\n"
    share(table, f'{fever}severity = 5\nstages.1 = {{ name = "Chills" }}')
    table.send(SetOwnRules(f"{fever}severity = 9"))
    with pytest.raises(Refused, match=r"do not fit its own house rules.*swamp-fever.stages: Missing"):
        share(table, "")
    assert "Has Swamp Fever" in str(table.play("dice 1\nexpose Ann swamp-fever").replies)


async def test_they_stay_in_one_campaign_and_travel_with_its_backup(site, gm, screen):
    async def con(campaign):
        (shown,) = (await (await site.program(campaign)).execute("show Ann"))["results"]
        return shown["stats"]["con"]

    await (await site.program("crypt")).execute("add Ann")
    await gm.ask("set_own_rules_request", {"text": f"{STATS}con = 17"})
    assert (await con("tomb"), await con("crypt")) == (17, 10)
    backup = Backups(site.data).make("tomb")
    await gm.ask("set_own_rules_request", {"text": ""})
    (site.data / "house-rules.toml").write_text(f"{STATS}con = 12")
    await screen.ask("restore_request", {"file": backup.name})
    await screen.ask("take_file_rules_request", {"campaign": "tomb"})
    assert (await con("tomb"), await con("crypt")) == (17, 12)
    listed = (await screen.ask("status_request"))["campaigns"]
    assert {each["name"]: each["rules"]["has_own"] for each in listed} == {"tomb": True, "crypt": False}
