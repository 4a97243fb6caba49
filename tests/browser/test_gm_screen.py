"""The GM screen in a browser, served by a real daemon."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.game import SCREENSHOTS, eventually
from tests.browser.screen import card, go, press, rules_text
from tests.browser.test_accessibility import AXE
from tests.notebook import notebook

RULES = "[bleed-stun.bleeding]\nstop_dl = 12\n"


async def test_the_key_leaves_the_address_bar_and_a_visit_without_it_says_how_to_get_in(open_screen, daemon):
    bare, key = daemon.screen_url.split("#")
    page = await open_screen()
    await page.get_by_label("Pairing code").wait_for()
    await page.reload()
    await expect(page.get_by_label("Pairing code")).to_have_text(daemon.code)
    assert key not in page.url

    stranger = await open_screen(address=bare)
    await expect(stranger.get_by_text("Open the whole address")).to_be_visible()
    assert daemon.code not in await stranger.content()
    await stranger.goto(daemon.screen_url)
    await expect(stranger.get_by_label("Pairing code")).to_have_text(daemon.code)

    await daemon.kill()
    await expect(page.get_by_text("Suture is not answering")).to_be_visible()
    await daemon.start()
    await expect(page.get_by_text("needs its key")).to_be_visible()
    await page.goto(daemon.screen_url)
    await expect(page.get_by_label("Pairing code")).to_have_text(daemon.code)


async def test_the_module_is_installed_by_a_button(open_screen, tmp_path):
    page, foundry = await open_screen(), tmp_path / "Foundry VTT"
    await page.get_by_label("User Data Path").fill(f'"{foundry}" ')
    await press(page, "Install the module")
    await expect(page.get_by_text("data folder is not at")).to_be_visible()
    (foundry / "Data").mkdir(parents=True)
    await press(page, "Install the module")
    await expect(page.get_by_text("Installed to")).to_be_visible()
    installed = {file.name for file in (foundry / "Data" / "modules" / "suture").iterdir()}
    assert ("module.json" in installed, "screen.js" in installed) == (True, False)


@pytest.mark.also_in_firefox
async def test_the_practice_table_plays_the_rulebooks_example(open_screen, daemon):
    page = await open_screen("Practice table")
    patients, chart = card(page, "Patients"), card(page, "Chart")
    for name, hp in (("Vincent", "14"), ("""<b>O'Hara</b> "#2\"""", "20")):
        await patients.get_by_label("Name").fill(name)
        # In Firefox, `fill` adds to what a number field holds.
        await patients.get_by_label("HP", exact=True).clear()
        await patients.get_by_label("HP", exact=True).fill(hp)
        await press(patients, "Add")
        await expect(patients.get_by_role("button", name=name, exact=True)).to_be_visible()
    await chart.get_by_label("Damage", exact=True).press_sequentially("10 pierce\n")
    await expect(chart.locator(".suture-summary")).to_contain_text("4 / 14")
    await press(patients, "Start a fight")
    await expect(chart.locator(".suture-summary")).to_contain_text("2 / 14")
    await press(patients, "Next turn")
    await chart.locator("[name=healer]").select_option(index=1)
    await chart.get_by_label("Total", exact=True).fill("14")
    await chart.locator("[data-treatment=stop-bleeding]").click()
    await expect(card(page, "Journal").locator(".suture-title").first).to_have_text("Treatment")
    (vincent,) = (await daemon.request("practice", "execute_request", code="show Vincent"))["results"]
    assert (vincent["hp"], vincent["bleeding"]) == (2, 0)

    await page.get_by_text("Rules: ").click()
    await page.locator("[name=ruleset][value=wound-levels]").check()
    await press(page, "Change the rules")
    await expect(patients.get_by_label("HP", exact=True)).to_be_hidden()

    await press(page, "Clear the table")
    await press(page, "Add Vincent and Brawn")
    await expect(patients).to_contain_text("Brawn")
    await daemon.request("practice", "execute_request", code="combat Vincent Brawn")
    await expect(patients).to_contain_text("Round 1: Vincent's turn")
    await daemon.request("practice", "execute_request", code="next")
    await expect(patients).to_contain_text("Round 1: Brawn's turn")


