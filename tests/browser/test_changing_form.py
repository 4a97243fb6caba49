"""Undo across dnd5e's Wild Shape and Polymorph.

Under the 2014 rules a form has HP of its own, and the original's wait. Under those of 2024 it has the
original's, and Polymorph adds temporary HP that end with the form.
"""

import pytest

from tests.browser.checks import stands_at

either_kind = pytest.mark.parametrize("kind", ["hero", "monster"])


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
