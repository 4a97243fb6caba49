"""Playing beside Calendaria, whose clock moves once a minute and whose rests have lengths of their own."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually
from tests.foundry_double import calendar_play as calendar

MINUTE, HOUR = 60, 3600


@pytest.fixture
def start_with_calendar(start_game):
    async def start(system="dnd5e", **settings):
        game = await start_game(generation=14, system=system, modules=["calendaria"], own_rules=True)
        await calendar.configure(game.gm, **settings)
        return game

    return start


async def test_a_running_clock_plays_a_bleed_on_one_card_and_stops_before_the_drop(start_with_calendar):
    game = await start_with_calendar(followsPause=True)
    gm, vincent = game.gm, await game.hero("Vincent", 40)
    await game.hit(vincent, 5, "slash")
    await calendar.start_or_stop(gm)
    # Bleeding 1 a round is 10 HP a minute. Pausing commits the half minute that had built up.
    await calendar.let_run(gm, 2 * MINUTE + 30)
    await calendar.pause(gm)
    await calendar.let_run(gm, 5 * MINUTE)
    await eventually(lambda: gm.hp(vincent), 35 - 25)
    await game.quiet()
    await expect(game.cards()).to_have_count(2)
    await expect(gm.page.locator(".suture-owed")).to_have_count(0)

    await calendar.pause(gm, paused=False)
    await calendar.let_run(gm, 3 * MINUTE)
    await expect(game.cards().last).to_contain_text("Is about to drop")
    await expect(game.cards().last).to_contain_text("2 minutes owed")
    await game.quiet()
    assert (await gm.hp(vincent), await game.cards().count()) == (1, 3)
    await game.photograph("running-calendar")


async def test_a_clock_that_runs_in_a_fight_charges_nobody_twice(start_with_calendar):
    game = await start_with_calendar(runsInCombat=True)
    gm, vincent = game.gm, await game.hero("Vincent", 40)
    await calendar.start_or_stop(gm)
    await game.fight(vincent)
    await game.hit(vincent, 5, "slash")
    for _ in range(2):
        await calendar.let_run(gm, 2 * MINUTE)
        await game.turns()
    assert (await gm.hp(vincent), await gm.world_time()) == (33, 4 * MINUTE)
    await expect(gm.page.locator(".suture-owed")).to_have_count(0)

    await calendar.let_run(gm, 12 * MINUTE)
    await expect(game.cards().last).to_contain_text("Vincent is at risk")
    await expect(game.cards().last).to_contain_text("12 minutes owed")
    await game.photograph("slow-turn")
    await game.turns()
    await expect(gm.page.locator(".suture-owed")).to_have_count(0)
    assert await gm.hp(vincent) == 32


@pytest.mark.parametrize(
    ("system", "settings", "hours", "hurt"),
    [
        ("dnd5e", {"longRest": "newDay"}, 10, 20),
        ("pf2e", {"longRest": "fixed", "longRestHours": 6}, 6, 0),
    ],
)
async def test_a_partys_rest_and_the_calendars_night_count_once(
    start_with_calendar, system, settings, hours, hurt
):
    game = await start_with_calendar(system, restsTakeTime=True, **settings)
    gm = game.gm
    await gm.advance_time(22 * HOUR)
    heroes = [await game.hero(name, 30 - hurt, 30) for name in ("Brawn", "Laurel")]
    for hero in heroes:
        await game.palette(hero)
        await gm.close_hud()
        await game.execute(f"expose {hero.actor_uuid} cholera total=10")
    if system == "dnd5e":
        await gm.rest(await gm.create_group("Party", heroes))
    else:
        await gm.pf2e_rest(heroes[0])
        # A player's rest moves no clock.
        await (await game.world.join("Pat")).pf2e_rest(heroes[1])
    await eventually(gm.world_time, (22 + hours) * HOUR)
    await game.quiet()
    assert [await gm.hp(hero) for hero in heroes] == [min(30, 30 - hurt + 2)] * 2

    async def stages():
        await game.quiet()
        return [(await game.show(hero))["afflictions"][0]["stage"] for hero in heroes]

    # Cholera shows 12 hours after it was caught.
    await gm.advance_time((12 - hours) * HOUR - MINUTE)
    assert await stages() == [0, 0]
    await calendar.start_or_stop(gm)
    await calendar.let_run(gm, MINUTE)
    await eventually(stages, [1, 1])
