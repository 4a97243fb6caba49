"""The GM screen's practice table, beside a real campaign that it must leave alone."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually
from tests.browser.screen import card, go, press

RULE_SETS = {"Bleeding and Stun", "Injury Bands", "Old School", "Wound Levels", "Wound Tables"}


@pytest.fixture
def seed():
    return 1


@pytest.fixture
async def page(open_screen, daemon):
    """At the practice table, having come from a campaign in which any passing time would cost Ann blood."""

    async def real_campaign():
        journal = await daemon.request("tomb", "journal_request")
        return journal["reports"], (await daemon.request("tomb", "kernel_info_request"))["clock"]

    await daemon.request("tomb", "execute_request", code="add Ann hp=99\nhit Ann 5 pierce")
    before = await real_campaign()
    page = await open_screen("Party and journal")
    await expect(card(page, "Party")).to_contain_text("Ann")
    await go(page, "Practice table")
    yield page
    assert await real_campaign() == before


async def test_its_own_prompts_lead_from_a_first_hit_to_full_recovery_in_every_rule_set(page, daemon):
    """By keyboard alone: Enter, on whatever the button then says."""
    guide, rules = card(page, "What to try next"), page.get_by_role("tab", name="Rules: ")
    button, played = guide.get_by_role("button"), set()

    async def place():
        journal = await daemon.request("practice", "journal_request", steps=1)
        return journal["reports"], (await daemon.request("practice", "patients_request"))["combat"]

    async def follow():
        """Two prompts in a row can read alike, so the daemon is asked whether the press has arrived."""
        before = await place()

        async def has_moved():
            return await place() != before

        await page.keyboard.press("Enter")
        await eventually(has_moved, True)
        advice = (await daemon.request("practice", "advice_request"))["advice"]
        await expect(button).to_have_text(advice["button"])

    await button.press("Enter")
    while played != RULE_SETS:
        await expect(button).to_contain_text("Hit Vincent")
        stages = []
        while (stage := await guide.locator("[aria-current]").inner_text()) != "Recovered":
            stages.append(stage)
            assert len(stages) < 20, stages
            await follow()
        assert list(dict.fromkeys(stages)) == ["Hit", "Turns", "Treat", "Rest"]
        await expect(guide).to_contain_text("Everyone has recovered")
        (vincent,) = (await daemon.request("practice", "execute_request", code="show Vincent"))["results"]
        assert (vincent.get("hp", 14), list(vincent.get("wounds", ())), vincent.get("bleeding", 0)) == (
            14,
            [],
            0,
        )
        title = (await rules.inner_text()).removeprefix("Rules: ")
        assert title not in played
        played.add(title)
        await page.keyboard.press("Enter")


async def test_it_has_presets_rest_and_travel_of_its_own(page, daemon):
    await press(page, "Add Vincent and Brawn")
    await page.get_by_role("tab", name="Rules: ").click()
    await page.locator("[name=preset][value=heroic]").check()
    await expect(card(page, "Journal")).to_contain_text("Heroic")
    await page.get_by_role("tab", name="Rest and travel").click()
    await page.get_by_label("How long").fill("2")
    await press(page, "Rest")
    await expect(card(page, "Journal")).to_contain_text("2 hours")
    await page.get_by_label("How long").fill("1 day")
    await press(page, "Travel")
    await expect(card(page, "Journal")).to_contain_text("Travel")
    assert (await daemon.request("practice", "kernel_info_request"))["clock"] == 26 * 3600


async def test_a_patient_is_edited_and_removed_and_undo_takes_each_back(page):
    patients, journal, dialog = card(page, "Patients"), card(page, "Journal"), page.get_by_role("dialog")
    await press(page, "Add Vincent and Brawn")
    await press(patients, "Edit Vincent")
    await dialog.get_by_label("Name").fill("brawn")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Type another name")).to_be_visible()
    await dialog.get_by_label("Name").fill("<b>Val</b>")
    await dialog.get_by_label("Maximum HP").fill("30")
    await page.keyboard.press("Enter")
    await expect(patients.get_by_role("listitem").first).to_contain_text("<b>Val</b>14 / 30")
    await expect(patients.get_by_role("button", name="Edit <b>Val</b>")).to_be_focused()

    await press(patients, "Start a fight")
    await press(patients, "Edit <b>Val</b>")
    await press(dialog, "Remove from the table")
    await expect(patients).to_contain_text("Round 1: Brawn's turn")
    await expect(patients).not_to_contain_text("Val")
    await press(journal, "Undo")
    await expect(patients).to_contain_text("Round 1: <b>Val</b>'s turn")
    await press(journal, "Undo")
    await expect(patients).to_contain_text("Vincent14 / 14")
