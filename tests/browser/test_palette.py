"""The palette's line, its healer, Heal and Expose, and rolls in chat as hits."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually, holding_requests

FROM_ROLL = "Apply as a hit (Suture)"


@pytest.mark.also_in_firefox
async def test_a_hit_is_previewed_and_a_misspelt_one_records_nothing(game):
    vincent = await game.hero("Vincent", 60, speed=20)
    palette = await game.palette(vincent)
    keyboard, preview = palette.page.keyboard, palette.locator(".suture-preview")
    await keyboard.type("15 crush crit left leg")
    await expect(preview).to_contain_text("15 crush, critical, to the left leg60 → 45 HP")
    await keyboard.type("\n5 peirce\n")
    await expect(preview).to_contain_text("Unknown word 'peirce'. Did you mean 'pierce'?")
    await game.quiet()
    await expect(palette.locator("[name=hit]")).to_have_value("5 peirce")
    assert await game.gm.hp(vincent) == 45
    assert [wound["level"] for wound in (await game.show(vincent))["wounds"]] == [3]


async def test_two_hits_typed_before_the_daemon_has_answered_anything_are_both_dealt_once(game):
    vincent = await game.hero("Vincent", 60, speed=20)
    async with holding_requests(game.gm):
        await (await game.gm.open_hud(vincent)).locator(".suture-hud-button").click()
        await game.gm.page.keyboard.type("10 PI\n\n3 fi\n")
    await eventually(lambda: game.gm.hp(vincent), 47)
    await game.quiet()
    shown = await game.show(vincent)
    assert (shown["hp"], shown["bleeding"]) == (47, 2)


async def test_a_hit_a_treatment_a_heal_and_an_exposure_by_mouse_with_the_ablest_healer_nearby(game):
    vincent, _ = await game.hero("Vincent", 40, speed=20), await game.hero("Brawn", 20, medicine=13)
    sage, _ = await game.hero("Sage", 20, medicine=20), await game.monster("Shaman", 9, medicine=30)
    await game.gm.update_token(sage, {"y": 2000})
    await game.fight(vincent)
    palette = await game.palette(vincent)
    await palette.locator("[name=hit]").fill("5")
    await palette.get_by_role("button", name="Slash", exact=True).click()
    await expect(palette.locator(".suture-said")).to_have_text("5 slash")
    await palette.locator("[name=more]").select_option(label="Left leg")
    await palette.get_by_role("button", name="Hit", exact=True).click()
    await expect(palette.locator("[name=healer] option:checked")).to_have_text("Brawn")
    await expect(game.offer(palette, "stop-bleeding")).to_contain_text("Left leg, 1 a round100%")
    await game.treat(vincent, "stop-bleeding", within=palette)
    await expect(game.cards().last).to_contain_text("Brawn stops the bleed in the left leg")

    await palette.get_by_role("button", name="Heal…").click()
    await palette.page.keyboard.type("3\n")
    await eventually(lambda: game.gm.hp(vincent), 38)
    await palette.get_by_role("button", name="Expose…").click()
    await palette.locator("[name=affliction]").select_option("cholera")
    await palette.get_by_label("Attack total").fill("99")
    await palette.get_by_role("button", name="Expose", exact=True).click()
    await expect(palette.locator(".suture-fold")).to_have_count(0)
    assert [each["id"] for each in (await game.show(vincent))["afflictions"]] == ["cholera"]
    await palette.page.keyboard.press("Escape")
    await expect(palette).to_have_count(0)


async def test_a_roll_in_chat_is_applied_once(either_game):
    game, gm = either_game, either_game.gm
    pat, ogre = await game.world.join("Pat"), await game.monster("Ogre", 59)
    await pat.fix_dice(4, 5)
    await pat.say("/r 2d6+3")
    roll = await pat.run("() => game.messages.contents.at(-1).id")
    await pat.page.locator("#chat .message-header").click(button="right")
    await expect(pat.page.get_by_role("button", name=FROM_ROLL)).to_have_count(0)
    await gm.choose_on_message(roll, FROM_ROLL)
    await expect(gm.page.locator("#notifications")).to_contain_text("Select the token that is hit")

    await gm.select(ogre)
    palette = gm.page.locator("#suture-palette")
    await gm.choose_on_message(roll, FROM_ROLL)
    await expect(palette.locator("[name=hit]")).to_be_focused()
    await gm.page.keyboard.type("pi\n\n")
    await expect(palette).to_have_count(0)
    await game.quiet()
    assert (await gm.hp(ogre), (await game.show(ogre))["bleeding"]) == (47, 2)

    await gm.choose_on_message(roll, FROM_ROLL)
    await expect(palette).to_contain_text("This roll has already hit Ogre.")
    await gm.page.keyboard.press("Enter")
    await expect(gm.page.locator("#notifications")).to_contain_text("tick Apply it again")
    assert await gm.hp(ogre) == 47
    await palette.get_by_label("Apply it again").check()
    await gm.page.keyboard.press("Enter")
    await eventually(lambda: gm.hp(ogre), 35)


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_a_systems_damage_card_is_left_to_its_own_button_under_rules_with_hp(start_game, system):
    game = await start_game(system=system)
    gm, ogre = game.gm, await game.monster("Ogre", 59)
    card = await (gm.roll_damage if system == "dnd5e" else gm.pf2e_roll)({"fire": 2, "slashing": 9})
    await gm.select(ogre)
    await gm.page.locator(f'#chat [data-message-id="{card}"] .message-header').click(button="right")
    await expect(gm.page.get_by_role("button", name=FROM_ROLL)).to_have_count(0)

    await game.choose_rules("wound-levels")
    await gm.choose_on_message(card, FROM_ROLL)
    await expect(gm.page.locator("#suture-palette .suture-said")).to_contain_text("11 ")


async def test_a_typed_roll_brings_its_type_to_the_rollers_target(game):
    gm, ogre = game.gm, await game.monster("Ogre", 59)
    await gm.say("/r 7[fire]")
    await gm.target(ogre)
    await gm.choose_on_message(await gm.run("() => game.messages.contents.at(-1).id"), FROM_ROLL)
    palette = gm.page.locator("#suture-palette")
    await expect(palette.locator(".suture-summary")).to_contain_text("Ogre")
    await expect(palette.locator(".suture-said")).to_have_text("7 fire")
