"""Tokens that are moved, copied, linked or unlinked while no paired browser is there, or the daemon is down.

Everyone has 30 HP. Piercing bleeds 1 for every 5 points, as its victim's turn starts.
"""

import contextlib

import pytest

from tests.browser.absence import catch_up, unseen
from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.forms import close_sheets, undo
from tests.browser.game import eventually, link_state

any_way = pytest.mark.parametrize("way", ["cut", "copy", "teleport"])
charted_or_not = pytest.mark.parametrize("charted", [True, False], ids=["charted", "uncharted"])


@pytest.fixture
async def table(start_game):
    game = await start_game(system="dnd5e")
    game.goblin, game.cellar = await game.monster("Goblin", 30), await game.gm.create_scene("Cellar")
    return game


async def stab(client, token, amount):
    await client.damage_from_card(token, {"piercing": amount})


async def a_round_passes(game):
    await game.quiet()
    await game.execute("wait 6s")


async def patients(game):
    await game.quiet()
    return set((await game.daemon.request(game.campaign, "roster_request"))["patients"])


def actor_id(token):
    return token.actor_uuid.rpartition(".")[2]


@any_way
@charted_or_not
async def test_a_moved_token_has_the_wounds_from_before_and_after(table, way, charted):
    game = table
    if charted:
        await stab(game.gm, game.goblin, 5)
    async with unseen(game):
        for amount in (10,) if charted else (5, 10):
            await stab(game.assistant, game.goblin, amount)
        moved = await game.assistant.move_token(game.goblin, game.cellar, way)
        await stab(game.assistant, moved, 5)
    await stands_at(game, moved, 10, bleeding=4)
    await nothing_is_asked(game)
    assert await patients(game) == {moved.actor_uuid}
    await game.gm.reload()
    await game.connected()
    await a_round_passes(game)
    await stands_at(game, moved, 6, bleeding=4)


@pytest.mark.parametrize("way", ["cut", "teleport"])
async def test_a_fighter_bleeds_on_each_turn_on_either_side_of_a_move(table, way):
    game = table
    await game.fight(game.goblin)
    async with unseen(game):
        await stab(game.assistant, game.goblin, 10)
        await game.assistant.next_turn()
        moved = await game.assistant.move_token(game.goblin, game.cellar, way)
        await game.assistant.next_turn()
        await stab(game.assistant, moved, 5)
        await game.assistant.next_turn()
    await stands_at(game, moved, 30 - 10 - 2 - 2 - 5 - 3, bleeding=3)
    await undo(game, "Takes 10")
    await stands_at(game, moved, 30 - 5 - 1, bleeding=1)


async def test_a_token_that_goes_there_and_back_has_each_wound_once(table):
    game, goblin = table, table.goblin
    home = goblin.uuid.split(".")[1]
    await stab(game.gm, goblin, 5)
    async with unseen(game):
        for scene in game.cellar, home, game.cellar, home:
            goblin = await game.assistant.move_token(goblin, scene, "teleport")
            await stab(game.assistant, goblin, 5)
    await stands_at(game, goblin, 5, bleeding=5)
    assert await patients(game) == {goblin.actor_uuid}
    await nothing_is_asked(game)


@pytest.mark.parametrize("kind", ["token", "actor"])
async def test_a_copy_has_the_wounds_that_its_original_then_had(table, kind):
    game = table
    original = game.goblin if kind == "token" else await game.hero("Ann", 30)
    async with unseen(game):
        helper = game.assistant
        await stab(helper, original, 10)
        await helper.advance_time(6)
        if kind == "token":
            await helper.copy(original)
            copy = await helper.paste()
        else:
            copy = await helper.place_token(await helper.duplicate_actor(actor_id(original)))
        await stab(helper, original, 5)
        await helper.damage_from_card(copy, {"fire": 3})
        await helper.advance_time(6)
    await stands_at(game, original, 30 - 10 - 2 - 5 - 3, bleeding=3)
    await stands_at(game, copy, 30 - 10 - 2 - 3 - 2, bleeding=2)


async def test_a_copy_that_joins_the_fight_bleeds_on_its_own_turns(table):
    game = table
    await game.fight(game.goblin)
    async with unseen(game):
        helper = game.assistant
        await stab(helper, game.goblin, 10)
        await helper.copy(game.goblin)
        copy = await helper.paste()
        await helper.add_combatant(copy)
        for _ in range(3):
            await helper.next_turn()
    await stands_at(game, game.goblin, 20 - 2, bleeding=2)
    await stands_at(game, copy, 20 - 2 * 2, bleeding=2)


@charted_or_not
async def test_a_token_that_is_linked_brings_its_wounds_to_the_actor(table, charted):
    game = table
    if charted:
        await stab(game.gm, game.goblin, 5)
    async with unseen(game):
        for amount in (10,) if charted else (5, 10):
            await stab(game.assistant, game.goblin, amount)
        linked = await game.assistant.link_token(game.goblin)
        await stab(game.assistant, linked, 5)
    # The sheet is now the sidebar actor's, which had all its HP.
    await stands_at(game, linked, 25, bleeding=4)
    assert await patients(game) == {linked.actor_uuid}
    await nothing_is_asked(game)


