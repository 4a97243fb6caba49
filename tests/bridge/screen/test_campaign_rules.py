"""A campaign's own copy of the house rules, beside the daemon's file."""

import asyncio
import json

import pytest

from suture_bridge.backups.folder import Backups
from suture_bridge.house_rules import parse_house_rules, write_house_rules
from tests.command import run_suture

HOME = """
[bleed-stun.house.default_stats]
con = 17
[bleed-stun.afflictions.swamp-fever]
kind = "disease"
severity = 5
onset = "2d"
stages.1 = { name = "Chills", fatigue = 1 }
"""
ELSEWHERE = "[bleed-stun.house.default_stats]\ncon = 12\nspeed = 6\n"


def write(site, text):
    (site.data / "house-rules.toml").write_text(text)


async def numbers(site, campaign="tomb"):
    """The rulebook's defaults are Constitution 10, Speed 4 and Medicine 0."""
    (shown,) = (await (await site.program(campaign)).execute("show Ann"))["results"]
    return tuple(shown["stats"][stat] for stat in ("con", "speed", "medicine"))


async def on_screen(site):
    status = await (await site.screen()).ask("status_request")
    return next(each["rules"] for each in status["campaigns"] if each["name"] == "tomb")


@pytest.fixture
async def move(site, gm, tmp_path):
    write(site, HOME)
    await gm.execute("hit Ann 3")
    backup = Backups(site.data).make("tomb")

    async def to_another_computer(file, running=True):
        await site.stack.aclose()
        site.data = tmp_path / "elsewhere"
        site.data.mkdir()
        if file is not None:
            write(site, file)
        if running:
            await site.start()
        assert (await asyncio.to_thread(run_suture, "restore", backup, "--data", site.data)).returncode == 0
        if not running:
            await site.start()

    return to_another_computer


@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
@pytest.mark.parametrize("file", [None, HOME, ELSEWHERE, "[broken"], ids=["none", "same", "other", "broken"])
async def test_50_a_restored_campaign_has_the_same_numbers_and_undo_works(site, move, file, running):
    await move(file, running)
    assert await numbers(site) == (17, 4, 0)
    await site.start()
    gm = await site.program()
    assert ((await gm.execute("undo"))["status"], await gm.hp("Ann")) == ("ok", 14)
    assert await numbers(site) == (17, 4, 0)
    rules = await on_screen(site)
    assert "Adds bleed-stun.afflictions.swamp-fever" in rules["changes"]
    assert (rules["restored"] is not None) == (file in (None, ELSEWHERE))


async def test_50_an_edit_of_the_file_reaches_every_campaign_and_takes_nothing_else_from_one(site, move):
    await move(ELSEWHERE)
    write(site, f"{ELSEWHERE}medicine = 2\n")
    await (await site.program("crypt")).execute("add Ann")
    assert (await numbers(site), await numbers(site, "crypt")) == ((17, 4, 2), (12, 6, 2))

    await site.stack.aclose()
    write(site, ELSEWHERE.replace("12", "13"))
    await site.start()
    assert "Changes bleed-stun.house.default_stats.con from 10 to 13" in (await on_screen(site))["changes"]
    assert await numbers(site) == (13, 4, 0)

    gm = await site.program()
    (site.data / "house-rules.toml").unlink()
    assert (await gm.execute("expose Ann swamp-fever"))["status"] == "ok"
    assert ["came with its backup" in each["content"].get("text", "") for each in gm.others].count(True) == 1
    assert await numbers(site) == (10, 4, 0)


async def test_50_a_campaigns_rules_can_become_the_files(site, move):
    await move(None)
    write(site, (await on_screen(site))["restored"])
    assert (await (await site.program()).execute("undo"))["status"] == "ok"
    assert ((await on_screen(site))["restored"], await numbers(site)) == (None, (17, 4, 0))
    write(site, "")
    assert (await numbers(site), (await on_screen(site))["changes"]) == ((10, 4, 0), [])


async def test_50_a_campaign_can_be_given_the_files_rules_and_that_can_be_taken_back(site, move):
    await move(ELSEWHERE)
    screen = await site.screen()
    await screen.ask("take_file_rules_request", {"campaign": "tomb"})
    assert (await numbers(site), (await on_screen(site))["restored"]) == ((12, 6, 0), None)
    kept = (await screen.ask("status_request"))["backups"][0]
    await screen.ask("restore_request", {"file": kept["file"]})
    assert (kept["occasion"], await numbers(site)) == ("before-rules", (17, 4, 0))


async def test_50_an_edit_that_would_leave_a_campaigns_rules_broken_is_told_and_not_taken(site, move):
    await move(
        HOME.replace('stages.1 = { name = "Chills",', 'stages.1 = { name = "Sweats",')
        + 'stages.2 = { name = "Shakes" }\n'
    )
    gm = await site.program()
    write(site, (site.data / "house-rules.toml").read_text() + 'stages.3 = { name = "Worse" }\n')
    assert (await gm.hp("Ann"), await numbers(site)) == (11, (17, 4, 0))
    assert any("do not fit" in each["content"].get("text", "") for each in gm.others)


@pytest.mark.parametrize(
    "text",
    [
        HOME,
        '[bleed-stun.damage_types.frost]\neffects = ["S", "B"]',
        '[injury-bands.bands.injured]\nhealing = "1d4"',
        "[wound-tables.damage_types.thorn]\ndie = 1\nrows.1 = { name = 'É\\ \"#1\"' }",
    ],
)
def test_rules_that_are_written_out_read_back_the_same(text, tmp_path):
    overlay = parse_house_rules(text, tmp_path).overlay
    assert json.loads(parse_house_rules(write_house_rules(overlay), tmp_path).overlay) == json.loads(overlay)
