"""The palette's treatments and the chart's controls."""

from playwright.async_api import expect

from tests.browser.game import eventually


async def test_an_assistant_a_typed_total_and_a_double_click(game):
    vincent, brawn = await game.hero("Vincent", 14), await game.hero("Brawn", 20)
    laurel = await game.hero("Laurel", 12, medicine=6)
    await game.hit(vincent, 10, "pierce")
    palette = await game.palette(vincent)
    await game.choose_carers(palette, healer=brawn, total=13)
    await palette.locator(".suture-offer").dblclick()
    await game.quiet()
    await expect(game.cards()).to_have_count(2)
    await expect(game.cards().last).to_contain_text("Brawn fails to stop the bleed")

    # Laurel's +6 cannot miss DL 7, and her +1 makes the 13 enough.
    await game.treat(vincent, "stop-bleeding", within=palette, assistant=laurel, total=13)
    await expect(game.cards().last).to_contain_text("Laurel assists (+1). Brawn stops the bleed")


async def test_an_unconscious_patient_cannot_treat_themselves(game):
    vincent = await game.hero("Vincent", 4, discipline=-20)
    await game.hit(vincent, 10, "slash")
    offers = (await game.palette(vincent)).locator(".suture-offer")
    await expect(offers).to_have_count(3)
    for offer in await offers.all():
        await expect(offer).to_be_disabled()
        await expect(offer).to_contain_text("Vincent is unconscious")


async def test_the_chart_heals_edits_and_lets_time_pass(start_game):
    game = await start_game(theme="light")
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 10, "pierce")
    chart = await game.chart(vincent)
    summary = chart.locator(".suture-summary")

    await game.tool(chart, "time")
    await chart.get_by_role("button", name="A round", exact=True).click()
    await expect(summary).to_contain_text("18 / 30 HP")
    await game.tool(chart, "heal")
    await chart.get_by_label("Healing", exact=True).fill("20")
    await chart.get_by_label("Magical").check()
    await chart.get_by_role("button", name="Heal", exact=True).click()
    await expect(summary).to_contain_text("28 / 30 HP")

    await game.tab(chart, "Stats")
    await chart.get_by_label("Constitution").fill("14")
    await chart.get_by_label("Constitution").press("Tab")
    await expect(await game.tab(chart, "Injuries")).to_contain_text("Dying at -7 HP, dead at -14.")
    await game.photograph("chart-light")

    await game.edit(chart, "remove-bleed")
    await eventually(lambda: game.gm.statuses(vincent), set())
    assert await game.gm.hp(vincent) == 28


async def test_a_long_difficulty_leaves_room_for_the_treatments_name(game):
    await game.choose_rules("injury-bands")
    ann = await game.hero("Ann", 20)
    await game.hit(ann, 16)
    offer = (await game.palette(ann)).locator("[data-treatment=first-aid]")
    await expect(offer).to_contain_text("no chance")
    button, name = await offer.bounding_box(), await offer.locator(".suture-grow").bounding_box()
    assert name["width"] > button["width"] / 3


async def test_the_body_hits_there_and_adds_a_wound_there_by_mouse_and_by_keyboard(game):
    vincent = await game.hero("Vincent", 17, medicine=13)
    chart = await game.chart(vincent)
    keyboard, lines = chart.page.keyboard, chart.locator(".suture-injury")
    await chart.locator("[data-part=left-leg]").click()
    await keyboard.type("10 pierce\n")
    await expect(lines.first).to_contain_text("Bleeding 2 a round from the left leg")
    await expect(chart.locator(".suture-next-turn")).to_contain_text("Next turn: Bleeds 2")
    await expect(chart.locator(".suture-summary")).to_contain_text("Down in 24 seconds unless treated")
    await expect(chart.get_by_role("img", name="7 / 17 HP. The next turn takes 2")).to_be_visible()

    await expect(chart.locator("[data-part=left-leg]")).to_be_focused()
    await keyboard.press("ArrowDown")
    await keyboard.press("Enter")
    await chart.locator("[data-act=add-wound]").press("Enter")
    await expect(chart.locator("[name=at]")).to_have_value("right-foot")
    await keyboard.press("Enter")
    wound = lines.filter(has_text="right foot")
    await expect(wound).to_contain_text("Heals in 10 days.")
    await expect(wound.get_by_role("img", name="Marks: 1 of 3")).to_be_visible()

    await lines.first.get_by_role("button", name="Stop it").click()
    await expect(lines.first).to_contain_text("Held bleed, left leg")
    await expect(chart.locator(".suture-summary")).not_to_contain_text("Down in")
