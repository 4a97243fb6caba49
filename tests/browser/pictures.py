"""Remakes every picture of the manual, in docs/pictures: `pytest tests/browser/pictures.py`.

It plays one short evening in the Foundry double. Its name keeps it out of an ordinary run of the tests.
"""

from pathlib import Path

from playwright.async_api import expect

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
MOVE = "(window, position) => void foundry.applications.instances.get(window.id).setPosition(position)"


async def take(name, subject):
    await subject.screenshot(path=PICTURES / name, animations="disabled")


async def close(window):
    await window.locator("[data-action=close]").click()


async def test_take_the_manuals_pictures(start_game):
    game = await start_game(paired=False)
    gm = game.gm
    await gm.page.set_viewport_size({"width": 1220, "height": 880})
    setup = await game.pair()
    await setup.locator("[name=preset][value=as-printed]").check()
    await take("set-up.png", setup)
    await game.start(setup)
    brawn = await game.hero("Brawn", 20, medicine=4, kit=6)
    vincent = await game.hero("Vincent", 24, owner="Sam", discipline=9, speed=6)
    laurel = await game.hero("Laurel", 12, owner="Kim", medicine=2)
    goblin = await game.monster("Goblin", 18)
    await game.fight(goblin, vincent, brawn, laurel)
    await game.hit(vincent, 5, "pierce", embedded="arrow", at="torso")

    palette = await game.palette(vincent)
    await palette.locator("[name=hit]").fill("10 slash")
    await expect(palette.locator(".suture-hit")).to_contain_text("19 → 9")
    await take("palette.png", palette)
    await game.say_hit(palette, "10 slash crit left leg")
    await gm.close_hud()
    await game.hit(goblin, 6, "pierce")
    await game.hit(laurel, 4, "crush")
    await game.turns(2)
    await take("chat.png", gm.page.locator("#chat"))

    chart = await game.chart(vincent)
    await gm.close_hud()
    await expect(chart).to_contain_text("Down in 4 rounds")
    await chart.evaluate(MOVE, {"left": 76, "top": 70})
    await gm.page.mouse.move(0, 400)
    await take("chart.png", chart)
    await take("game.png", gm.page)
    await close(chart)

    pat = await game.world.join("Pat")
    await pat.page.keyboard.press("i")
    allies = pat.page.locator("#suture-allies")
    await allies.get_by_role("button", name="Treat Vincent").click()
    await expect(allies).to_contain_text("Pull out the arrow")
    await allies.evaluate(MOVE, {"height": 560})
    await take("allies.png", allies)

    await gm.end_combat()
    await game.execute("patch-up")
    party = await game.party()
    await party.get_by_label("How long").fill("3")
    await party.get_by_label("Unit").select_option(label="weeks")
    await party.get_by_role("button", name="Rest", exact=True).click()
    await expect(party.locator(".suture-rest-row")).to_have_count(3)
    await game.quiet()
    await party.evaluate(MOVE, {"height": 595})
    await take("rest.png", party)
