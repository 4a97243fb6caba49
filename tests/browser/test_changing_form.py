"""Undo across dnd5e's Wild Shape and Polymorph."""

import pytest

from tests.browser.checks import stands_at
from tests.browser.forms import become_bear, turn_back, undo
from tests.browser.game import eventually

either_kind = pytest.mark.parametrize("kind", ["hero", "monster"])


@either_kind
@pytest.mark.parametrize("in_form", [True, False])
async def test_undo_gives_back_the_hp_that_waited_for_a_form_to_end(start_game, kind, in_form):
    game = await start_game(system="dnd5e")
    ogre = await getattr(game, kind)("Ogre", 59)
    await game.gm.damage_from_card(ogre, {"piercing": 30})
    bear = await become_bear(game, ogre, "polymorph-2014")
    await game.gm.damage_from_card(bear, {"fire": 4})
    if in_form:
        await undo(game, "Takes 30")
        await stands_at(game, bear, 30, bleeding=0)
    ogre = await turn_back(game, bear)
    if not in_form:
        await stands_at(game, ogre, 29)
        await undo(game, "Takes 30")
    await stands_at(game, ogre, 59, bleeding=0)


@either_kind
async def test_undo_brings_back_no_temporary_hp_that_ended_with_a_form(start_game, kind):
    game = await start_game(system="dnd5e")
    bear = await become_bear(game, await getattr(game, kind)("Ogre", 59), "polymorph")
    await game.gm.damage_from_card(bear, {"piercing": 20})
    ogre = await turn_back(game, bear)
    await undo(game, "absorb")
    await stands_at(game, ogre, 59, bleeding=0)
    assert not (await game.gm.hit_points(ogre))["temp"]


@pytest.mark.parametrize("lag", [30, 200])
async def test_a_distant_player_leaves_a_wild_shape_bloodied_with_no_error(start_game, lag):
    game = await start_game(system="dnd5e")
    gm, pat = game.gm, await game.world.join("Pat")
    ann = await game.hero("Ann", 40)
    bear = await become_bear(game, ann, "wildshape")
    await gm.damage_from_card(bear, {"fire": 26})
    await pat.delay_frames(lag)
    await turn_back(game, bear, pat)
    await stands_at(game, ann, 15)
    await eventually(lambda: has_bloodied(pat, ann), True)
    await game.quiet()
    assert [each.text for client in (gm, pat) for each in await client.notifications()] == []


async def has_bloodied(client, token):
    return "bloodied" in await client.statuses(token)


async def roster(game):
    await game.quiet()
    return (await game.daemon.request(game.campaign, "roster_request"))["patients"]


async def test_editing_the_original_while_it_waits_makes_no_second_party_member(start_game):
    game = await start_game(system="dnd5e")
    ann = await game.hero("Ann", 40)
    await game.gm.damage_from_card(ann, {"piercing": 10})
    bear = await become_bear(game, ann, "wildshape")
    await game.gm.update_actor(ann, {"name": "Ann the Wise"})
    assert await roster(game) == [bear.actor_uuid]


@pytest.mark.parametrize(("preset", "stab"), [("wildshape-2014", 0), ("wildshape-2014", 5), ("wildshape", 5)])
async def test_deleting_a_leftover_form_gives_its_wounds_to_the_original_in_play(start_game, preset, stab):
    game = await start_game(system="dnd5e")
    gm, ann = game.gm, await game.hero("Ann", 40)
    await gm.damage_from_card(ann, {"piercing": 10})
    bear = await become_bear(game, ann, preset)
    await gm.view_scene(await gm.create_scene("Cave"))
    ann = await gm.place_token(ann.actor_uuid.split(".")[1])
    if stab:
        await gm.damage_from_card(ann, {"piercing": stab})
    await game.quiet()
    await gm.run("(uuid) => fromUuidSync(uuid).delete().then(() => {})", bear.actor_uuid)
    await stands_at(game, ann, 30 - stab, bleeding=2 + stab // 5)
    assert await roster(game) == [ann.actor_uuid]


async def test_a_look_at_the_party_changes_nothing_about_a_waiting_original(start_game):
    game = await start_game(system="dnd5e")
    gm, ann = game.gm, await game.hero("Ann", 40)
    bear = await become_bear(game, ann, "wildshape")
    # Its one temporary HP takes the first point.
    await gm.damage_from_card(bear, {"fire": 11})
    await gm.view_scene(await gm.create_scene("Cave"))
    ann = await gm.place_token(ann.actor_uuid.split(".")[1])
    await game.party()
    assert await roster(game) == [bear.actor_uuid]
    await gm.run("(uuid) => fromUuidSync(uuid).delete().then(() => {})", bear.actor_uuid)
    await stands_at(game, ann, 30)


async def test_an_unlinked_creature_is_still_stabilised_on_turning_back(start_game):
    game = await start_game(system="dnd5e")
    await game.choose_rules("injury-bands")
    orc, _ = await game.monster("Orc", 40), await game.hero("Doc", 20)
    await game.gm.damage_from_card(orc, {"slashing": 32})
    await game.quiet()
    await game.execute("set Doc first-aid=80\ntreat Orc first-aid by=Doc total=10")
    orc = await turn_back(game, await become_bear(game, orc, "polymorph-2014"))
    await game.gm.advance_time(3600)
    await game.quiet()
    assert await game.gm.hp(orc) == 8
