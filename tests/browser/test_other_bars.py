"""Bars that count damage up, and bars that are not where the HP are stored."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually

BUILDER = "custom-system-builder"


async def sheet_and_chart(game, token):
    await game.quiet()
    return int(await game.gm.hp(token)), (await game.show(token))["hp"]


async def choose_type(game, name):
    await game.cards().get_by_role("button", name=name, exact=True).click()
    await expect(game.cards().locator(".suture-chip")).to_have_count(0)
    await game.quiet()


async def test_37_set_up_asks_which_way_the_bar_runs_and_a_tick_adds(start_game):
    game = await start_game(system="swade", paired=False)
    gm, vincent = game.gm, await game.hero("Vincent", 0, 12)
    window = await game.pair()
    await window.get_by_role("button", name="Next: confirm HP").click()
    await expect(window.locator("[name=direction][value=up]")).to_be_checked()
    for direction, left in (("down", 0), ("up", 12)):
        await window.locator(f"[name=direction][value={direction}]").check()
        await expect(window.locator(".suture-bar-preview")).to_contain_text(re.compile(rf"\b{left}\D+12\b"))
    await game.photograph("bar-direction")
    await window.get_by_role("button", name="Start using Suture").click()
    await game.connected()
    await game.fight(vincent)
    assert await gm.icons(vincent) == []

    # 5 piercing bleeds 1 a round.
    await gm.type_in_hud_bar(vincent, "+5")
    await choose_type(game, "Pierce")
    assert await sheet_and_chart(game, vincent) == (5, 7)
    await game.turns()
    assert await sheet_and_chart(game, vincent) == (6, 6)
    await game.back()
    await game.hit(vincent, 3, "fire")
    assert await sheet_and_chart(game, vincent) == (8, 4)
    await gm.type_hp_on_sheet(vincent, 2)
    assert await sheet_and_chart(game, vincent) == (2, 10)


@pytest.mark.parametrize("linked", [True, False], ids=["a-player", "an-unlinked-token"])
async def test_38_a_turn_of_bleeding_comes_off_a_built_sheet(start_game, linked):
    game = await start_game(system=BUILDER)
    typist = await game.world.join("Pat") if linked else game.gm
    victim = await (game.hero if linked else game.monster)("Vincent", 30)
    await game.fight(victim)
    # 10 piercing bleeds 2 a round.
    await typist.type_hp_on_sheet(victim, 20)
    await choose_type(game, "Pierce")
    await game.turns()
    assert await sheet_and_chart(game, victim) == (18, 18)

    # The sheet sends every field, and so turns the number 15 into the text "15".
    await typist.type_in_hud_bar(victim, "-3")
    sheet = await typist.open_sheet(victim)
    await sheet.get_by_label("might").fill("13")
    await sheet.get_by_label("might").press("Enter")
    await eventually(lambda: typist.hp(victim), "15")
    assert await sheet_and_chart(game, victim) == (15, 15)
    await game.back()
    assert await sheet_and_chart(game, victim) == (17, 17)


async def test_38_where_a_write_does_not_take_the_gm_is_told_once_for_each(start_game):
    game = await start_game(system=BUILDER, paired=False)
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await gm.update_actor(vincent, {"prototypeToken.bar1.attribute": "attributeBar.vigour"})
    await gm.update_token(vincent, {"bar1.attribute": "attributeBar.vigour"})
    await game.set_up()
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    await game.turns(2)
    warnings = [each.text for each in await gm.notifications() if each.level == "warning"]
    # The hit, and then two ticks of 2, each from the 30 that the sheet still shows.
    assert [re.search(r"Vincent.* (\d+)\.", text)[1] for text in warnings] == ["20", "28", "28"]

    # A number written over the bar's formula would have cut it off from the sheet.
    await gm.update_actor(vincent, {"system.props.damage": "1"})
    assert await gm.run("uuid => fromUuidSync(uuid).getBarAttribute('bar1').value", vincent.uuid) == 29


async def test_in_any_other_system_the_gm_picks_hp_from_a_list(start_game):
    game = await start_game(system="barless", paired=False)
    vincent = await game.hero("Vincent", 14)
    window = await game.pair()
    await window.get_by_role("button", name="Next: confirm HP").click()
    await expect(window).to_contain_text("No actor's HP can be read this way yet.")
    await window.locator("[name=hp]").select_option(label="vitals › life (Vincent: 14)")
    await window.locator("[name=max-hp]").select_option("vitals.lifeLimit")
    await expect(window).to_contain_text("Suture reads Vincent as having 14 of 14 HP.")
    await window.get_by_role("button", name="Start using Suture").click()
    await game.connected()
    await game.hit(vincent, 10, "pierce", crit=True, at="head")
    assert await game.gm.hp(vincent) == 4
    await expect(await game.chart(vincent)).to_contain_text("Only shown here")


async def test_a_stat_can_be_picked_from_numbers_stored_as_text(start_game):
    game = await start_game(system=BUILDER)
    vincent = await game.hero("Vincent", 14)
    await game.gm.update_actor(vincent, {"system.props.grit": "17"})
    window = await game.setup_window(tab="Sheets")
    await window.get_by_text("Read stats from the sheet too").click()
    await window.locator("[name=stat-con]").select_option("props.grit")
    await game.photograph("attributes")
    await game.quiet()
    assert (await game.show(vincent))["stats"]["con"] == 17