async def test_a_token_that_is_unlinked_takes_its_wounds_and_leaves_the_actor_its_own(table):
    game, ann = table, await table.hero("Ann", 30)
    await game.gm.view_scene(game.cellar)
    elsewhere = await game.gm.place_token(actor_id(ann))
    async with unseen(game):
        helper = game.assistant
        await stab(helper, ann, 10)
        unlinked = await helper.link_token(ann, False)
        await helper.view_scene(game.cellar)
        await stab(helper, elsewhere, 5)
    await stands_at(game, unlinked, 20, bleeding=2)
    await stands_at(game, elsewhere, 15, bleeding=1)


async def test_a_token_that_is_unlinked_and_linked_again_keeps_every_wound(table):
    game, ann = table, await table.hero("Ann", 30)
    async with unseen(game):
        for linked in False, True:
            await stab(game.assistant, ann, 5)
            ann = await game.assistant.link_token(ann, linked)
        await stab(game.assistant, ann, 5)
    # The second stab took the token's HP, which went with it.
    await stands_at(game, ann, 20, bleeding=3)
    await nothing_is_asked(game)


@pytest.mark.parametrize("way", ["cut", "copy", "teleport", "link"])
async def test_a_move_while_the_daemon_is_down_counts_once(table, way):
    game, gm = table, table.gm
    await stab(gm, game.goblin, 5)
    await game.quiet()
    await game.daemon.kill()
    await eventually(lambda: link_state(gm), "away")
    await stab(gm, game.goblin, 10)
    moved = await (
        gm.link_token(game.goblin) if way == "link" else gm.move_token(game.goblin, game.cellar, way)
    )
    await stab(gm, moved, 5)
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, moved, 25 if way == "link" else 10, bleeding=4)
    assert await patients(game) == {moved.actor_uuid}


@any_way
@pytest.mark.parametrize("hit_first", [False, True])
async def test_a_token_that_was_moved_with_the_module_off_has_its_injuries(table, way, hit_first):
    game = table
    await stab(game.gm, game.goblin, 10)
    async with unseen(game, module_off=True):
        moved = await game.assistant.move_token(game.goblin, game.cellar, way)
        if hit_first:
            other = await game.world.join("Second assistant", gm=True)
            await close_sheets(other)
            await other.view_scene(game.cellar)
            await stab(other, moved, 5)
            await other.close()
    await stands_at(game, moved, 15 if hit_first else 20, bleeding=3 if hit_first else 2)
    assert await patients(game) == {moved.actor_uuid}


@any_way
async def test_a_moved_token_has_its_chart_under_rules_without_hp(game, way):
    goblin, cellar = await game.monster("Goblin", 30), await game.gm.create_scene("Cellar")
    await game.choose_rules("wound-levels")
    await game.hit(goblin, 3)
    wounds = (await game.show(goblin))["wounds"]
    assert wounds
    async with unseen(game):
        moved = await game.assistant.move_token(goblin, cellar, way)
    await game.quiet()
    assert (await game.show(moved))["wounds"] == wounds


@any_way
async def test_an_unhurt_token_that_is_moved_becomes_no_patient(table, way):
    async with unseen(table):
        await table.assistant.move_token(table.goblin, table.cellar, way)
    assert await patients(table) == set()


async def test_a_monster_that_is_linked_and_given_to_a_player_keeps_its_wounds(table):
    game, pat = table, await table.world.join("Pat")
    await stab(game.gm, game.goblin, 10)
    async with unseen(game):
        linked = await game.assistant.link_token(game.goblin)
        await game.assistant.update_actor(linked, {f"ownership.{pat.user_id}": 3})
    await stands_at(game, linked, 30, bleeding=2)


async def test_a_token_does_not_bleed_while_it_is_only_on_the_clipboard(table):
    game = table
    await stab(game.gm, game.goblin, 10)
    async with unseen(game):
        await game.assistant.copy(game.goblin)
        await game.assistant.advance_time(6)
        await game.assistant.press_delete(game.goblin)
        await game.assistant.advance_time(12)
        pasted = await game.assistant.paste()
        await game.assistant.advance_time(6)
    await stands_at(game, pasted, 20 - 2 * 2, bleeding=2)


@pytest.mark.parametrize("is_seen", [True, False])
async def test_the_tokens_of_a_duplicated_scene_are_copies(table, is_seen):
    game = table
    await stab(game.gm, game.goblin, 10)
    async with contextlib.nullcontext() if is_seen else unseen(game):
        client = game.gm if is_seen else game.assistant
        copy = await client.duplicate_scene_of(game.goblin)
        await stab(client, game.goblin, 5)
    await a_round_passes(game)
    await stands_at(game, game.goblin, 15 - 3, bleeding=3)
    await stands_at(game, copy, 20 - 2, bleeding=2)
