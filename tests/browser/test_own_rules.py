"""A campaign's own house rules, on the GM screen and at the table."""

import pytest
from playwright.async_api import expect

from tests.browser.game import SCREENSHOTS, eventually
from tests.browser.screen import press, rules_text

RULES = "[bleed-stun.bleeding]\nstop_dl = 12\n"
LOCKED = """
[bleed-stun.wound_tables.lingering]
die = 1
rows.1 = { name = "Locked Spine", conditions = ["paralysed"], permanent = true, cured_by = ["magic"] }
"""


async def test_one_campaigns_rules_are_edited_apart_from_the_file(open_screen, daemon):
    await daemon.request("tomb", "execute_request", code="add Ann")
    page = await open_screen("House rules")
    await page.get_by_label("Rules for").select_option("tomb")
    await expect(page.get_by_text("this campaign alone")).to_be_visible()
    text = await rules_text(page)
    await text.fill(RULES)
    await daemon.request("tomb", "set_own_rules_request", text="# From elsewhere\n")
    await expect(page.get_by_role("alert")).to_contain_text("# From elsewhere")
    await press(page, "Replace it with my text")
    await expect(page.locator(".suture-rules-verdict")).to_contain_text("stop_dl from 10 to 12")
    await page.screenshot(path=SCREENSHOTS / "screen-own-rules.png")
    assert (await daemon.request("tomb", "own_rules_request"))["edition"]["text"] == RULES

    await page.get_by_label("Rules for").select_option("")
    await expect(page.get_by_role("group", name="tomb")).to_contain_text("with house rules of its own")
    await expect(await rules_text(page)).to_have_value("")
    assert not (daemon.data / "house-rules.toml").exists()


@pytest.mark.parametrize("how", ["dnd5e", "pf2e", "midi-qol"])
async def test_a_wound_heeds_the_sheets_immunity_and_magic_cures_it_at_full_hp(start_game, how):
    system, modules = ("dnd5e", {how: "13"}) if how == "midi-qol" else (how, {})
    game = await start_game(preset="heroic", system=system, modules=modules)
    gm = game.gm
    await game.daemon.request(game.campaign, "set_own_rules_request", text=LOCKED)
    troll = await gm.place_token(
        await gm.create_actor("Troll", 60, system=gm.creature("giant", immune=["paralyzed"]))
    )
    await game.palette(troll)
    await gm.close_hud()
    await game.execute("do Troll roll-wound table=lingering")

    async def state():
        shown = await game.show(troll)
        return [wound["name"] for wound in shown["rolled_wounds"]], shown["actions"], await gm.hp(troll)

    assert await state() == (["Locked Spine"], 2, 60)
    if how == "midi-qol":
        await gm.midi_use(troll, [troll], {"healing": 5})
    else:
        await (gm.pf2e_heal(troll, 5) if how == "pf2e" else gm.damage_from_card(troll, {"healing": 5}))
    await eventually(state, ([], 2, 60))
