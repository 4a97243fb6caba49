"""Presets in set-up, and at the table."""

import pytest
from playwright.async_api import expect

from tests.browser.checks import stands_at


def chosen(window):
    return window.locator("[name=preset]:checked")


@pytest.mark.parametrize(("system", "theme"), [("dnd5e", "dark"), ("pf2e", "light")])
async def test_a_new_campaign_starts_on_heroic_which_is_previewed_on_the_party(start_game, system, theme):
    game = await start_game(system=system, theme=theme, paired=False)
    brawn = await game.hero("Brawn", 44)
    await game.hero("<i>Wren</i>", 27)
    await game.monster("Ogre", 59)
    window = await game.pair()
    await expect(chosen(window)).to_have_value("heroic")
    suited = window.locator("label", has_text="Suits your game system")
    await expect(suited).to_contain_text(["Bleeding and Stun", "Wound Tables"])
    await expect(window.locator("label", has_text="Suture's own")).to_contain_text(["Gritty", "Heroic"])
    await expect(window.locator("tbody th")).to_have_text(["Brawn44 HP", "<i>Wren</i>27 HP"])
    await game.photograph(f"presets-{system}")

    # 28 is 5 steps of 5, 4 of 7, and 2 of 11.
    await window.locator("[name=preview]").select_option(label="A fireball (28 fire)")
    row = window.locator("tbody tr").first.locator("td")
    printed, gritty = "Loses 2 turns and 1 action, falls prone", "Loses 2 turns, falls prone"
    await expect(row).to_have_text([printed, gritty, "Loses 1 turn"])
    await expect(window.get_by_role("button", name="Start using Suture")).to_be_in_viewport()
    await window.get_by_role("button", name="Start using Suture").click()
    await game.connected()
    assert await game.cards().count() == 0

    await game.hit(brawn, 11, "pierce")
    await expect(game.cards().last).to_contain_text("Bleeding 1 a round")
    await expect(game.cards().last).to_contain_text("Played under Heroic, Suture's own preset")
    await game.fight(brawn)
    await stands_at(game, brawn, 32)

    window = await game.setup_window()
    await window.locator("[name=preset][value=gritty]").check()
    await expect(game.cards().last).to_contain_text("The rules are now Bleeding and Stun, Gritty")
    await window.get_by_role("button", name="Done").click()
    await game.turns(1)
    await stands_at(game, brawn, 31)


async def test_a_healing_card_closes_the_bleed_and_restores_the_blood(start_game):
    game = await start_game(system="dnd5e", preset=None)
    brawn = await game.hero("Brawn", 44)
    await game.fight(brawn)
    await game.gm.damage_from_card(brawn, {"piercing": 12})
    await game.turns(2)
    await stands_at(game, brawn, 30)
    await game.gm.apply_card(await game.gm.roll_damage({"healing": 20}), [brawn])
    await expect(game.cards().last).to_contain_text("The bleed closes")
    await game.turns(1)
    await stands_at(game, brawn, 44)

    chart = await game.chart(brawn)
    await game.tool(chart, "heal")
    heal = chart.get_by_role("button", name="Heal", exact=True)
    await game.photograph("chart-heroic", chart)
    button, window = await heal.bounding_box(), await chart.bounding_box()
    assert button["x"] + button["width"] <= window["x"] + window["width"]


async def test_pairing_again_keeps_the_preset_and_coming_back_to_the_rule_set_gives_the_usual_one(start_game):
    game = await start_game(system="dnd5e", preset="as-printed")
    second = await game.world.join("Second", gm=True)
    await game.setup_window(second)
    window = await game.pair(second)
    await expect(chosen(window)).to_have_value("as-printed")
    for ruleset in ("old-school", "bleed-stun"):
        await window.locator(f"[name=ruleset][value={ruleset}]").check()
        await window.get_by_role("button", name="Change").click()
        await expect(window.locator(".suture-editor:visible")).to_have_count(0)
    await expect(chosen(window)).to_have_value("heroic")


async def test_another_system_starts_as_printed_with_stand_ins_for_a_party(start_game):
    window = await (await start_game(paired=False)).pair()
    await expect(chosen(window)).to_have_value("as-printed")
    await expect(window.locator("tbody th")).to_contain_text(["A novice", "A veteran", "A legend"])
    await expect(window).not_to_contain_text("Suits your game system")
