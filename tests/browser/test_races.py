"""Two things at once: writes that collide, and tabs that compete for the lease."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.game import API, Game, eventually, link_state, tick_in_flight
from tests.foundry_double import World

TEMP = "system.attributes.hp.temp"


async def paired_co_gm(game):
    second = await game.world.join("Co-GM", gm=True)
    await game.setup_window(second)
    await (await game.pair(second)).get_by_role("button", name="Done").click()
    await game.connected(second)
    return second


async def test_a_write_that_collides_takes_nothing_from_the_other_ones_tag(game):
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 40)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    await pat.set_hp(vincent, 29)
    async with tick_in_flight(game, game.gm) as held:
        hit = asyncio.create_task(pat.set_hp(vincent, 26))
        await held.wait_for(2)
    await hit
    await game.quiet()
    assert await pat.hp(vincent) == 24


@pytest.mark.parametrize("hit_lands_first", [False, True])
async def test_a_hit_that_temporary_hp_absorb_costs_none_when_it_meets_a_tick(start_game, hit_lands_first):
    game = await start_game(system="dnd5e")
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 40)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    await pat.update_actor(vincent, {TEMP: 9})
    async with tick_in_flight(game, game.gm) as held:
        hit = asyncio.create_task(pat.type_in_hud_bar(vincent, "-4"))
        await held.wait_for(2)
        if hit_lands_first:
            held.reverse()
    await hit
    await game.quiet()
    assert await pat.hp(vincent) == 28


async def test_a_typed_loss_counts_once_when_it_meets_our_write_of_temporary_hp(start_game):
    game = await start_game(system="dnd5e")
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 40)
    await pat.update_actor(vincent, {TEMP: 9})
    async with game.world.holding_writes() as held:
        await game.gm.page.evaluate(API, ["hit", vincent.actor_uuid, 4, "fire"])
        await held.wait_for(1)
        typed = asyncio.create_task(pat.set_hp(vincent, 37))
        await held.wait_for(2)
        held.reverse()
    await typed
    await game.quiet()
    assert await pat.hp(vincent) == 37


@pytest.mark.parametrize(("theirs", "left"), [("hit", (37, 0)), ("grant", (40, 6))])
@pytest.mark.parametrize("ours_lands_last", [False, True])
async def test_two_writes_to_temporary_hp_both_count(start_game, theirs, left, ours_lands_last):
    game = await start_game(system="dnd5e")
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 40)
    await pat.update_actor(vincent, {TEMP: 5})
    async with game.world.holding_writes() as held:
        await game.gm.page.evaluate(API, ["hit", vincent.actor_uuid, 4, "fire"])
        await held.wait_for(1)
        write = asyncio.create_task(
            pat.type_in_hud_bar(vincent, "-4") if theirs == "hit" else pat.update_actor(vincent, {TEMP: 10})
        )
        await held.wait_for(2)
        if ours_lands_last:
            held.reverse()
    await write
    await game.quiet()
    temp = await pat.run(f"uuid => fromUuidSync(uuid).{TEMP}", vincent.actor_uuid)
    assert (await pat.hp(vincent), temp) == left


@pytest.mark.parametrize(("hp", "after", "statuses"), [(12, 14, set()), (5, 7, {"bloodied"})])
async def test_a_correction_does_not_cross_a_distant_players_bloodied(start_game, hp, after, statuses):
    """dnd5e refills them and takes Bloodied off, from the player's browser. By the rules a night heals 2."""
    game = await start_game(system="dnd5e", own_rules=True)
    pat, vincent = await game.world.join("Pat"), await game.hero("Vincent", 1, 24)
    await pat.set_hp(vincent, hp)
    await game.quiet()
    await pat.delay_frames(300)
    await pat.rest(vincent)
    await game.quiet()
    assert (await pat.hp(vincent), await pat.statuses(vincent)) == (after, statuses)


async def test_going_back_into_a_skipped_round_charges_none_of_it(game):
    tokens = [await game.hero(name, 40) for name in ("Brawn", "Vincent", "Laurel")]
    await game.fight(*tokens)
    await game.hit(tokens[1], 10, "pierce")
    await game.daemon.kill()
    await eventually(lambda: link_state(game.gm), "away")
    for _ in range(2):
        await game.gm.next_round()
    await game.daemon.start()
    window = await game.setup_window()
    await window.get_by_role("button", name="Skip them").click()
    await window.get_by_role("button", name="Done").click()
    await game.back()
    assert await game.gm.hp(tokens[1]) == 30


async def test_a_tab_that_has_taken_over_notices_an_outage(game):
    first, second = game.gm, await game.world.join("Gamemaster", gm=True)
    vincent = await game.hero("Vincent", 30)
    await first.close()
    game.gm = second
    await game.hit(vincent, 4, "fire")
    await game.daemon.kill()
    await eventually(lambda: link_state(second), "away", patience=5)


