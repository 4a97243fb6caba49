"""A hit bleeds on turn change, and a button on the HUD treats it."""

import msgpack
import pytest
from playwright.async_api import expect

from tests.browser.game import eventually

BLOOD = "modules/suture/icons/counted/bleeding-2.svg"
DOWNED = "modules/suture/icons/downed.svg"
HELD = "modules/suture/icons/bandaged.svg"


@pytest.mark.also_in_firefox
async def test_the_example_of_play_survives_a_restart_and_a_reload(either_game):
    game, gm = either_game, either_game.gm
    pat = await game.world.join("Pat")
    # Discipline +9 cannot miss DL 10, and Medicine +13 cannot miss DL 14.
    brawn = await game.hero("Brawn", 20, medicine=13)
    vincent = await game.hero("Vincent", 14, discipline=9)
    await game.fight(brawn, vincent)

    await game.hit(vincent, 10, "pierce")
    assert (await gm.hp(vincent), await pat.icons(vincent)) == (4, [BLOOD])
    await game.turns()
    assert (await gm.hp(vincent), await pat.icons(vincent)) == (2, [BLOOD])
    await game.turns(2)
    assert (await gm.hp(vincent), await pat.icons(vincent)) == (0, [BLOOD, DOWNED])

    await game.daemon.kill()
    await game.daemon.start()
    await gm.reload()
    await expect(game.cards().last).to_contain_text("2 → 0 HP")

    await game.back()
    assert (await gm.hp(vincent), await pat.icons(vincent)) == (2, [BLOOD])
    await game.turns(2)
    assert await gm.hp(vincent) == 0

    palette = await game.palette(vincent)
    stop = palette.locator("[data-treatment=stop-bleeding]")
    await expect(stop).to_contain_text("DL 14")
    await stop.click()
    await eventually(lambda: pat.icons(vincent), [DOWNED, HELD])
    await expect(game.cards(pat).last).to_contain_text("Brawn stops the bleed")

    await game.daemon.kill()
    await game.daemon.start()
    await gm.reload()
    await expect(game.cards().last.get_by_role("button", name="Undo")).to_be_visible()
    await game.turns(2)
    shown = await game.show(vincent)
    assert (await pat.hp(vincent), shown["hp"], shown["blood_loss"], shown["bleeding"]) == (0, 0, 4, 0)


async def test_a_bleeding_turn_is_one_update_and_one_line_and_a_quiet_turn_is_neither(game):
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 14)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 5, "slash")

    before = len(game.world.writes)
    await game.turns()
    assert [(write.type, write.action) for write in game.world.writes[before:]] == [
        ("Combat", "update"),
        ("Actor", "update"),
        ("ChatMessage", "update"),
    ]
    before = len(game.world.writes)
    await game.turns()
    assert [write.type for write in game.world.writes[before:]] == ["Combat"]


NOTE_FRAMES = """() => {
  const { send } = WebSocket.prototype;
  window.frames_sent = [];
  WebSocket.prototype.send = function (frame) {
    if (typeof frame !== "string") frames_sent.push([...frame]);
    send.call(this, frame);
  };
}"""


@pytest.mark.parametrize("system", ["generic", "dnd5e", "pf2e"])
async def test_a_turn_is_two_requests_or_one_if_it_is_quiet(start_game, system):
    game = await start_game(system=system)
    gm = game.gm
    vincent, brawn = await game.hero("Vincent", 40), await game.hero("Brawn", 40)
    goblin = await game.monster("Goblin", 40)
    await game.fight(vincent, goblin, brawn)
    await game.hit(vincent, 10, "pierce")
    await game.hit(goblin, 5, "slash")
    # A card that is still waiting for an answer costs no request either.
    await gm.set_hp(brawn, 30)
    await expect(game.cards().filter(has_text="Brawn")).to_contain_text("Which type?")
    await game.quiet()
    await gm.page.evaluate(NOTE_FRAMES)

    async def requests_of_a_turn():
        await game.turns()
        frames = await gm.page.evaluate("() => frames_sent.splice(0)")
        types = (msgpack.unpackb(bytes(frame))["header"]["msg_type"] for frame in frames)
        return [each.removesuffix("_request") for each in types if each != "lease_request"]

    bleeding, quiet = ["turn", "report"], ["turn"]
    assert [await requests_of_a_turn() for _ in range(4)] == [bleeding, quiet, bleeding, bleeding]
    assert [await gm.hp(each) for each in (vincent, goblin, brawn)] == [28, 33, 30]
    await expect(gm.page.locator("#chat")).to_contain_text("30 → 28 HP")
    await expect(game.cards().last).to_contain_text("34 → 33 HP")


@pytest.mark.also_in_firefox
async def test_every_screen(game):
    """Leaves its pictures in screenshots/."""
    gm = game.gm
    brawn = await game.hero("Brawn", 20, medicine=4)
    vincent = await game.hero("Vincent", 24, discipline=9, speed=6)
    await game.hero("Laurel", 12, medicine=2)
    goblin = await game.monster("Goblin", 11)
    await game.fight(goblin, vincent, brawn)
    await game.hit(vincent, 5, "pierce", embedded="arrow", at="torso")
    await game.hit(vincent, 10, "slash", crit=True, at="left-leg")
    await game.turns()
    tick = game.cards().filter(has_text="Bleeds 2")
    await tick.get_by_text("Why").click()
    await expect(tick).to_contain_text("Bleed 2 (slash, left leg): 1 a round.")
    await game.turns()

    palette = await game.palette(vincent)
    offers = palette.locator(".suture-offer")
    await expect(offers).to_have_text(
        [
            "Pull out the arrowTorso75%DL 10",
            "Stop the bleedingLeft leg, 1 a round65%DL 12",
            "Stop the bleedingTorso, 1 a roundPull out the arrow first.DL 12",
        ]
    )
    await expect(offers.nth(2)).to_be_disabled()
    await game.photograph("palette")

    await gm.type_hp_on_sheet(goblin, 4)
    await expect(game.cards().last).to_contain_text("Which type?")
    chart = await game.chart(vincent)
    for text in ("7 / 24 HP", "Major wound, left leg", "−2 to all actions", "Arrow in "):
        await expect(chart).to_contain_text(text)
    await game.photograph("chart")
    await expect(await game.tab(chart, "History")).to_contain_text("Round 1")
