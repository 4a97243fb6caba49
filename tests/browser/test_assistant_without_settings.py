"""An assistant GM who may not modify settings plays on without the GM, and so leaves no notes of trackers.

Piercing bleeds 1 for every 5 points, as its victim's turn starts. Ann acts before Bob.
"""

import pytest

from tests.browser.absence import unseen
from tests.browser.checks import stands_at


@pytest.fixture
async def table(start_game):
    """Ann's turn of round 1. Bob has 50 HP left, and bleeds 2."""
    game = await start_game(system="dnd5e")
    game.world.add_assistant("Assistant")
    game.ann, game.bob = await game.hero("Ann", 60), await game.hero("Bob", 60)
    await game.fight(game.ann, game.bob)
    await game.gm.damage_from_card(game.bob, {"piercing": 10})
    return game


async def pass_turns(client, count):
    for _ in range(count):
        await client.next_turn()


async def has_no_notes_and_no_errors(assistant):
    assert await assistant.run("() => game.settings.get('suture', 'notes')") == ""
    assert (await assistant.notifications(), assistant.errors) == ([], [])


async def test_a_fight_is_played_with_the_members_that_it_has_at_the_end(table):
    """With notes, the orc would pay for its two turns before it was defeated."""
    game, orc = table, await table.monster("Orc", 40)
    await game.gm.add_combatant(orc, 1)
    await game.gm.damage_from_card(orc, {"piercing": 10})
    async with unseen(game):
        await pass_turns(game.assistant, 6)
        await game.assistant.toggle_defeated(orc)
        await pass_turns(game.assistant, 1)
        await has_no_notes_and_no_errors(game.assistant)
    await stands_at(game, game.bob, 50 - 3 * 2)
    await stands_at(game, orc, 30)


@pytest.mark.parametrize(("turns_after", "ticks"), [(1, 2), (4, 4)])
async def test_a_fight_that_has_ended_is_played_up_to_its_last_hit(table, turns_after, ticks):
    """Whole rounds after that have moved the world's time, and are paid for as time."""
    game = table
    async with unseen(game):
        await pass_turns(game.assistant, 4)
        await game.assistant.damage_from_card(game.ann, {"fire": 1})
        await pass_turns(game.assistant, turns_after)
        await game.assistant.end_combat()
        await has_no_notes_and_no_errors(game.assistant)
    await stands_at(game, game.ann, 59)
    await stands_at(game, game.bob, 50 - ticks * 2)
