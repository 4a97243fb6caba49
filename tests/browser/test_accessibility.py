"""Every window under axe, in both themes, and the main job by keyboard."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually

AXE = Path(__file__).parents[2] / "foundry-module" / "node_modules" / "axe-core" / "axe.min.js"
OURS = ".suture, .suture-hud-button, #suture-indicator"


async def serious_findings(client):
    """In whatever of ours is on the page, with every fold-out open."""
    if not await client.run("() => 'axe' in window"):
        await client.page.add_script_tag(path=AXE)
    return await client.run(
        """async (ours) => {
          for (const details of document.querySelectorAll(".suture details")) details.open = true;
          const { violations, passes } = await axe.run({ include: [[ours]] });
          if (!passes.length) return ["axe looked at nothing"];
          return violations
            .filter(({ impact }) => ["serious", "critical"].includes(impact))
            .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary]));
        }""",
        OURS,
    )


async def tab_to(control, key="Enter"):
    for _ in range(40):
        if await control.evaluate("control => control.matches(':focus')"):
            return await control.page.keyboard.press(key)
        await control.page.keyboard.press("Tab")
    raise AssertionError("Tab never reached it")


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_axe_finds_nothing_serious(start_game, theme):
    game = await start_game(theme=theme, paired=False)
    gm, pat = game.gm, await game.world.join("Pat")
    vincent, goblin = await game.hero("Vincent", 14), await game.monster("Goblin", 20)
    await game.hero("Brawn", 20)
    assert await serious_findings(gm) == []
    window = await game.pair()
    await expect(window.locator("[name=ruleset]")).to_have_count(5)
    assert await serious_findings(gm) == []
    await window.get_by_role("button", name="Next: confirm HP").click()
    assert await serious_findings(gm) == []
    await game.start(window)

    await game.set_option("players-roll", True)
    await game.hit(vincent, 14, "pierce", crit=True, at="left-leg", embedded="arrow")
    await game.hit(goblin, 1, "fire")
    await game.cards().last.get_by_role("button", name="Undo").click()
    await gm.set_hp(goblin, 10)
    await gm.advance_time(600)
    await game.quiet()
    for client in (gm, pat):
        await game.palette(vincent, client)
        assert await serious_findings(client) == []
        chart = await game.chart(vincent, client)
        if client is gm:
            for tab, part in (("Odds", "odds"), ("History", "story"), ("Stats", "stats")):
                await expect((await game.tab(chart, tab)).locator(f".suture-{part}").first).to_be_visible()
                assert await serious_findings(client) == []
            await game.tab(chart, "Injuries")
            await (await game.button_on(chart, "edit-bleed")).click()
            await (await game.tool(chart, "expose")).locator("[name=affliction]").select_option(index=1)
        assert await serious_findings(client) == []
        await game.photograph(f"{theme}-{client.name}", client.page)
        await chart.locator("[data-action=close]").click()
    await game.party()
    assert await serious_findings(gm) == []
    await game.photograph(f"{theme}-party")


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_axe_finds_nothing_serious_in_settings_and_help(start_game, theme):
    game = await start_game(theme=theme, system="dnd5e")
    gm, page = game.gm, game.gm.page
    spider = await game.monster("Spider", 20)
    await game.carry(spider, "Viper Venom")
    window = await game.setup_window()
    for tab, part in (("Options", "[name=host-rest]"), ("Self-check", "button"), ("Sheets", "button")):
        await expect((await game.tab(window, tab)).locator(part)).to_be_visible()
        assert await serious_findings(gm) == []
    await window.get_by_role("button", name="Immunities and exceptions").click()
    await page.locator("#suture-exceptions tbody button").first.press("Enter")
    await expect(page.locator("[data-ruled]")).to_have_count(1)
    assert await serious_findings(gm) == []
    for each in (page.locator("#suture-exceptions"), window):
        await each.locator("[data-action=close]").click()
    await expect((await game.carries(spider)).locator("[aria-pressed=true]")).to_have_text("Viper Venom")
    assert await serious_findings(gm) == []
    await gm.say("/suture help")
    await expect(page.locator("#suture-help article").first).to_be_visible()
    assert await serious_findings(gm) == []


async def test_set_up_by_keyboard_alone(start_game):
    game = await start_game(paired=False)
    page, window = game.gm.page, game.gm.page.locator("#suture-setup")

    await expect(window.locator("[name=code]")).to_be_focused()
    await page.keyboard.type(game.daemon.code)
    await tab_to(window.get_by_text("It runs on another port"))
    await page.keyboard.press("Tab")
    await page.keyboard.type(f"{game.daemon.url}\n")
    await tab_to(window.locator("[name=ruleset]:checked"), "ArrowDown")
    await expect(window.locator("[name=preset][value=d20]")).to_be_visible()
    for label in ("Next: confirm HP", "Start using Suture"):
        await tab_to(window.get_by_role("button", name=label))
    await game.connected()
    overview = (await game.daemon.request(game.campaign, "overview_request"))["overview"]
    assert (overview["ruleset"], await window.count()) == ("injury-bands", 0)


async def test_a_hit_a_treatment_and_an_undo_by_keyboard_alone(game):
    gm, keyboard = game.gm, game.gm.page.keyboard
    vincent = await game.hero("Vincent", 14, medicine=13)

    await gm.say("/suture treat")
    await expect(gm.page.locator("#suture-palette [name=hit]")).to_be_focused()
    await keyboard.type("10 pierce\n")
    await eventually(lambda: gm.statuses(vincent), {"bleeding"})
    await tab_to(gm.page.locator("[data-treatment=stop-bleeding]"))
    await eventually(lambda: gm.statuses(vincent), {"suture-pressure-held"})
    await game.quiet()
    await tab_to(game.cards().last.get_by_role("button", name="Undo"))
    await eventually(lambda: gm.statuses(vincent), {"bleeding"})
