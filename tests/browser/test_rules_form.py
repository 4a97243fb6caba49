"""House rules in a form, inside Foundry."""

from playwright.async_api import expect

from tests.browser.game import eventually
from tests.browser.screen import press
from tests.browser.test_accessibility import serious_findings

OURS = "# Ours\n[bleed-stun.bleeding]\nstop_dl = 11  # since the tomb\n"


async def rules_window(game):
    await game.gm.open_settings_menu("suture.house-rules")
    return game.gm.page.locator("#suture-house-rules")


async def save_elsewhere(game, text):
    await game.daemon.request(game.campaign, "set_own_rules_request", text=text)


async def saved(game):
    return (await game.daemon.request(game.campaign, "own_rules_request"))["edition"]["text"]


async def test_a_disease_is_added_by_keyboard_from_set_up_and_then_caught(game):
    keyboard, ann = game.gm.page.keyboard, await game.hero("Ann", 20)
    await (await game.setup_window()).get_by_role("button", name="House rules…").press("Enter")
    window = game.gm.page.locator("#suture-house-rules")
    await window.get_by_role("button", name="Diseases and poisons").press("Enter")
    await window.get_by_placeholder("Name").press_sequentially("<i>Pox</i>\n")
    await expect(window.get_by_role("heading", name="<i>Pox</i>")).to_be_focused()
    await window.get_by_label("Severity").fill("100")
    await window.get_by_label("Time until the first stage").fill("1 minute")
    await window.get_by_role("button", name="Stage 1").first.press("Enter")
    await expect(window.get_by_role("heading", name="Stage 1")).to_be_focused()
    await window.get_by_label("Add to Notes").focus()
    await keyboard.type("Itches, badly")
    await window.get_by_label("Damage", exact=True).fill("3")
    assert await serious_findings(game.gm) == []
    await window.get_by_role("button", name="Apply").press("Enter")
    await expect(window).to_contain_text("in force in this campaign")
    assert 'notes = ["Itches, badly"]' in await saved(game)

    await game.palette(ann)
    await game.execute(f"expose {ann.actor_uuid} i-pox-i total=99\nwait 1m")
    await eventually(lambda: game.gm.hp(ann), 17)


async def test_a_mistake_a_closed_window_and_an_outage_lose_nothing(game):
    await save_elsewhere(game, OURS)
    window = await rules_window(game)
    await window.get_by_label("Search the rules").fill("stop bleed")
    field = window.get_by_role("textbox", name="DL to stop a bleed")
    await field.fill("twelve")
    await press(window, "Apply")
    await expect(field).to_have_accessible_description('Expected a whole number, not "twelve".')
    assert await saved(game) == OURS

    await window.get_by_role("tab", name="As text").click()
    await window.get_by_role("button", name="line 3").click()
    text = window.get_by_role("textbox", name="House rules")
    await expect(text).to_be_focused()
    selected = await text.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)")
    assert selected == 'stop_dl = "twelve"  # since the tomb'
    await expect(window.locator("mark")).to_have_text("3")

    await window.locator("[data-action=close]").click()
    await rules_window(game)
    await window.get_by_role("tab", name="Bleeding and Stun").click()
    await expect(field).to_have_value("twelve")
    await game.daemon.kill()
    await field.fill("12")
    await expect(window).to_contain_text("What you have typed is kept")
    await game.daemon.start()
    await game.connected()
    await press(window, "Apply")
    await eventually(lambda: saved(game), OURS.replace("11", "12"))

    await window.get_by_role("button", name="Put back 10").click()
    await expect(field).to_have_value("10")
    await expect(field).to_be_focused()


async def test_two_editors_changes_both_hold_and_only_the_same_value_is_asked_about(game):
    window = await rules_window(game)
    await press(window, "Bleeding")
    dl, torn = (
        window.get_by_role("textbox", name="DL to stop a bleed"),
        window.get_by_role("textbox", name="torn stitches"),
    )
    await torn.fill("3")
    await save_elsewhere(game, OURS)
    await expect(dl).to_have_value("11")
    await dl.fill("12")
    await save_elsewhere(game, OURS.replace("11", "9"))
    await expect(window.get_by_role("alert")).to_contain_text("DL to stop a bleed: 9")
    await press(window, "Apply")
    await press(window, "Take theirs")
    await expect(dl).to_have_value("9")
    assert await saved(game) == OURS.replace("11", "9")
    await press(window, "Apply")
    await eventually(lambda: saved(game), OURS.replace("11", "9") + "torn_rate = 3\n")


async def test_a_player_has_no_way_in(game):
    await save_elsewhere(game, OURS)
    pat = await game.world.join("Pat")
    await pat.open_settings()
    await expect(pat.page.locator("[data-key='suture.house-rules']")).to_have_count(0)
    await pat.run(
        "() => void new (game.settings.menus.get('suture.house-rules').type)().render({ force: true })"
    )
    await expect(pat.page.locator("#suture-house-rules")).to_contain_text("GM")
    await expect(pat.page.locator(".suture-rules")).to_have_count(0)
    assert "since the tomb" not in "".join(pat.received)
