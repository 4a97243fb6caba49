"""A routine bleed is written as the tracker moves, without waiting for the daemon's answer."""

import os
import signal
from contextlib import contextmanager

import pytest
from playwright.async_api import expect

from tests.browser.checks import stands_at
from tests.browser.game import eventually, tick_in_flight
from tests.browser.test_races import paired_co_gm


@contextmanager
def paused(daemon):
    os.kill(daemon.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(daemon.pid, signal.SIGCONT)


async def bleeding_next(game):
    """Vincent has 20 HP and bleeds 2, and his turn is next."""
    goblin, vincent = await game.monster("Goblin", 30), await game.hero("Vincent", 30)
    await game.fight(goblin, vincent)
    await game.hit(vincent, 10, "pierce")
    await game.quiet()
    return vincent


def hp_writes(game):
    return [each for each in game.world.writes if "stamp" in str(each.data) and each.action == "update"]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot pause a process by a signal")
@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_the_sheet_does_not_wait_for_the_daemon_and_is_written_once(start_game, system):
    game = await start_game(system=system)
    vincent = await bleeding_next(game)
    earlier = len(hp_writes(game))
    with paused(game.daemon):
        await game.gm.next_turn()
        await eventually(lambda: game.gm.hp(vincent), 18)
    await game.quiet()
    assert (await game.gm.hp(vincent), (await game.show(vincent))["hp"]) == (18, 18)
    assert len(hp_writes(game)) == earlier + 1
    await expect(game.cards().last).to_contain_text("20 → 18 HP")
    await game.back()
    assert await game.gm.hp(vincent) == 20


async def test_a_treatment_from_elsewhere_leaves_nothing_to_write(game):
    vincent = await bleeding_next(game)
    await game.execute("treat Vincent stop-bleeding total=20")
    earlier = len(hp_writes(game))
    await game.turns()
    assert (await game.gm.hp(vincent), len(hp_writes(game))) == (20, earlier)


async def test_a_reply_that_is_passed_on_to_a_player_holds_no_forecast(game):
    pat = await game.world.join("Pat")
    vincent, goblin = await game.hero("Vincent", 30), await game.monster("Goblin", 30)
    await game.fight(vincent, goblin)
    await game.hit(goblin, 10, "pierce")
    await game.chart(vincent, pat)
    assert "forecast" not in "".join(pat.received)


async def test_a_hit_that_lands_before_the_ticks_write_does_not_bleed_on_that_turn(start_game):
    game = await start_game(system="dnd5e")
    pat, vincent = await game.world.join("Pat"), await bleeding_next(game)
    card = await pat.roll_damage({"piercing": 5})
    await game.quiet()
    await game.gm.delay_frames(1000)
    await game.gm.next_turn()
    await eventually(pat.turn, (1, "Vincent"))
    await pat.choose_on_card(card, [vincent], "Apply Damage")
    await stands_at(game, vincent, 13, bleeding=3)


async def test_a_co_gms_hit_comes_after_a_turn_whose_write_is_slow(game):
    vincent = await bleeding_next(game)
    second = await paired_co_gm(game)
    palette = await game.palette(vincent, second)

    async def hp_on_chart():
        return (await game.show(vincent))["hp"]

    async with tick_in_flight(game, game.gm, move=game.gm.next_turn):
        await eventually(hp_on_chart, 18)
        await game.say_hit(palette, "5 pierce")
    await stands_at(game, vincent, 13, bleeding=3)


async def test_a_tick_that_the_sheet_does_not_take_is_told_from_the_true_hp(game):
    vincent = await bleeding_next(game)
    await game.gm.run("() => { Hooks.on('preUpdateActor', (_, changed) => { delete changed.system; }) }")
    await game.turns()
    await stands_at(game, vincent, 20)
    await expect(game.cards().last).to_contain_text("20 → 18 HP")