async def test_the_tab_that_kept_the_missed_events_gets_the_lease_back(start_game):
    game = await start_game(system="dnd5e")
    first, second, vincent = game.gm, await paired_co_gm(game), await game.hero("Vincent", 40)
    await game.quiet()
    await game.daemon.kill()
    await eventually(lambda: link_state(first), "away")
    await second.damage_from_card(vincent, {"piercing": 10})
    await second.damage_from_card(vincent, {"fire": 1})
    async with first.frozen():
        await game.daemon.start()
        # Long enough for the other tab to reconnect first.
        await asyncio.sleep(2)
    await eventually(lambda: link_state(first), "deciding", patience=10)
    await (await game.setup_window()).get_by_role("button", name="Apply them").click()
    await eventually(lambda: second.statuses(vincent), {"bleeding"})


async def test_the_others_are_told_that_the_holder_has_yet_to_decide(game):
    standing_by, vincent = await paired_co_gm(game), await game.hero("Vincent", 40, kit=1)
    relayed, pat = await game.world.join("Third GM", gm=True), await game.world.join("Pat")
    await game.daemon.kill()
    await eventually(lambda: link_state(game.gm), "away")
    for hp in (39, 38):
        await pat.set_hp(vincent, hp)
    await game.daemon.start()
    await eventually(lambda: link_state(game.gm), "deciding")
    await pat.reload()

    def asked(client):
        call = f"args => ({API})(args).then(() => 'done', error => error.message)"
        return client.run(call, ["treat", vincent.actor_uuid, "first-aid"])

    for client in (standing_by, relayed):
        await eventually(lambda client=client: link_state(client), "waiting", patience=10)
    for client in (standing_by, relayed, pat):
        assert "waits for a GM to apply or skip" in await asked(client)
    await (await game.setup_window()).get_by_role("button", name="Apply them").click()
    await game.connected(standing_by)
    await eventually(lambda: link_state(relayed), "relayed")
    assert await asked(pat) == "done"


async def test_events_that_another_tab_has_reported_do_not_come_back_after_a_reload(game):
    first, second = game.gm, await paired_co_gm(game)
    vincent = await game.hero("Vincent", 40)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    # The co-GM's tab is slow to connect, and notes a turn before it hears of the holder.
    await second.page.add_init_script(
        """const { send } = WebSocket.prototype;
        const held = [];
        WebSocket.prototype.send = function (frame) {
          if (typeof frame === "string" && !frame.includes('"hello"')) send.call(this, frame);
          else held.push(() => send.call(this, frame));
        };
        window.release = () => { WebSocket.prototype.send = send; for (const each of held) each(); };"""
    )
    await second.reload()
    await game.turns()
    await second.run("() => release()")
    await game.connected(second)
    await game.turns(2)

    await second.close()
    await first.close()
    game.gm = second = await game.world.join("Co-GM", gm=True)
    await eventually(lambda: link_state(second), "connected", patience=5)
    await game.quiet()
    assert await second.hp(vincent) == 24
    assert [write for write in game.world.writes if write.action == "delete"] == []


async def test_carrying_the_campaign_on_in_a_copy_disconnects_the_original(game, browser, module_dir):
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    async with World(browser, module_dir, world_id="a-copy", restore=game.world.snapshot()) as world:
        copy = Game(world, await world.join("Gamemaster", gm=True), game.daemon)
        await copy.setup_window()
        window = await copy.pair()
        await window.get_by_role("button", name="Carry the campaign on").click()
        await window.get_by_role("button", name="Yes, ").click()
        await eventually(lambda: link_state(game.gm), "mismatch", patience=5)
        await copy.connected()
        await copy.execute("wait 6s")
        assert (await copy.gm.hp(vincent), await game.gm.hp(vincent), world.errors) == (24, 25, [])


async def test_a_copy_that_was_standing_by_does_not_take_over(game, browser, module_dir):
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    async with World(browser, module_dir, restore=game.world.snapshot()) as world:
        copy = Game(world, await world.join("Gamemaster", gm=True), game.daemon)
        await copy.setup_window()
        await copy.pair()
        await copy.connected()
        await copy.gm.set_hp(vincent, 3)
        await retire_serial(game)
        await game.gm.close()
        await eventually(lambda: link_state(copy.gm), "mismatch", patience=10)
        assert (await game.show(vincent))["hp"] == 25


async def retire_serial(game):
    """As happens when the original world's GM reloads."""
    world = {"id": "test-world", "serial": await game.gm.run("() => game.settings.get('suture', 'serial')")}
    world["serial"] = (await game.daemon.request(game.campaign, "serial_request", world=world))["serial"]
    await game.daemon.request(game.campaign, "serial_request", world=world, written=True)


async def test_a_fault_while_taking_over_is_shown_and_tried_again(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    await game.daemon.kill()
    await gm.run(
        """uuid => Object.defineProperty(fromUuidSync(uuid), "getFlag", {
          configurable: true, value() { throw new Error("A broken sheet"); },
        }) && null""",
        vincent.actor_uuid,
    )
    await game.daemon.start()
    await eventually(lambda: link_state(gm), "failed", patience=10)
    await expect(await game.setup_window()).to_contain_text("A broken sheet")
    await gm.run("uuid => delete fromUuidSync(uuid).getFlag", vincent.actor_uuid)
    await game.connected()
