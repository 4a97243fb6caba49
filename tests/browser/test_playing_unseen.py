"""Hits, healing, rests and turns while no paired browser is there. They end as if one had been.

Piercing bleeds 1 for every 5 points, as its victim's turn starts. Ann acts before Bob.
"""

import json

import pytest
from playwright.async_api import expect

from tests.browser.absence import catch_up, unseen
from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.forms import close_sheets, undo
from tests.browser.game import eventually, link_state

RENAME_300_TIMES = """async (uuid) => {
  const token = fromUuidSync(uuid).getActiveTokens()[0].document;
  for (let count = 0; count < 300; count++) await token.update({ name: count % 2 ? "Ann" : "Anne" });
}"""


@pytest.fixture
async def table(start_game):
    game = await start_game(system="dnd5e")
    game.pat = await game.world.join("Pat")
    game.ann, game.bob = await game.hero("Ann", 60), await game.hero("Bob", 60)
    for hero in game.ann, game.bob:
        await game.gm.damage_from_card(hero, {"fire": 1})
    return game


async def pass_turns(client, count):
    for _ in range(count):
        await client.next_turn()


async def test_each_hit_keeps_its_type_and_its_own_undo(table):
    game = table
    async with unseen(game):
        await game.pat.type_on_sheet(game.ann, "temp", "10")
        await close_sheets(game.pat)
        for parts in {"piercing": 10}, {"piercing": 5}, {"fire": 3}:
            await game.pat.damage_from_card(game.ann, parts)
    await stands_at(game, game.ann, 51, bleeding=3)
    await nothing_is_asked(game)
    await undo(game, "Takes 5")
    await stands_at(game, game.ann, 56, bleeding=2)


async def test_healing_does_not_hide_the_hit_before_it(table):
    game = table
    async with unseen(game):
        await game.pat.damage_from_card(game.ann, {"piercing": 10})
        await game.assistant.apply_card(await game.assistant.roll_damage({"healing": 10}), [game.ann])
    await stands_at(game, game.ann, 59, bleeding=2)


async def test_each_wound_bleeds_for_the_turns_that_followed_it(table):
    game = table
    await game.fight(game.ann, game.bob)
    async with unseen(game):
        await pass_turns(game.assistant, 2)
        # On Ann's turn of round 2, so Bob's is still to come.
        await game.pat.damage_from_card(game.ann, {"piercing": 10})
        await game.pat.damage_from_card(game.bob, {"piercing": 5})
        await pass_turns(game.assistant, 3)
        await game.pat.damage_from_card(game.ann, {"piercing": 5})
        await pass_turns(game.assistant, 1)
    ann, bob = 59 - 10 - 2 - 5 - 3, 59 - 5 - 1 - 1
    await stands_at(game, game.ann, ann, bleeding=3)
    await stands_at(game, game.bob, bob, bleeding=1)
    await game.gm.reload()
    await game.connected()
    await game.back()
    await stands_at(game, game.ann, ann + 3)
    await game.turns(2)
    await stands_at(game, game.ann, ann)
    await stands_at(game, game.bob, bob - 1)


async def test_a_fight_that_began_unseen_and_its_time_count_once(table):
    game = table
    goblin = await game.monster("Goblin", 7)
    async with unseen(game):
        await game.assistant.create_combat([game.ann, goblin])
        await game.assistant.begin_combat()
        await game.pat.damage_from_card(game.ann, {"piercing": 10})
        await pass_turns(game.assistant, 5)
    await stands_at(game, game.ann, 49 - 2 * 2)
    await game.gm.end_combat()
    await game.gm.advance_time(6)
    await stands_at(game, game.ann, 49 - 3 * 2)


async def test_a_fight_that_ended_unseen_is_paid_for_to_its_last_turn(table):
    game = table
    await game.fight(game.ann, game.bob)
    async with unseen(game):
        await game.pat.damage_from_card(game.bob, {"piercing": 10})
        await pass_turns(game.assistant, 23)
        await game.assistant.end_combat()
    await stands_at(game, game.bob, 49 - 12 * 2)
    await expect(game.cards().last).to_contain_text("One is still in danger")


async def test_a_fight_that_came_and_went_is_charged_after_the_time_before_it(table):
    game = table
    await game.gm.damage_from_card(game.ann, {"piercing": 10})
    async with unseen(game):
        await game.assistant.advance_time(30)
        await game.assistant.create_combat([game.ann, game.bob])
        await game.assistant.begin_combat()
        await pass_turns(game.assistant, 4)
        await game.assistant.end_combat()
    await stands_at(game, game.ann, 49 - 5 * 2 - 3 * 2)
    await game.gm.reload()
    await game.connected()
    await stands_at(game, game.ann, 49 - 5 * 2 - 3 * 2)


