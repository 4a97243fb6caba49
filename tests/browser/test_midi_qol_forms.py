"""Midi-QOL's damage card, once the creature in a row has changed form or turned back.

Each full 5 of piercing has an effect, in the order bleed, bleed, stun.
"""

import pytest
from playwright.async_api import expect

from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.forms import become_bear, turn_back


@pytest.fixture
async def midi(start_game):
    return await start_game(system="dnd5e", modules={"midi-qol": "13"})


async def stab(game, token, amount):
    return await game.gm.midi_use(await game.monster("Goblin", 7), [token], {"piercing": amount})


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


async def use_up_temp(game, token):
    """Wild Shape gives a temporary HP for each level."""
    if temp := (await game.gm.hit_points(token))["temp"]:
        await game.gm.damage_from_card(token, {"fire": temp})


async def leave_a_row_behind(game, row, deal):
    """Ann has 40 HP, and a form with the same. Returns what `deal` did, her token then, and her token now."""
    ann = await (game.monster if "token" in row else game.hero)("Ann", 40)
    if row != "original":
        ann = await become_bear(game, ann, "wildshape")
        await use_up_temp(game, ann)
    card = await deal(ann)
    if row == "original":
        now = await become_bear(game, ann, "wildshape")
        await use_up_temp(game, now)
        return card, ann, now
    player = await game.world.join("Pat") if row == "cast-off form" else None
    return card, ann, await turn_back(game, ann, player)


@pytest.mark.parametrize("row", ["original", "cast-off form", "deleted form", "deleted token"])
async def test_every_button_of_a_row_is_carried_out_on_the_creature(midi, row):
    game, gm = midi, midi.gm
    await gm.configure_midi(autoApplyDamage="noCard")
    card, then, now = await leave_a_row_behind(game, row, lambda ann: stab(game, ann, 12))
    for multiplier, hp, bleeding in [(None, 28, 2), ("x2", 16, 3), ("x0.5", 34, 1), ("x0.25", 37, 0)]:
        await gm.midi_apply(card, then, multiplier)
        await stands_at(game, now, hp, bleeding=bleeding)
        await gm.midi_undo(card, then)
        await stands_at(game, now, 40, bleeding=0)

    await gm.damage_from_card(now, {"fire": 15})
    await gm.midi_apply(card, then, "-1")
    await stands_at(game, now, 37)
    await gm.midi_undo(card, then)
    await stands_at(game, now, 25)
    await nothing_is_asked(game)
    if row == "original":
        await stands_at(game, await turn_back(game, now), 25)


async def test_a_multiplier_hits_a_form_with_hp_of_its_own_and_not_those_that_wait(midi):
    game, ann = midi, await midi.hero("Ann", 40)
    await game.gm.configure_midi(autoApplyDamage="noCard")
    card = await stab(game, ann, 5)
    bear = await become_bear(game, ann, "wildshape-2014")
    await game.gm.midi_apply(card, ann, "x2")
    await stands_at(game, bear, 24, bleeding=2)
    await stands_at(game, await turn_back(game, bear), 40, bleeding=2)


@pytest.mark.parametrize(
    ("line", "system_version", "hp"), [("early-13", 5, 28), ("13", 5, 16), ("14", 5, 16), ("dnd5e-6", 6, 28)]
)
async def test_a_multiplier_counts_a_save_as_that_line_of_midi_does(start_game, line, system_version, hp):
    game = await start_game(system="dnd5e", system_version=system_version, modules={"midi-qol": line})
    gm, goblin, bob = game.gm, await game.monster("Goblin", 7), await game.hero("Bob", 40)
    await gm.configure_midi(autoApplyDamage="noCard")
    card, then, now = await leave_a_row_behind(
        game, "deleted form", lambda ann: gm.midi_use(goblin, [ann, bob], {"fire": 12}, saved=[ann, bob])
    )
    for row, token in ((bob, bob), (then, now)):
        await gm.midi_apply(card, row, "x2")
        await stands_at(game, token, hp)
        await gm.midi_undo(card, row)
        await stands_at(game, token, 40)


@pytest.mark.parametrize(("line", "hp"), [("early-13", 28), ("13", 16)])
async def test_a_multiplier_scales_the_rows_own_as_that_line_of_midi_does(start_game, line, hp):
    game = await start_game(system="dnd5e", modules={"midi-qol": line})
    gm, goblin, bob = game.gm, await game.monster("Goblin", 7), await game.hero("Bob", 40)
    await gm.configure_midi(autoApplyDamage="noCard")
    # Midi's challenge mode leaves this in a row.
    await gm.run(
        """() => void Hooks.on("midi-qol.preTargetDamageApplication", (_, { damageItem }) => {
          damageItem.calcDamageOptions.multiplier = 0.5;
        })"""
    )
    card, then, now = await leave_a_row_behind(
        game, "deleted form", lambda ann: gm.midi_use(goblin, [ann, bob], {"fire": 12})
    )
    for row, token in ((bob, bob), (then, now)):
        await gm.midi_apply(card, row, "x2")
        await stands_at(game, token, hp)


@pytest.mark.parametrize(
    ("line", "row"), [("early-13", "deleted form"), ("13", "deleted token"), ("14", "original")]
)
async def test_the_buttons_for_all_reach_those_who_have_moved_on_and_those_who_have_not(
    start_game, line, row
):
    game = await start_game(system="dnd5e", modules={"midi-qol": line})
    gm, goblin = game.gm, await game.monster("Goblin", 7)
    bob, ogre = await game.hero("Bob", 40), await game.monster("Ogre", 40)
    card, then, now = await leave_a_row_behind(
        game, row, lambda ann: gm.midi_use(goblin, [bob, ann, ogre], {"piercing": 12})
    )

    async def all_stand_at(hp, bleeding):
        for token in (bob, now, ogre):
            await stands_at(game, token, hp, bleeding=bleeding)

    await gm.midi_undo(card, then)
    await stands_at(game, now, 40, bleeding=0)
    await stands_at(game, bob, 28, bleeding=2)
    await gm.midi_undo(card)
    await all_stand_at(40, 0)
    # Apply for all takes no notice of a row's multiplier.
    await gm.choose_midi_multiplier(card, ogre, "x2")
    await gm.midi_apply(card)
    await all_stand_at(28, 2)
    await gm.midi_undo(card)
    await all_stand_at(40, 0)


@pytest.mark.parametrize("way", ["cut", "teleport"])
async def test_midis_buttons_reach_a_token_that_has_moved_to_another_scene(midi, way):
    game, gm, ogre = midi, midi.gm, await midi.monster("Ogre", 40)
    card = await stab(game, ogre, 12)
    moved = ogre
    for name in ("Cellar", "Crypt"):
        moved = await gm.move_token(moved, await gm.create_scene(name), way)
        await stands_at(game, moved, 28, bleeding=2)
    await gm.midi_undo(card, ogre)
    await stands_at(game, moved, 40, bleeding=0)
    await gm.midi_apply(card, ogre)
    await stands_at(game, moved, 28, bleeding=2)


async def test_a_button_for_a_deleted_token_says_that_it_did_nothing(midi):
    game, gm, ogre = midi, midi.gm, await midi.monster("Ogre", 40)
    card = await stab(game, ogre, 12)
    await gm.press_delete(ogre)
    await gm.midi_undo(card, ogre)
    await expect(gm.page.locator("#notifications")).to_contain_text(
        "has been deleted, so nothing was changed"
    )
