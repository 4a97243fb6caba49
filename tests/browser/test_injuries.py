"""How players find their injuries and their allies', and what stays readable while Suture is away."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually, holding_requests
from tests.browser.test_accessibility import serious_findings
from tests.foundry_double import Quirks

KEPT = "() => localStorage.getItem('suture.keptCharts') ?? ''"


async def has_kept(client, text):
    return text in await client.page.evaluate(KEPT)


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_the_sheets_header_opens_the_chart_for_its_owner_and_the_gm(start_game, system):
    game = await start_game(system=system)
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 14)
    for client in (pat, game.gm):
        await client.press_in_header(await client.open_sheet(vincent), "Injuries")
        await expect(client.page.locator(".suture-chart")).to_contain_text("14 / 14")


async def test_the_key_and_the_tool_show_a_gm_the_selected_token_or_else_the_party(game):
    gm, ogre = game.gm, await game.monster("Ogre", 59)
    await gm.click_tool("suture-injuries")
    await gm.page.locator("#suture-party [data-action=close]").click()
    await gm.select(ogre)
    await gm.page.keyboard.press("i")
    await expect(gm.page.locator(".suture-chart")).to_contain_text("59 / 59")


async def test_a_player_finds_the_worst_off_ally_and_treats_them_by_keyboard(game):
    pat = await game.world.join("Pat")
    await game.hero("Brawn", 20, medicine=20)
    vincent, ogre = await game.hero("Vincent", 8765, owner="Sam"), await game.monster("Ogre", 59)
    await game.hero("Adela", 12, owner="Kim")
    await game.execute("hit Vincent 10 pierce")
    await game.hit(ogre, 10, "pierce")
    await pat.page.keyboard.press("i")
    window = pat.page.locator("#suture-allies")
    await expect(window.locator(".suture-ally p")).to_have_text(["Vincent Getting worse", "Adela Unhurt"])
    for key in ("Tab", "Tab"):
        await pat.page.keyboard.press(key)
    await expect(window.get_by_role("button", name="Treat Vincent")).to_be_focused()
    await pat.page.keyboard.press("Enter")
    await window.locator("[data-treatment=stop-bleeding]").press("Enter")
    await expect(game.cards(pat).last).to_contain_text("Brawn stops")
    assert (await game.show(vincent))["bleeding"] == 0
    await expect(window.locator(".suture-ally p").first).to_have_text("Vincent Hurt")
    await window.get_by_role("button", name="Treat Vincent").press("i")
    await expect(window).to_have_count(0)


@pytest.mark.parametrize("lags", [False, True])
async def test_the_notice_comes_once_after_the_hp_and_only_to_whoever_has_lost_something(start_game, lags):
    game = await start_game(quirks=Quirks(turn_index_lags=lags))
    gm = game.gm
    pat, sam = await game.world.join("Pat"), await game.world.join("Sam")
    brawn, vincent = await game.hero("Brawn", 20, owner="Sam"), await game.hero("Vincent", 14)
    await game.hit(vincent, 10, "pierce")
    await game.fight(brawn, vincent)
    notice = pat.page.locator(".suture-notice")
    await gm.page.evaluate(
        """() => {
          const { send } = WebSocket.prototype;
          window.asked = [];
          Hooks.on("updateActor", () => asked.push("written"));
          WebSocket.prototype.send = function (frame) {
            const text = typeof frame === "string" ? "" : new TextDecoder().decode(frame);
            asked.push(...(text.match(/[a-z_]+_request/) ?? []));
            send.call(this, frame);
          };
        }"""
    )
    async with holding_requests(gm):
        await gm.next_turn()
    await expect(notice).to_contain_text("Bleeds 2")
    asked = [each for each in await gm.run("() => asked") if each != "lease_request"]
    assert {"turn_request", "written"} <= set(asked[: asked.index("turn_notice_request")])
    await expect(sam.page.locator(".suture-notice")).to_have_count(0)

    await notice.get_by_role("button", name="Dismiss").click()
    for initiative in (99, -99):
        await gm.run("n => game.combat.combatant.update({initiative: n}).then(() => {})", initiative)
        await pat.reload()
    await game.quiet()
    assert (await gm.run("() => asked")).count("turn_notice_request") == asked.count("turn_notice_request")
    await expect(notice).to_have_count(0)


async def test_a_chart_that_was_never_opened_is_readable_in_an_outage_and_after_a_reload(game):
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 14)
    # So many that their list scrolls.
    await game.execute("do Vincent add-embedded embedded=arrow\n" * 12)
    await game.hit(vincent, 10, "pierce")
    await eventually(lambda: has_kept(pat, "2 a round"), True)
    await game.daemon.kill()
    for is_gm_gone in (False, True):
        if is_gm_gone:
            await game.gm.close()
            await pat.reload()
        await pat.click_tool("suture-injuries")
        await pat.page.get_by_role("button", name="Open my chart").click()
        chart = pat.page.locator(".suture-chart")
        await expect(chart).to_contain_text("2 a round")
        await expect(chart.locator(".suture-old")).to_contain_text("As of")
        await expect(chart).to_contain_text("needs a GM" if is_gm_gone else "not answering")
        await expect(pat.page.locator(".suture-own .suture-old")).to_contain_text("As of")
        await expect(chart.locator("[data-treatment]:enabled")).to_have_count(0)
        assert await serious_findings(pat) == []
        await chart.locator(".suture-findings").focus()
        await expect(chart.locator(".suture-findings")).to_be_focused()
        await chart.get_by_role("tab", name="Injuries").press("ArrowRight")
        await expect(chart).to_contain_text("14 → 4")


async def test_a_shared_browser_keeps_a_chart_only_until_someone_else_uses_it(game):
    pat, sam = await game.world.join("Pat"), await game.world.join("Sam")
    vincent = await game.hero("Vincent", 14)
    await eventually(lambda: has_kept(pat, "Vincent"), True)
    copy = await pat.page.evaluate(KEPT)
    for client in (sam, game.gm):
        await client.page.evaluate("copy => localStorage.setItem('suture.keptCharts', copy)", copy)
        await client.reload()
        assert await client.page.evaluate(KEPT) == ""

    await game.gm.run(
        "([uuid, id]) => fromUuidSync(uuid).update({[`ownership.${id}`]: 0}).then(() => {})",
        [vincent.actor_uuid, pat.user_id],
    )
    await pat.reload()
    assert await pat.page.evaluate(KEPT) == ""


async def test_a_player_treats_an_ally_from_their_card(game):
    pat = await game.world.join("Pat")
    await game.hero("Brawn", 20, medicine=20)
    vincent, ogre = await game.hero("Vincent", 40, owner="Sam"), await game.monster("Ogre", 59)
    for token in (ogre, vincent):
        await game.hit(token, 10, "pierce", crit=True)
    await expect(pat.page.locator("#chat").get_by_role("button")).to_have_text(["Treat Vincent"])
    await pat.page.locator("#chat").get_by_role("button").click()
    await pat.page.locator("#suture-allies [data-treatment=stop-bleeding]").click()
    await expect(game.cards(pat).last).to_contain_text("Brawn stops")


async def test_in_every_rule_set_a_player_is_told_what_they_lost_and_treats_an_ally(game):
    pat = await game.world.join("Pat")
    injuries = {
        "bleed-stun": ("hit {} 10 pierce", "Bleeds 2"),
        "injury-bands": ("hit {} 27", "% on all rolls"),
        "wound-levels": ("do {} add-wound level=serious", "on all tests"),
        "wound-tables": ("do {} add-wound type=slash row=3", "Bleeds"),
        "old-school": ("do {} edit bleeding=yes", None),
    }
    window, notice = pat.page.locator("#suture-allies"), pat.page.locator(".suture-notice")
    for number, (rules, (injury, lost)) in enumerate(injuries.items()):
        await game.execute(f"rules {rules}")
        own, ally = await game.hero(f"Own{number}", 40), await game.hero(f"Ally{number}", 40, owner="Sam")
        await game.execute("\n".join(injury.format(each.name) for each in (own, ally)))
        await game.fight(own, ally)
        await (expect(notice).to_contain_text(lost) if lost else expect(notice).to_have_count(0))
        await pat.click_tool("suture-injuries")
        await window.get_by_role("button", name=f"Treat {ally.name}").click()
        await expect(window.locator(".suture-carers")).to_contain_text(own.name)
        if number == 0:
            assert await serious_findings(pat) == []
        await window.locator("[data-treatment]:enabled").first.click()
        await expect(game.cards(pat).last).to_contain_text("Treatment")
        await game.gm.end_combat()
        await expect(notice).to_have_count(0)
