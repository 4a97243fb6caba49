"""Nothing is lost by a click, a move to another computer or a GM who leaves, and everyone is told why."""

import asyncio
import os
import signal

import pytest
from playwright.async_api import expect

from tests.browser.daemon import Daemon
from tests.browser.game import SCREENSHOTS, eventually, link_state
from tests.browser.screen import card, go, press, rules_text

LONGER_THAN_A_BLINK = 7


@pytest.fixture
async def other_daemon(tmp_path, fresh_screen):
    other = Daemon(tmp_path / "other")
    await other.start()
    yield other
    await other.kill()


async def warnings(client):
    return [str(each) for each in await client.notifications()]


async def told_once(client, text, patience=20):
    async def matches():
        return [text in each for each in await warnings(client)]

    await eventually(matches, [True], patience)


async def players_palette(pat, token):
    await (await pat.open_hud(token)).locator(".suture-hud-button").click()
    return pat.page.locator("#suture-palette")


async def test_48_hp_survive_rules_without_hp_on_the_practice_table(open_screen):
    page = await open_screen("Practice table")
    patients, chart = card(page, "Patients"), card(page, "Chart")
    await patients.get_by_label("Name").fill("Ogre")
    await patients.get_by_label("HP", exact=True).fill("59")
    await press(patients, "Add")
    await chart.get_by_label("Damage", exact=True).press_sequentially("30 crush\n")
    await expect(patients).to_contain_text("29 / 59")
    await page.get_by_text("Rules: ").click()
    await page.locator("[name=ruleset][value=wound-levels]").check()
    await press(page, "Change the rules")
    await expect(patients).not_to_contain_text("29 / 59")
    await page.locator("[name=ruleset][value=bleed-stun]").check()
    await expect(patients).to_contain_text("29 / 59")


async def test_49_a_second_gm_is_told_to_wait_and_an_empty_campaign_asks_first_and_can_be_taken_back(
    game, other_daemon
):
    first, second = game.gm, await game.world.join("Co-GM", gm=True)
    original, vincent = game.campaign, await game.hero("Vincent", 30)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    await first.close()
    game.gm = second
    await told_once(second, "Gamemaster was running Suture and has left")
    window = await game.setup_window()
    await expect(window).to_contain_text("Wait for them to return, or pair this browser with their daemon")

    await game.pair(second, other_daemon)
    await expect(window).to_contain_text("paired with now does not have the campaign")
    await press(window, "Start an empty campaign")
    await expect(window.get_by_role("button", name="Cancel")).to_be_focused()
    await game.photograph("empty-campaign-asks")
    await press(window, "Cancel")
    assert await second.run("() => game.settings.get('suture', 'campaign')") == original
    assert list((other_daemon.data / "campaigns").iterdir()) == []

    await press(window, "Start an empty campaign")
    await press(window, "Yes, start with no injuries")
    home, game.daemon = game.daemon, other_daemon
    await game.connected()
    await press(window, "Done")
    await game.turns(2)
    await game.hit(vincent, 3, "fire")
    assert (await second.hp(vincent), len(await warnings(second))) == (17, 1)

    # The first GM returns, and takes it back without a code.
    await second.close()
    game.gm = first = await game.world.join("Gamemaster", gm=True)
    game.daemon = home
    window = await game.setup_window()
    await expect(window).to_contain_text("Co-GM has changed this world's campaign")
    await press(window, "Go back to it")
    await game.photograph("going-back")
    await press(window, "Yes, go back")
    await game.connected()
    await press(window, "Done")
    shown = await game.show(vincent)
    assert (game.campaign, shown["hp"], shown["bleeding"], await first.hp(vincent)) == (original, 17, 2, 17)
    await first.reload()
    await game.connected()
    await game.turns()
    assert (await first.hp(vincent), await first.statuses(vincent) != set()) == (15, True)