async def test_a_foe_pays_for_the_turns_before_it_was_defeated_and_no_others(table):
    game, orc = table, await table.monster("Orc", 40)
    await game.gm.damage_from_card(orc, {"piercing": 10})
    await game.fight(game.ann, orc)
    async with unseen(game):
        await pass_turns(game.assistant, 4)
        await game.assistant.toggle_defeated(orc)
        await pass_turns(game.assistant, 6)
    await stands_at(game, orc, 30 - 2 * 2)


async def test_a_hit_keeps_its_place_when_the_attacker_has_left_the_tracker(table):
    game, orc = table, await table.monster("Orc", 9)
    await game.fight(orc, game.ann)
    async with unseen(game):
        await game.pat.damage_from_card(game.ann, {"piercing": 10})
        await pass_turns(game.assistant, 3)
        await game.assistant.delete_combatant(orc)
    await stands_at(game, game.ann, 49 - 2 * 2)


async def test_a_player_who_rolls_initiative_late_changes_the_order_of_what_is_played(table):
    game, orc = table, await table.monster("Orc", 9)
    await game.gm.damage_from_card(game.ann, {"piercing": 10})
    async with unseen(game):
        await game.assistant.create_combat([game.ann, game.bob, orc])
        await game.assistant.begin_combat()
        await game.pat.set_initiative(game.bob, 30)
        # To Bob's turn of round 2, which is now before Ann's.
        await pass_turns(game.assistant, 2)
        await game.pat.damage_from_card(game.ann, {"piercing": 10})
        await pass_turns(game.assistant, 1)
    await stands_at(game, game.ann, 49 - 2 - 10 - 4)


async def test_time_that_passed_unseen_is_not_charged_to_a_wound_from_a_later_outage(table):
    game = table
    await game.quiet()
    await game.daemon.kill()
    await game.gm.close()
    assistant = await game.world.join("Assistant", gm=True)
    await assistant.advance_time(30)
    await assistant.close()
    game.gm = await game.world.join("Gamemaster", gm=True)
    await eventually(lambda: link_state(game.gm), "away")
    await game.pat.damage_from_card(game.ann, {"piercing": 10})
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, game.ann, 49, bleeding=2)


async def test_previous_turn_gives_its_tick_back(table):
    game = table
    await game.gm.damage_from_card(game.bob, {"piercing": 10})
    await game.fight(game.ann, game.bob)
    await game.turns(3)
    await stands_at(game, game.bob, 45)
    async with unseen(game):
        await game.assistant.previous_turn()
    await stands_at(game, game.bob, 47)


async def test_a_character_who_was_made_meanwhile_has_their_wound(table):
    game = table
    async with unseen(game):
        actor = await game.assistant.create_actor("Cy", 30, linked=True, owner="Pat")
        cy = await game.assistant.place_token(actor)
        await game.pat.damage_from_card(cy, {"piercing": 10})
    await stands_at(game, cy, 20, bleeding=2)


async def test_an_outage_too_long_for_the_backlog_is_still_played_in_order(table):
    game, gm = table, table.gm
    await game.fight(game.ann, game.bob)
    await game.daemon.kill()
    await eventually(lambda: link_state(gm), "away")
    await gm.damage_from_card(game.bob, {"piercing": 10})
    await pass_turns(gm, 4)
    await gm.run(RENAME_300_TIMES, game.ann.actor_uuid)
    await gm.damage_from_card(game.bob, {"fire": 3})
    await pass_turns(gm, 2)
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, game.bob, 59 - 10 - 3 - 3 * 2, bleeding=2)


async def test_a_fight_that_a_watching_tab_has_told_of_is_not_played_again_from_its_notes(table):
    game, gm = table, table.gm
    await gm.damage_from_card(game.ann, {"piercing": 10})
    await game.quiet()
    await game.daemon.kill()
    await eventually(lambda: link_state(gm), "away")
    await gm.create_combat([game.ann, game.bob])
    await gm.begin_combat()
    await pass_turns(gm, 2)
    await gm.end_combat()
    await game.world.settled()
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, game.ann, 49 - 2 * 2)


async def test_skipped_they_leave_the_sheets_as_they_stand(table):
    game = table
    await game.fight(game.ann, game.bob)
    async with unseen(game, answer="Skip them"):
        for _ in range(2):
            await game.pat.damage_from_card(game.ann, {"piercing": 10})
            await pass_turns(game.assistant, 2)
    await game.turns(2)
    await stands_at(game, game.ann, 39, bleeding=0)


