"""Hits on monsters while no paired browser is there. They end as if one had been, and stay secret.

Piercing bleeds 1 for every 5 points, as its victim's turn starts.
"""

import json

import pytest

from tests.browser.absence import catch_up, unseen
from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.forms import close_sheets
from tests.browser.game import eventually, link_state

FLAGS = "(uuid) => fromUuidSync(uuid).flags.suture"
SETTINGS = "() => [...game.settings.settings.values()].map((s) => game.settings.get(s.namespace, s.key))"


@pytest.fixture
async def table(start_game):
    game = await start_game(system="dnd5e")
    game.orc = await game.monster("Orc", 40)
    return game


@pytest.mark.parametrize("charted", [True, False], ids=["charted", "uncharted"])
async def test_a_monsters_hits_keep_their_types_and_bleed_for_the_turns_after(table, charted):
    game, orc = table, table.orc
    if charted:
        await game.fight(orc)
    async with unseen(game):
        helper = game.assistant
        if not charted:
            await helper.create_combat([orc])
            await helper.begin_combat()
        await helper.damage_from_card(orc, {"piercing": 10})
        await helper.next_turn()
        # A critical for 5 fire is one mark.
        await helper.damage_from_card(orc, {"fire": 5}, critical=True)
        await helper.next_turn()
    await stands_at(game, orc, 40 - 10 - 2 - 5 - 2, bleeding=2, wounds=[1])
    await nothing_is_asked(game)


async def test_skipping_leaves_a_new_monster_with_its_hp_and_no_wound(table):
    game = table
    async with unseen(game, answer="Skip"):
        for _ in range(2):
            await game.assistant.damage_from_card(game.orc, {"piercing": 10})
    await stands_at(game, game.orc, 20, bleeding=0)


async def test_the_types_are_read_by_a_gm_who_returns_before_the_daemon_does(table):
    game = table
    await game.quiet()
    await game.daemon.kill()
    await game.gm.close()
    helper = await game.world.join("Assistant", gm=True)
    await close_sheets(helper)
    await helper.damage_from_card(game.orc, {"piercing": 10})
    await helper.close()
    game.gm = await game.world.join("Gamemaster", gm=True)
    await eventually(lambda: link_state(game.gm), "away")
    await game.gm.damage_from_card(game.orc, {"piercing": 5})
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, game.orc, 25, bleeding=3)
    await nothing_is_asked(game)


async def test_the_types_are_read_by_a_browser_that_is_paired_only_afterwards(table):
    game = table
    await game.quiet()
    await game.gm.close()
    helper = await game.world.join("Assistant", gm=True)
    await close_sheets(helper)
    await helper.damage_from_card(game.orc, {"piercing": 10})
    await helper.reload()
    game.gm = helper
    await game.setup_window()
    await game.pair()
    await catch_up(game)
    await stands_at(game, game.orc, 30, bleeding=2)


async def test_a_player_can_read_nothing_of_such_a_hit(table):
    game, pat, other = table, await table.world.join("Pat"), await table.monster("Ogre", 40)
    async with unseen(game):
        await game.assistant.damage_from_card(game.orc, {"piercing": 777, "fire": 111}, critical=True)
        await game.assistant.damage_from_card(other, {"acid": 1})
        tags = [(await pat.run(FLAGS, each.actor_uuid))["write"] for each in (game.orc, other)]
    details = [json.loads(tag["details"]) for tag in tags]
    assert not {"damage", "parts", "critical", "sources"} & {*details[0], *details[1]}
    assert len(details[0]["sealed"]) == len(details[1]["sealed"])
    key = (await game.daemon.request(game.campaign, "roster_request"))["seal_key"]
    assert key in json.dumps(await game.gm.run(SETTINGS))
    assert key not in json.dumps(await pat.run(SETTINGS))


async def test_a_player_learns_nothing_by_putting_a_monsters_seal_on_their_own_hit(table):
    game, pat, ann = table, await table.world.join("Pat"), await table.hero("Ann", 30)
    forge = """async ([orc, ann]) => {
      const { id, details } = fromUuidSync(orc).flags.suture.write;
      const actor = fromUuidSync(ann);
      await actor.update({ "system.attributes.hp.value": 20 });
      const own = { ...JSON.parse(actor.flags.suture.write.details), sealed: JSON.parse(details).sealed };
      await actor.update({ "flags.suture.write": { id, details: JSON.stringify(own) } });
    }"""
    async with unseen(game):
        await game.assistant.damage_from_card(game.orc, {"piercing": 10})
        await pat.run(forge, [game.orc.actor_uuid, ann.actor_uuid])
    await stands_at(game, game.orc, 30, bleeding=2)
    await stands_at(game, ann, 20, bleeding=0)


async def toggle_dead(client, token):
    await client.toggle_status(token, "dead")
    await client.close_hud()


async def test_a_foe_that_is_marked_defeated_does_not_bleed_after_the_fight(table):
    game, orc = table, table.orc
    await game.fight(orc)
    async with unseen(game):
        await game.assistant.damage_from_card(orc, {"piercing": 10})
        await game.assistant.next_turn()
        await game.assistant.toggle_defeated(orc)
        await game.assistant.end_combat()
        await game.assistant.advance_time(60)
    await stands_at(game, orc, 30 - 2)


@pytest.mark.parametrize("charted", [True, False], ids=["charted", "uncharted"])
@pytest.mark.parametrize(("marked_at_first", "ticks"), [(False, 1), (True, 2)])
async def test_a_foe_bleeds_only_while_it_bears_no_dead_mark(table, charted, marked_at_first, ticks):
    game, orc, cellar = table, table.orc, await table.gm.create_scene("Cellar")
    if charted:
        await game.gm.damage_from_card(orc, {"piercing": 10})
    if marked_at_first:
        await toggle_dead(game.gm, orc)
    async with unseen(game):
        if not charted:
            await game.assistant.damage_from_card(orc, {"piercing": 10})
        orc = await game.assistant.move_token(orc, cellar, "teleport")
        await game.assistant.advance_time(6)
        await toggle_dead(game.assistant, orc)
        await game.assistant.advance_time(12)
    await stands_at(game, orc, 30 - 2 * ticks)