async def test_49_a_copy_takes_the_campaign_only_once_asked_and_the_original_can_have_it_back(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    world, own_id = game.world.snapshot(), await gm.run("() => game.world.id")
    for world_id in ("a-copy", own_id):
        await game.world.restore(world, world_id=world_id)
        window = await game.setup_window()
        await press(window, "Carry the campaign on in this world")
        await expect(window.get_by_role("alertdialog")).to_contain_text("Any other world that plays it")
        assert await link_state(gm) == "mismatch"
        await press(window, "Yes, use it here")
        await game.connected()
        assert ((await game.show(vincent))["bleeding"], await gm.hp(vincent)) == (1, 25)


async def test_49_each_gm_hears_once_of_an_outage_and_players_are_told_its_cause(game):
    first, second = game.gm, await game.world.join("Co-GM", gm=True)
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 30)
    palette = await players_palette(pat, vincent)
    await expect(palette).to_contain_text("30 / 30")

    await game.daemon.kill()
    await expect(palette).to_contain_text("Gamemaster is online, but their Suture daemon is not answering")
    await told_once(first, "daemon is not answering")
    await told_once(second, "Gamemaster is online, but their Suture daemon is not answering")
    await game.photograph("player-daemon-away", pat.page)
    await asyncio.sleep(LONGER_THAN_A_BLINK)
    assert [len(await warnings(each)) for each in (first, second, pat)] == [1, 1, 0]

    await game.daemon.start()
    await game.connected()
    await expect(palette).not_to_contain_text("not answering")
    await first.close()
    await expect(palette).to_contain_text("Co-GM is online, but their browser is not paired")

    async def latest():
        return ["has left" in each for each in await warnings(second)]

    await eventually(latest, [False, True])
    await second.close()
    await expect(palette).to_contain_text("needs a GM to be online, and none is")


async def test_49_a_blink_or_a_hand_over_is_told_to_nobody(game, open_screen):
    first, second = game.gm, await game.world.join("Gamemaster", gm=True)
    await game.connected(second)
    await first.close()
    game.gm = second
    page = await open_screen("Backups")
    await press(page, "Back up now")
    await press(page, "Restore")
    await press(page, "Restore this backup")
    await expect(page.get_by_text("Kept before a restore")).to_be_visible()
    await asyncio.sleep(LONGER_THAN_A_BLINK)
    assert (await link_state(second), await warnings(second)) == ("connected", [])


async def test_49_a_daemon_that_hangs_with_its_socket_open_is_an_outage_too(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    os.kill(game.daemon.pid, signal.SIGSTOP)
    await gm.next_turn()
    await told_once(gm, "daemon is not answering", patience=40)
    os.kill(game.daemon.pid, signal.SIGCONT)
    await game.connected()
    assert await gm.hp(vincent) == 18


async def test_50_a_backup_with_house_rules_is_whole_on_another_computer(
    open_screen, daemon, other_daemon, tmp_path
):
    await daemon.request("tomb", "execute_request", code="add Ann hp=14")
    page = await open_screen("House rules")
    await (await rules_text(page)).fill("[bleed-stun.house.default_stats]\ncon = 17\n")
    await press(page, "Apply")
    await expect(page.get_by_role("group", name="tomb")).to_contain_text("with the file's house rules")
    await daemon.request("tomb", "execute_request", code="hit Ann 3")
    await go(page, "Backups")
    await press(page, "Back up now")
    async with page.expect_download() as download:
        await press(page, "Download")
    await (await download.value).save_as(tmp_path / "tomb.sqlite")

    async def ann():
        (shown,) = (await other_daemon.request("tomb", "execute_request", code="show Ann"))["results"]
        return shown["hp"], shown["stats"]["con"]

    page = await open_screen("Backups", address=other_daemon.screen_url)
    await page.get_by_label("Restore from a file").set_input_files(tmp_path / "tomb.sqlite")
    await press(page, "Restore this backup")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await go(page, "Party and journal")
    await expect(page.get_by_text("that came with its backup")).to_be_visible()
    await page.screenshot(path=SCREENSHOTS / "screen-own-rules-party.png")
    await press(card(page, "Journal"), "Undo")
    await eventually(ann, (14, 17))

    await go(page, "Start")
    await expect(card(page, "Campaigns")).to_contain_text("that came with its backup")
    await page.screenshot(path=SCREENSHOTS / "screen-own-rules-start.png")
    await go(page, "House rules")
    tomb = page.get_by_role("group", name="tomb")
    await expect(tomb).to_contain_text("con from 10 to 17")
    await press(tomb, "Use the file's instead")
    await press(page, "Cancel")
    await press(tomb, "Copy them into the editor")
    await page.screenshot(path=SCREENSHOTS / "screen-own-rules.png", full_page=True)
    await press(page, "Apply")
    await expect(tomb).to_contain_text("with the file's house rules")
    assert await ann() == (14, 17)
