"""Pairing, the lease, and a daemon that comes and goes."""

import shutil

from playwright.async_api import expect

from tests.browser.game import eventually


async def test_nothing_is_touched_until_the_gm_has_paired(start_game):
    game = await start_game(paired=False)
    gm, window = game.gm, game.gm.page.locator("#suture-connection")
    vincent = await game.hero("Vincent", 14)
    await gm.set_hp(vincent, 4)
    assert await gm.run("uuid => fromUuidSync(uuid).flags", vincent.actor_uuid) == {}

    await window.get_by_text("It runs on another port").click()
    await window.locator("[name=address]").fill(game.daemon.url)
    await window.locator("[name=code]").fill("AAA-000")
    await window.get_by_role("button", name="Connect").click()
    await expect(window.get_by_role("alert")).to_contain_text("not the pairing code")
    await game.photograph("pairing", window)

    await game.daemon.kill()
    await window.get_by_role("button", name="Connect").click()
    await expect(window.get_by_role("alert")).to_contain_text("Nothing answered")


async def test_the_token_stays_in_the_gms_browser(game):
    pat = await game.world.join("Pat")
    await game.hit(await game.hero("Vincent", 14), 5, "slash")
    token = await game.gm.run("() => game.settings.get('suture', 'token')")
    assert len(token) > 30
    assert not any(token in frame for frame in pat.received)
    await expect(pat.page.locator("#suture-connection")).to_have_count(0)


async def test_turns_played_while_the_daemon_is_away_count_once_when_it_is_back(game):
    gm = game.gm
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 30)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")
    await game.daemon.kill()
    for _ in range(3):
        await gm.next_turn()
    await gm.set_hp(vincent, 17)
    await (await gm.open_hud(vincent)).locator(".suture-hud-button").click()
    await expect(gm.page.locator("#suture-palette")).to_contain_text("not answering")
    await game.photograph("daemon-away")
    assert len(await gm.notifications()) == 1

    await game.daemon.start()
    await expect(gm.page.locator("#suture-palette .suture-summary")).to_contain_text("13 / 30 HP")
    await game.quiet()
    assert await gm.hp(vincent) == 13


async def test_two_tabs_of_one_gm_tick_once_and_hand_over(game):
    first, second = game.gm, await game.world.join("Gamemaster", gm=True)
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 30)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce", client=second)
    await game.turns()
    assert (await first.hp(vincent), len(await first.messages())) == (18, 2)
    await expect(game.cards(second).last).to_contain_text("20 → 18 HP")

    await first.close()
    game.gm = second
    await game.turns(2)
    await eventually(lambda: second.hp(vincent), 16)


async def test_a_daemon_without_the_worlds_campaign_is_not_used_unasked(game):
    gm = game.gm
    vincent = await game.hero("Vincent", 14)
    await game.hit(vincent, 10, "pierce")
    await game.daemon.kill()
    shutil.rmtree(game.daemon.data / "campaigns")
    await game.daemon.start()

    await gm.open_settings_menu("suture.connection")
    window = gm.page.locator("#suture-connection")
    await expect(window).to_contain_text("does not have this world's campaign")
    assert list((game.daemon.data / "campaigns").iterdir()) == []

    await window.get_by_role("button", name="Start an empty campaign").click()
    await window.get_by_role("button", name="Done").click()
    game.campaign = await gm.run("() => game.settings.get('suture', 'campaign')")
    await game.hit(vincent, 1, "fire")
    assert (await gm.hp(vincent), await gm.statuses(vincent)) == (3, set())
