"""Changing a past hit, from its card and from a history. 10 pierce bleeds 2, and 5 slash bleeds 1."""

import pytest
from playwright.async_api import expect

from tests.browser.game import SCREENSHOTS, eventually
from tests.browser.screen import card, press
from tests.browser.test_accessibility import serious_findings
from tests.browser.test_dnd5e import temp_hp


async def open_form(story):
    await press(story, "Change")
    form = story.locator(".suture-amend")
    await expect(form.locator("[name=amount]")).to_be_focused()
    return form


async def test_59_a_type_chosen_two_turns_late_has_bled_for_both(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await game.fight(vincent)
    await gm.type_hp_on_sheet(vincent, 20)
    await game.turns(2)
    await press(game.cards(), "Pierce")
    await eventually(lambda: gm.hp(vincent), 16)


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_a_hit_is_changed_by_keyboard_moved_and_taken_back(start_game, theme):
    game = await start_game(theme=theme)
    gm, pat, keyboard = game.gm, await game.world.join("Pat"), game.gm.page.keyboard
    vincent, brawn = await game.hero("Vincent", 30), await game.hero("Brawn", 30)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce", crit=True, at="left-leg")
    await game.turns(2)
    hit = game.cards().first
    await expect(game.cards(pat).first).to_contain_text("Takes 10")
    await expect(game.cards(pat).get_by_role("button")).to_have_text(["Treat Vincent"])

    await hit.get_by_role("button", name="Change").press("Enter")
    form = hit.locator(".suture-amend")
    await expect(form.locator("[name=amount]")).to_be_focused()
    filled = [await form.locator(f"[name={name}]").input_value() for name in ("amount", "type", "at")]
    assert (filled, await form.locator("[name=crit]").is_checked()) == (["10", "pierce", "left-leg"], True)
    await game.photograph(f"amend-card-{theme}")
    assert await serious_findings(gm) == []
    await keyboard.press("Escape")
    await expect(form).to_have_count(0)
    await keyboard.press("Enter")
    await expect(form.locator("[name=amount]")).to_be_focused()
    await keyboard.type("5 slash\n")
    await eventually(lambda: gm.hp(vincent), 23)
    await expect(game.cards(pat).first).to_contain_text("Hit (changed)")
    await expect(game.cards(pat).first).to_contain_text("Takes 5 critical slash")

    chart = await game.chart(vincent)
    await game.tab(chart, "History")
    form = await open_form(chart.locator(".suture-story", has_text="Hit (changed)"))
    await form.get_by_label("Victim").select_option(label="Brawn")
    await game.photograph(f"amend-chart-{theme}")
    await press(form, "Apply")
    await eventually(lambda: gm.hp(brawn), 23)
    await eventually(lambda: gm.hp(vincent), 30)
    await expect(hit).to_contain_text("Brawn")

    await press(await open_form(hit), "Take back the last change")
    await eventually(lambda: gm.hp(brawn), 30)
    await eventually(lambda: gm.hp(vincent), 23)


async def test_a_hit_moved_to_a_hidden_token_leaves_nothing_for_players_to_read(game):
    gm, pat = game.gm, await game.world.join("Pat")
    vincent, spy = await game.hero("Vincent", 30), await game.monster("Lurker", 20, hidden=True)
    await game.hit(vincent, 10, "pierce")
    form = await open_form(game.cards().first)
    await form.get_by_label("Victim").select_option(label="Lurker")
    await press(form, "Apply")
    await eventually(lambda: gm.hp(spy), 10)
    await game.quiet()
    messages = await pat.run("() => JSON.stringify(game.messages.contents.map((each) => each.toObject()))")
    assert await gm.hp(vincent) == 30
    assert [word for word in ("Lurker", "pierce", spy.actor_uuid) if word in messages] == []


async def test_what_is_in_the_way_is_named_and_the_chart_is_offered(game):
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "fire")
    await game.execute("wait 1h")
    form = await open_form(game.cards().first)
    await game.gm.page.keyboard.type("3\n")
    await expect(form.get_by_role("alert")).to_contain_text("cannot be changed: time has been skipped since")
    await game.photograph("amend-blocked", game.cards().first)
    await press(form, "Open chart")
    await expect(game.gm.page.locator(".suture-chart .suture-summary")).to_contain_text("25 / 30")


async def test_a_dnd5e_hit_of_two_types_keeps_them_and_gives_temporary_hp_back(start_game):
    game = await start_game(system="dnd5e")
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await gm.update_actor(vincent, {"system.attributes.hp.temp": 12})
    await gm.damage_from_card(vincent, {"piercing": 12, "fire": 4})
    await game.quiet()
    form = await open_form(game.cards().last)
    await expect(form.locator("[name=type] option:checked")).to_have_text("Pierce + Fire")
    await gm.page.keyboard.type("8\n")
    await eventually(lambda: temp_hp(game, vincent), 4)
    assert (await gm.hp(vincent), (await game.show(vincent))["bleeding"]) == (30, 1)


async def test_on_the_practice_table_a_form_outlasts_a_turn_and_changes_one_victim_or_all(
    open_screen, daemon
):
    page = await open_screen("Practice table")
    patients, journal = card(page, "Patients"), card(page, "Journal")
    await press(page, "Add Vincent and Brawn")
    await expect(patients).to_contain_text("Brawn")
    hit = {"patient": "vincent", "others": ["brawn"], "amount": 2, "damage_type": "slash"}
    await daemon.request("practice", "hit_request", **hit)
    await expect(patients).to_contain_text("18 / 20")
    story = journal.locator(".suture-story", has=page.get_by_role("button", name="Change", exact=True))
    form = await open_form(story)
    await page.keyboard.type("5")
    await daemon.request("practice", "execute_request", code="heal Vincent 1")
    await expect(journal).to_contain_text("Heals 1")
    SCREENSHOTS.mkdir(exist_ok=True)
    await page.screenshot(path=SCREENSHOTS / "amend-practice.png", full_page=True)
    await page.keyboard.press("Enter")
    await expect(patients).to_contain_text("10 / 14")
    await expect(patients).to_contain_text("15 / 20")

    await expect(story).to_contain_text("Takes 5")
    form = await open_form(story)
    await form.get_by_label("Whose hit").select_option(label="Brawn")
    await form.get_by_label("Damage", exact=True).fill("1")
    await press(form, "Apply")
    await expect(patients).to_contain_text("19 / 20")
    await expect(patients).to_contain_text("10 / 14")
