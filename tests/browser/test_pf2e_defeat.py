"""The skull on a pf2e foe, while Suture moves their HP.

pf2e marks a foe in a fight whom its own damage leaves at 0 HP, and nobody else. Under bleed-stun 10 piercing
bleeds 2 a turn, and fire never bleeds.
"""

import pytest

from tests.browser.game import eventually

HOLD_OUR_WRITES = """() => {
  const { send } = WebSocket.prototype;
  const held = (window.heldWrites = []);
  WebSocket.prototype.send = function (frame) {
    const isWrite = typeof frame === "string" && JSON.parse(frame).kind === "write";
    if (isWrite && (held.length || frame.includes("stamp"))) held.push(() => send.call(this, frame));
    else send.call(this, frame);
  };
  window.letGo = () => {
    WebSocket.prototype.send = send;
    for (const each of held) each();
  };
}"""
MARKS = """uuid => {
  const actor = fromUuidSync(uuid);
  return [actor.effects.filter(({ statuses }) => statuses.has("dead")).length, actor.combatant.defeated];
}"""


@pytest.fixture
async def game(start_game):
    return await start_game(system="pf2e")


@pytest.fixture
async def orc(game):
    """It has 20 HP left, and bleeds 2 on its turn, which is next."""
    vincent, orc = await game.hero("Vincent", 30), await game.monster("Orc", 30)
    await game.fight(vincent, orc)
    await game.gm.pf2e_strike(orc, {"piercing": 10})
    await shows(game, orc, 20, skull=False)
    return orc


async def shows(game, token, hp, *, skull):
    """The skull is on the token, once, and in the tracker."""

    async def read():
        await game.quiet()
        return [await game.gm.hp(token), *await game.gm.run(MARKS, token.actor_uuid)]

    await eventually(read, [hp, int(skull), skull])


async def next_turn_with_its_tick_held(game):
    await game.gm.run(HOLD_OUR_WRITES)
    await game.gm.next_turn()
    await eventually(lambda: game.gm.run("() => heldWrites.length"), 1)


async def test_pf2es_skull_outlasts_a_tick_that_lands_after_the_killing_blow(game, orc):
    assistant = await game.world.join("Assistant", gm=True)
    await next_turn_with_its_tick_held(game)
    await assistant.type_in_hud_bar(orc, "-25")
    await eventually(lambda: game.gm.run(MARKS, orc.actor_uuid), [1, True])
    await game.gm.run("() => letGo()")
    await shows(game, orc, 0, skull=True)
    await game.execute("undo")
    await shows(game, orc, 18, skull=False)


async def test_the_gms_skull_outlasts_a_tick_that_lands_after_it(game, orc):
    assistant = await game.world.join("Assistant", gm=True)
    await next_turn_with_its_tick_held(game)
    await assistant.toggle_defeated(orc)
    await eventually(lambda: game.gm.run(MARKS, orc.actor_uuid), [1, True])
    await game.gm.run("() => letGo()")
    await shows(game, orc, 18, skull=True)


async def test_pf2es_skull_goes_and_comes_back_with_the_turn_that_made_the_blow_enough(game, orc):
    await game.turns()
    await game.gm.pf2e_strike(orc, {"fire": 18})
    await shows(game, orc, 0, skull=True)
    for _ in range(2):
        await game.back()
        await shows(game, orc, 2, skull=False)
        await game.gm.reload()
        await game.connected()
        await game.turns()
        await shows(game, orc, 0, skull=True)


async def test_pf2es_skull_comes_back_after_two_ticks_have_been_taken_back(game, orc):
    await game.turns(3)
    await game.gm.pf2e_strike(orc, {"fire": 16})
    await shows(game, orc, 0, skull=True)
    for hp in (2, 2, 4):
        await game.back()
        await shows(game, orc, hp, skull=False)
    await game.turns(3)
    await shows(game, orc, 0, skull=True)


@pytest.mark.parametrize(("host_dying", "damage"), [(True, 20), (False, 60)])
async def test_pf2es_skull_follows_undo_and_redo_of_the_killing_blow(start_game, host_dying, damage):
    """The heavier blow kills by the rule set too."""
    game = await start_game(system="pf2e")
    await game.set_option("host-dying", host_dying)
    vincent, orc = await game.hero("Vincent", 30), await game.monster("Orc", 20)
    await game.fight(vincent, orc)
    await game.gm.pf2e_strike(orc, {"fire": damage})
    await shows(game, orc, 0, skull=True)
    for command, hp in [("undo", 20), ("redo", 0), ("undo", 20)]:
        await game.execute(command)
        await shows(game, orc, hp, skull=not hp)


@pytest.mark.parametrize("end", ["bleeding", "a hit of ours"])
async def test_a_blow_that_has_been_undone_leaves_no_skull_for_later(game, orc, end):
    await game.gm.pf2e_strike(orc, {"fire": 16})
    await game.gm.pf2e_strike(orc, {"fire": 4})
    await shows(game, orc, 0, skull=True)
    await game.execute("undo")
    await shows(game, orc, 4, skull=False)
    await (game.turns(3) if end == "bleeding" else game.hit(orc, 4, "fire"))
    await shows(game, orc, 0, skull=False)


async def test_one_tick_that_takes_all_that_an_undone_blow_took_brings_no_skull(game, orc):
    await game.gm.pf2e_strike(orc, {"fire": 18})
    await game.gm.pf2e_strike(orc, {"fire": 2})
    await shows(game, orc, 0, skull=True)
    await game.execute("undo")
    await shows(game, orc, 2, skull=False)
    await game.turns()
    await shows(game, orc, 0, skull=False)


async def test_a_tick_that_comes_again_brings_no_skull_after_a_lighter_blow(game, orc):
    await game.turns()
    await game.gm.pf2e_strike(orc, {"fire": 18})
    await shows(game, orc, 0, skull=True)
    await game.execute("undo")
    await game.back()
    await shows(game, orc, 20, skull=False)
    await game.gm.pf2e_strike(orc, {"fire": 18})
    await game.turns()
    await shows(game, orc, 0, skull=False)


async def test_a_blow_that_stands_brings_no_skull_to_a_new_tick_after_healing(game, orc):
    await game.gm.pf2e_strike(orc, {"fire": 20})
    await shows(game, orc, 0, skull=True)
    await game.execute(f"set {orc.actor_uuid} hp=2")
    await shows(game, orc, 2, skull=False)
    await game.turns()
    await shows(game, orc, 0, skull=False)


async def test_a_skull_that_the_gm_has_placed_anew_is_theirs(game, orc):
    await game.gm.pf2e_strike(orc, {"fire": 20})
    await shows(game, orc, 0, skull=True)
    for skull in (False, True):
        await game.gm.toggle_defeated(orc)
        await shows(game, orc, 0, skull=skull)
    await game.execute("undo")
    await shows(game, orc, 20, skull=True)


async def test_pf2es_own_undo_of_a_killing_blow_takes_the_skull(game, orc):
    taken = await game.gm.pf2e_strike(orc, {"fire": 20})
    await shows(game, orc, 0, skull=True)
    await game.gm.pf2e_undo(taken)
    await shows(game, orc, 20, skull=False)
    await game.execute("redo")
    await shows(game, orc, 0, skull=True)


async def test_undoing_the_healing_of_a_slain_foe_brings_the_skull_back(game, orc):
    await game.gm.pf2e_strike(orc, {"fire": 20})
    await shows(game, orc, 0, skull=True)
    await game.gm.pf2e_heal(orc, 5)
    await shows(game, orc, 5, skull=False)
    await game.execute("undo")
    await shows(game, orc, 0, skull=True)
