"""A RollTable as a wound table, from the header of its sheet."""

import pytest
from playwright.async_api import expect

from tests.browser.game import SCREENSHOTS, eventually

EYE = (
    "<p><strong>Lost Eye.</strong> Half @UUID[JournalEntry.abcdefghijklmnop]{blind}&nbsp;for [[/r 1d4 # x]]"
    ' miles.</p><section class="secret"><p>The hag has it.</p></section>'
    '<p>&lt;b&gt;Ouch&lt;/b&gt;<img src="x" onerror="console.error(1)"></p>'
)
# As a table made before Foundry 13 has it, and as one made since.
OLDER = {"range": [1, 1], "description": EYE}
NEWER = {"range": [2, 6], "name": "Limp", "description": "<p>Slow.</p>"}


async def importing(game, formula, *results):
    table = {"name": "Lingering", "formula": formula, "results": results}
    await game.gm.run(
        "async table => void (await RollTable.create(table)).sheet.render({ force: true })", table
    )
    sheet = game.gm.page.locator(".roll-table-sheet").last
    await game.gm.press_in_header(sheet, "Use as a wound table…")
    window = game.gm.page.locator(".suture-import-window")
    await expect(window).to_be_visible()
    await sheet.locator("[data-action=close]").dispatch_event("click")
    return window


@pytest.mark.parametrize(("system", "generation"), [("dnd5e", 13), ("pf2e", 14)])
async def test_a_lost_eye_outlasts_the_systems_rest_until_regenerate(start_game, system, generation):
    game = await start_game(preset="heroic", system=system, generation=generation)
    gm, ann, ogre = game.gm, await game.hero("Ann", 44), await game.monster("Ogre", 59)
    await gm.give_weapon(ogre, "Club")
    await (await importing(game, "1d1", OLDER)).get_by_role("button", name="Import").click()
    await expect(gm.page.locator(".suture-import-window")).to_have_count(0)

    async def wounds():
        shown = await game.show(ann)
        return [wound["name"] for wound in shown["rolled_wounds"]]

    await gm.attack(ogre, "Club", ann, {"bludgeoning": 3}, critical=True)
    await eventually(wounds, ["Lost Eye"])
    await (gm.rest(ann) if system == "dnd5e" else gm.pf2e_rest(ann))
    await game.quiet()
    chart = await game.chart(ann)
    await expect(chart).to_contain_text("Half blind for 1d4 miles. <b>Ouch</b> Permanent.")
    await gm.page.screenshot(path=SCREENSHOTS / "rolled-wound.png")
    await chart.locator("[data-action=close]").click()

    await gm.give_item(
        ann, "Regenerate", "spell", ["heal"], **({"slug": "regenerate"} if system == "pf2e" else {})
    )
    await gm.use_item(ann, "Regenerate")
    await eventually(wounds, [])


async def test_the_gm_is_told_what_will_not_do_and_chooses_what_heals(start_game):
    game = await start_game()
    await game.execute("rules wound-tables")
    window = await importing(game, "1d8", OLDER, NEWER)
    await expect(window).to_contain_text("No result covers 7-8 on the d8")
    await window.locator("[data-action=close]").click()

    window = await importing(game, "1d6", NEWER, OLDER)
    await window.get_by_label("Limp").select_option(label="Heals with time")
    await window.get_by_label("In place of the table for").select_option("slash")
    await game.gm.page.screenshot(path=SCREENSHOTS / "import-table.png")
    await window.get_by_role("button", name="Import").click()
    await expect(window).to_have_count(0)
    played = "add Bo hp=30\ndice 1 4\nhit Bo 10 slash\nhit Bo 10 slash\nrest 3d\nshow Bo"
    (shown,) = await game.execute(played)
    assert [wound["name"] for wound in shown["wounds"]] == ["Lost Eye"]