async def test_foundry_is_paired_undone_restored_and_revoked_from_the_screen(open_screen, start_game, daemon):
    page = await open_screen()
    await expect(page.get_by_label("Pairing code")).to_have_text(daemon.code)
    game = await start_game()
    await expect(page.get_by_label("Pairing code")).to_have_text(daemon.code)
    gm, vincent = game.gm, await game.hero("Vincent", 40)
    await card(page, "Campaigns").get_by_role("link", name="Test World").click()
    await game.hit(vincent, 10, "pierce")
    await expect(card(page, "Party")).to_contain_text("30 / 40")
    await press(card(page, "Journal"), "Undo")
    await eventually(lambda: gm.hp(vincent), 40)
    await press(card(page, "Journal"), "Redo")
    await eventually(lambda: gm.hp(vincent), 30)

    await game.fight(vincent)
    await go(page, "Backups")
    await press(page, "Back up now")
    await expect(page.get_by_role("button", name="Download")).to_be_visible()
    await game.turns(2)
    await game.hit(vincent, 1, "fire")
    assert await gm.hp(vincent) == 30 - 3 * 2 - 1
    await press(page, "Restore")
    await press(page, "Restore this backup")
    await expect(page.get_by_text("Kept before a restore")).to_be_visible()

    async def followed_hp():
        return (await game.show(vincent))["hp"]

    # The sheet stands, no turn is charged again, and a forgotten step can no longer be undone from its card.
    await eventually(followed_hp, 23)
    await game.connected()
    assert await gm.hp(vincent) == 23
    await expect(game.cards().last.get_by_role("button", name="Undo")).to_have_count(0)
    await game.turns()
    await eventually(lambda: gm.hp(vincent), 21)

    await go(page, "Start")
    await expect(card(page, "Paired browsers")).to_contain_text("Connected now")
    await game.photograph("screen-paired", page)
    await press(page, "Revoke")
    await press(page, "Cancel")
    await expect(card(page, "Paired browsers")).to_contain_text("Connected now")
    await press(page, "Revoke")
    await press(page, "Revoke this browser")
    await expect(card(page, "Paired browsers")).to_contain_text("No browser")
    await expect(await game.setup_window()).to_contain_text("does not know this browser")


async def test_a_campaign_is_listed_by_its_worlds_title_as_text_and_follows_a_new_one(
    open_screen, start_game
):
    game = await start_game(title="<i>Tomb</i> & Co")
    page = await open_screen("Start")
    links = card(page, "Campaigns").get_by_role("link")
    await expect(links).to_have_text(["<i>Tomb</i> & Co"])
    await game.world.rename("Return to the Tomb")
    await expect(links).to_have_text(["Return to the Tomb"])
    await links.click()
    await expect(page.get_by_role("heading", name="Return to the Tomb")).to_be_visible()
    await go(page, "Backups")
    await press(page, "Back up now")
    await press(page, "Restore")
    await expect(page.get_by_role("dialog")).to_contain_text("Put “Return to the Tomb” back")


async def test_a_page_with_no_campaign_to_show_says_where_to_go(open_screen, daemon):
    page = await open_screen("Practice table")
    await press(page, "Add Vincent and Brawn")
    await go(page, "Party and journal")
    await page.get_by_role("link", name="Connect Foundry").click()
    await expect(page.get_by_label("Pairing code")).to_be_visible()
    await daemon.request("tomb", "execute_request", code="add Ann")
    await page.evaluate("location.hash = '#/campaign/gone%E0'")
    await page.get_by_role("link", name="List my campaigns").click()
    await page.get_by_role("link", name="tomb").click()
    await expect(card(page, "Party")).to_contain_text("Ann")


async def test_a_hit_from_a_notebook_shows_in_foundry_and_is_undone_on_the_screen(open_screen, game, daemon):
    vincent, pat = await game.hero("Vincent", 14), await game.world.join("Pat")
    await game.quiet()
    page = await open_screen("Party and journal")
    async with notebook(daemon.data) as book:
        await book.run("hit Vincent 10 pierce")
        await eventually(lambda: pat.icons(vincent), ["modules/suture/icons/counted/bleeding-2.svg"])
        assert await pat.hp(vincent) == 4

        await expect(card(page, "Party")).to_contain_text("4 / 14")
        await press(card(page, "Journal"), "Undo")
        await eventually(lambda: pat.icons(vincent), [])
        await eventually(lambda: pat.hp(vincent), 14)
        assert "14/14 HP" in (await book.run("show Vincent")).text


async def test_house_rules_are_checked_and_applied_and_neither_of_two_edits_is_lost(open_screen, daemon):
    page, file = await open_screen("House rules"), daemon.data / "house-rules.toml"
    text = await rules_text(page)
    await text.fill(RULES.replace("12", "twelve"))
    await press(page, "Check")
    await expect(page.locator(".suture-rules-verdict")).to_contain_text("line 2")
    await text.fill(RULES)
    file.write_text("# From a text editor\n")
    await press(page, "Apply")
    await expect(page.get_by_role("alert")).to_contain_text("# From a text editor")
    assert (await text.input_value(), file.read_text()) == (RULES, "# From a text editor\n")
    await page.screenshot(path=SCREENSHOTS / "screen-conflict.png")
    await press(page, "Replace it with my text")
    await expect(page.locator(".suture-rules-verdict")).to_contain_text(re.compile("Applied.*stop_dl"))
    assert file.read_text() == RULES


