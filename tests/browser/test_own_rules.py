"""A campaign's own house rules, on the GM screen."""

from playwright.async_api import expect

from tests.browser.game import SCREENSHOTS
from tests.browser.screen import press

RULES = "[bleed-stun.bleeding]\nstop_dl = 12\n"


async def test_one_campaigns_rules_are_edited_apart_from_the_file(open_screen, daemon):
    await daemon.request("tomb", "execute_request", code="add Ann")
    page = await open_screen("House rules")
    text = page.get_by_role("textbox", name="House rules")
    await page.get_by_label("Rules for").select_option("tomb")
    await expect(page.get_by_text("this campaign alone")).to_be_visible()
    await text.fill(RULES)
    await daemon.request("tomb", "set_own_rules_request", text="# From elsewhere\n")
    await expect(page.get_by_role("alert")).to_contain_text("# From elsewhere")
    await press(page, "Replace it with my text")
    await expect(page.locator(".screen-verdict")).to_contain_text("stop_dl from 10 to 12")
    await page.screenshot(path=SCREENSHOTS / "screen-own-rules.png")
    assert (await daemon.request("tomb", "own_rules_request"))["edition"]["text"] == RULES

    await page.get_by_label("Rules for").select_option("")
    await expect(page.get_by_role("group", name="tomb")).to_contain_text("with house rules of its own")
    await expect(text).to_have_value("")
    assert not (daemon.data / "house-rules.toml").exists()