async def test_the_question_counts_every_hit(table):
    game = table
    await game.quiet()
    await game.gm.close()
    await game.world.settled()
    for _ in range(3):
        await game.pat.damage_from_card(game.ann, {"fire": 2})
    game.gm = await game.world.join("Gamemaster", gm=True)
    await eventually(lambda: link_state(game.gm), "deciding")
    await expect(await game.setup_window()).to_contain_text("Changes of HP: 3")


async def test_two_nights_of_two_sleepers_are_two_nights(table):
    game = table
    # Cholera shows after 12 hours. Bob's first night would add to hers, were hers both played before it.
    await game.execute(f"set {game.ann.actor_uuid} disease-defense=1\nexpose {game.ann.actor_uuid} cholera")
    async with unseen(game):
        for _ in range(2):
            for hero in game.ann, game.bob:
                await game.pat.rest(hero)
                await close_sheets(game.pat)
        await game.pat.damage_from_card(game.bob, {"fire": 2})
    await stands_at(game, game.bob, 58)
    assert (await game.show(game.ann))["afflictions"][0]["stage"] == 1


@pytest.mark.parametrize("is_stabbed", [True, False])
async def test_the_past_goes_ahead_of_what_a_gm_notes_while_the_daemon_is_down(table, is_stabbed):
    game = table
    await game.fight(game.ann, game.bob)
    await game.daemon.kill()
    await game.gm.close()
    assistant = await game.world.join("Assistant", gm=True)
    await close_sheets(assistant)
    if is_stabbed:
        await game.pat.damage_from_card(game.ann, {"piercing": 5})
    await pass_turns(assistant, 4)
    await assistant.close()
    game.gm = await game.world.join("Gamemaster", gm=True)
    await eventually(lambda: link_state(game.gm), "away")
    await game.pat.damage_from_card(game.ann, {"piercing": 10})
    await pass_turns(game.gm, 2)
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, game.ann, 59 - 10 - 2 - (5 + 3 * 1 if is_stabbed else 0))


@pytest.mark.parametrize("earlier", ["nonsense", [3, None], [{"write": {"id": 1}, "hp": "x"}]])
async def test_a_tag_that_its_owner_has_spoiled_holds_nobody_else_up(table, earlier):
    game = table
    await game.fight(game.ann, game.bob)
    await game.gm.damage_from_card(game.bob, {"piercing": 5})
    details = {"actor": game.ann.actor_uuid, "after": "", "old": 59, "when": {}, "earlier": earlier}
    async with unseen(game):
        script = "async ([uuid, tag]) => void (await fromUuidSync(uuid).setFlag('suture', 'write', tag))"
        await game.pat.run(script, [game.ann.actor_uuid, {"id": "x", "details": json.dumps(details)}])
        await pass_turns(game.assistant, 3)
    await stands_at(game, game.bob, 54 - 2)


@pytest.mark.parametrize("fighting", [False, True])
async def test_a_players_own_dead_mark_stops_the_bleeding_from_then_on(table, fighting):
    game = table
    if fighting:
        await game.fight(game.ann, game.bob)
    await game.gm.damage_from_card(game.ann, {"piercing": 10})

    async def a_round_passes():
        await (pass_turns(game.assistant, 2) if fighting else game.assistant.advance_time(6))

    async with unseen(game):
        await a_round_passes()
        await game.pat.toggle_status(game.ann, "dead")
        await game.pat.close_hud()
        await a_round_passes()
    await stands_at(game, game.ann, 49 - 2)


@pytest.mark.parametrize(("marked_at_first", "ticks"), [(False, 1), (True, 2)])
async def test_a_players_own_dead_mark_keeps_its_place_with_no_gm_at_all(table, marked_at_first, ticks):
    game, pat = table, table.pat
    await game.fight(game.bob, game.ann)
    await game.gm.damage_from_card(game.ann, {"piercing": 10})

    async def toggle_dead():
        await pat.toggle_status(game.ann, "dead")
        await pat.close_hud()

    if marked_at_first:
        await toggle_dead()
    await game.quiet()
    await game.gm.close()
    await pass_turns(pat, 2)
    await toggle_dead()
    await pass_turns(pat, 4)
    game.gm = await game.world.join("Gamemaster", gm=True)
    await catch_up(game)
    await stands_at(game, game.ann, 49 - 2 * ticks)