async def test_the_form_changes_the_file_in_two_rule_sets_and_keeps_its_comments(open_screen, daemon):
    file = daemon.data / "house-rules.toml"
    file.write_text(f"# Ours\n{RULES}")
    page = await open_screen("House rules")
    await page.get_by_label("Search the rules").fill("length round")
    await page.get_by_role("textbox", name="Length of a round").fill("12")
    await page.get_by_label("Rule set").select_option("old-school as-printed")
    await expect(page.get_by_role("textbox", name="Length of a round")).to_have_value("6 seconds")
    await press(page, "Checks")
    await page.get_by_role("textbox", name="Points in a rank").fill("4")
    await press(page, "Apply")
    await expect(page.get_by_text("in force in every campaign")).to_be_visible()
    added = "\n[bleed-stun.house]\nround_seconds = 12\n\n[old-school.checks]\nrank = 4\n"
    assert file.read_text() == f"# Ours\n{RULES}{added}"


async def test_a_chart_with_a_long_history_keeps_its_done_button_in_view(open_screen, daemon):
    await daemon.request("tomb", "execute_request", code="add Ann hp=99\n" + "hit Ann 1\n" * 20)
    page = await open_screen("Party and journal")
    await press(card(page, "Party"), "Ann")
    await page.get_by_role("tab", name="History").click()
    await expect(page.get_by_role("dialog").locator(".suture-story")).to_have_count(20)
    await expect(page.get_by_role("button", name="Done")).to_be_in_viewport()


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_every_page_passes_axe(open_screen, daemon, theme, tmp_path):
    fight = (
        "add Vincent hp=14\nadd Brawn hp=20\nhit Vincent 10 pierce\ncombat Vincent Brawn\nhit Brawn 3\nundo"
    )
    for campaign in ("tomb", "practice"):
        await daemon.request(campaign, "execute_request", code=fight)

    async def look(name, sign):
        await expect(sign.first).to_be_visible()
        await page.screenshot(path=SCREENSHOTS / f"screen-{theme}-{name}.png")
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(AXE.read_text(encoding="utf-8"))
        results = await page.evaluate("""async () => {
          for (const details of document.querySelectorAll("details")) details.open = true;
          const { violations, passes } = await axe.run({ preload: false });
          return { passes: passes.length, violations };
        }""")
        serious = [each for each in results["violations"] if each["impact"] in ("serious", "critical")]
        assert results["passes"]
        assert [(name, each["id"], node["html"]) for each in serious for node in each["nodes"]] == []

    page = await open_screen(address=daemon.screen_url.partition("#")[0], color_scheme=theme)
    await look("locked", page.get_by_text("needs its key"))
    await page.goto(daemon.screen_url)
    await look("start", page.get_by_role("link", name="tomb"))
    await go(page, "Party and journal")
    await card(page, "Journal").get_by_text("Why").nth(1).click()
    await look("campaign", card(page, "Party").get_by_role("button", name="Vincent"))
    await press(card(page, "Party"), "Vincent")
    await look("chart", page.locator("[data-treatment]"))
    await press(page, "Done")
    await go(page, "Practice table")
    await look("practice", page.locator("[data-treatment]"))
    await page.get_by_role("tab", name="Rest and travel").click()
    await look("practice-rest", page.get_by_label("How long"))
    await page.get_by_role("tab", name="Rules: ").click()
    await look("practice-rules", page.locator("[name=preset]"))
    await press(page, "Edit Vincent")
    await look("practice-edit", page.get_by_label("Maximum HP"))
    await press(page, "Cancel")
    await go(page, "House rules")
    await look("house-rules-form", page.get_by_role("heading", name="Damage types"))
    await rules_text(page)
    await press(page, "Add its numbers to edit")
    await expect(page.get_by_text("Not applied yet")).to_be_visible()
    await press(page, "Check")
    await look("house-rules", page.get_by_text("No mistakes"))
    await go(page, "Backups")
    await press(page, "Back up now")
    await look("backups", page.get_by_role("button", name="Download"))
    async with page.expect_download() as download:
        await press(page, "Download")
    await (await download.value).save_as(tmp_path / "mine.sqlite")
    await page.get_by_label("Restore from a file").set_input_files(tmp_path / "mine.sqlite")
    await look("restore", page.get_by_text("back to this backup?"))
