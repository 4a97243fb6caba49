"""Undo across dnd5e's Wild Shape and Polymorph.

Under the 2014 rules a form has HP of its own, and the original's wait. Under those of 2024 it has the
original's, and Polymorph adds temporary HP that end with the form.
"""

import pytest

from tests.browser.checks import stands_at
from tests.browser.game import eventually

either_kind = pytest.mark.parametrize("kind", ["hero", "monster"])


@pytest.fixture
async def midi(start_game):
    return await start_game(system="dnd5e", modules={"midi-qol": "13"})


async def stab(game, token, amount):
    return await game.gm.midi_use(await game.monster("Goblin", 7), [token], {"piercing": amount})


async def close_sheets(game):
    for button in reversed(await game.gm.page.locator(".application [data-action=close]").all()):
        await button.click()
    await game.quiet()


async def become_bear(game, token, preset):
    await game.quiet()
    bear = await game.gm.transform(token, await game.gm.create_actor("Bear", 34), preset)
    await close_sheets(game)
    return bear


async def turn_back(game, form, client=None):
    await game.quiet()
    token = await (client or game.gm).revert_form(form)
    await close_sheets(game)
    return token


async def undo(game, text):
    await game.quiet()
    await game.cards().filter(has_text=text).last.get_by_role("button", name="Undo").first.click()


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


@pytest.mark.parametrize(
    ("kind", "preset", "hurt", "whole"),
    [
        ("hero", "wildshape", 28, 40),
        ("hero", "wildshape-2014", 34, 34),
        ("monster", "polymorph-2014", 34, 34),
    ],
)
async def test_midis_buttons_reach_a_creature_that_has_changed_form(midi, kind, preset, hurt, whole):
    game, ann = midi, await getattr(midi, kind)("Ann", 40)
    card = await stab(game, ann, 12)
    bear = await become_bear(game, ann, preset)
    await game.gm.midi_undo(card, ann)
    await stands_at(game, bear, whole, bleeding=0)
    await game.gm.midi_apply(card, ann)
    await stands_at(game, bear, hurt, bleeding=2)
    await game.gm.midi_undo(card, ann)
    await stands_at(game, await turn_back(game, bear), 40, bleeding=0)


@pytest.mark.parametrize(("kind", "by_player"), [("hero", True), ("hero", False), ("monster", False)])
async def test_midis_undo_reaches_a_creature_that_has_turned_back(midi, kind, by_player):
    game, client = midi, await midi.world.join("Pat") if by_player else None
    bear = await become_bear(game, await getattr(game, kind)("Ann", 40), "wildshape")
    card = await stab(game, bear, 15)
    ann = await turn_back(game, bear, client)
    # Wild Shape gave a temporary HP for her one level.
    await stands_at(game, ann, 25 if kind == "monster" else 26, bleeding=2)
    await game.gm.reload()
    await game.connected()
    for _ in range(2):
        await game.gm.midi_undo(card, bear)
        await stands_at(game, ann, 40, bleeding=0)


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
