"""Injuries follow the creature, whatever Foundry does to its documents.

Everyone here has 30 HP and takes 10 piercing, which leaves 20 and bleeds 2 a round. A total of 14 stops that.
"""

import pytest
from playwright.async_api import expect

from tests.browser.absence import catch_up, unseen
from tests.browser.checks import nothing_is_asked, stands_at


async def bleeder(game, kind, fighting=False):
    token = await getattr(game, kind)("Vincent", 30)
    if fighting:
        await game.fight(token)
    await game.hit(token, 10, "pierce")
    return token


async def a_round_passes(game):
    await game.quiet()
    await game.execute("wait 6s")


async def stop_bleeding(game, token):
    await game.execute(f"treat {token.actor_uuid} stop-bleeding total=14")


def actor_id(token):
    return token.actor_uuid.rpartition(".")[2]


@pytest.mark.parametrize(
    ("preset", "as_toad", "returned", "generation"),
    [("polymorph", 20, 18, 13), ("polymorph-2014", 9, 20, 14)],
)
async def test_an_unlinked_creature_bleeds_through_a_change_of_form(
    start_game, preset, as_toad, returned, generation
):
    game = await start_game(system="dnd5e", generation=generation)
    gm, hag = game.gm, await bleeder(game, "monster", fighting=True)
    # The 2014 rules give the form its own HP, and the way back to them is no hit and no healing.
    toad = await gm.transform(hag, await gm.create_actor("Toad", 9), preset)
    await stands_at(game, toad, as_toad, bleeding=2)
    await game.turns()
    await stands_at(game, toad, as_toad - 2)

    hag = await gm.revert_form(toad)
    await game.turns()
    assert await gm.hp(hag) == returned - 2
    await stands_at(game, hag, returned - 2, bleeding=2)
    await nothing_is_asked(game)


@pytest.mark.parametrize("kind", ["hero", "monster"])
async def test_what_happens_in_another_form_comes_back_with_the_creature(start_game, kind):
    game = await start_game(system="dnd5e")
    gm, token = game.gm, await bleeder(game, kind)
    client = await game.world.join("Pat") if kind == "hero" else gm
    wolf = await gm.transform(token, await gm.create_actor("Wolf", 11), "wildshape-2014")
    await game.quiet()
    await game.execute(f"do {wolf.actor_uuid} remove-bleed wound=1")
    # A critical for 5 fire is one mark and a point of stun.
    await client.damage_from_card(wolf, {"fire": 5}, critical=True)
    await stands_at(game, wolf, 6, bleeding=0, wounds=[1])

    token = await client.revert_form(wolf)
    await stands_at(game, token, 20, bleeding=0, stun=1, wounds=[1])
    assert ("bleeding" in await gm.statuses(token), await gm.roll_bonus(token, "attack")) == (False, -1)


async def test_a_monster_that_was_linked_by_hand_bleeds_through_a_change_of_form(start_game):
    game = await start_game(system="dnd5e")
    hag = await game.gm.link_token(await game.monster("Hag", 30))
    await game.hit(hag, 10, "pierce")
    toad = await game.gm.transform(hag, await game.gm.create_actor("Toad", 9), "polymorph")
    await a_round_passes(game)
    await stands_at(game, toad, 18, bleeding=2)
    hag = await game.gm.revert_form(toad)
    await a_round_passes(game)
    await stands_at(game, hag, 16, bleeding=2)


async def test_linking_a_token_brings_its_injuries_to_the_actor(either_game):
    game, goblin = either_game, await bleeder(either_game, "monster", fighting=True)
    # The sheet is now the sidebar actor's, with all its HP.
    linked = await game.gm.link_token(goblin)
    await game.turns()
    assert await game.gm.hp(linked) == 28
    await stands_at(game, linked, 28, bleeding=2)
    await nothing_is_asked(game)


async def test_unlinking_a_token_takes_its_injuries_along(either_game):
    game, vincent = either_game, await bleeder(either_game, "hero")
    unlinked = await game.gm.link_token(vincent, False)
    await a_round_passes(game)
    await stands_at(game, unlinked, 18, bleeding=2)
    assert await game.gm.hp(actor_id(vincent)) == 20


@pytest.mark.parametrize("copied", ["an unlinked token", "a sidebar actor"])
async def test_a_copy_starts_with_the_same_injuries_and_goes_its_own_way(either_game, copied):
    game, gm = either_game, either_game.gm
    if copied == "an unlinked token":
        original = await bleeder(game, "monster")
        await gm.copy(original)
        copy = await gm.paste()
    else:
        original = await bleeder(game, "hero")
        copy = await gm.place_token(await gm.duplicate_actor(actor_id(original)))
    await a_round_passes(game)
    assert (await gm.hp(original), await gm.hp(copy)) == (18, 18)

    await stop_bleeding(game, original)
    await a_round_passes(game)
    await stands_at(game, original, 18, bleeding=0)
    await stands_at(game, copy, 16, bleeding=2)
    assert "bleeding" in await gm.statuses(copy)


async def test_a_linked_creature_is_one_patient_wherever_its_tokens_go(game):
    gm, vincent = game.gm, await bleeder(game, "hero")
    await gm.copy(vincent)
    await gm.paste()
    moved = await gm.move_token(vincent, await gm.create_scene("Cellar"), "cut")
    await a_round_passes(game)
    await stands_at(game, moved, 18, bleeding=2)


@pytest.mark.parametrize("way", ["cut", "copy", "teleport"])
async def test_an_unlinked_token_takes_its_injuries_to_another_scene(either_game, way):
    game, gm = either_game, either_game.gm
    # A copy does not take its original's place in a fight.
    goblin = await bleeder(game, "monster", fighting=way != "copy")
    moved = await gm.move_token(goblin, await gm.create_scene("Cellar"), way)
    await (a_round_passes(game) if way == "copy" else game.turns())
    assert await gm.hp(moved) == 18
    await stands_at(game, moved, 18, bleeding=2)
    assert "bleeding" in await gm.statuses(moved)


async def test_nothing_is_written_to_a_cut_token_whose_deletion_is_on_its_way(game):
    goblin, cellar = await bleeder(game, "monster"), await game.gm.create_scene("Cellar")
    await game.gm.delay_frames(200)
    moved = await game.gm.move_token(goblin, cellar, "cut")
    await stands_at(game, moved, 20, bleeding=2)
    assert (game.world.errors, await game.gm.notifications()) == ([], [])


@pytest.mark.parametrize("system", ["dnd5e", "custom-system-builder"])
async def test_editing_a_base_actor_is_no_hit_on_its_tokens(start_game, system):
    game = await start_game(system=system)
    gm, base = game.gm, await game.gm.create_actor("Goblin", 30)
    hurt, untouched = [await gm.place_token(base, name=name) for name in ("Snag", "Grub")]
    await game.fight(hurt, untouched)
    await game.hit(hurt, 10, "pierce")
    for hp in (18, 0, 25):
        await gm.type_hp_on_sheet(base, hp)
        await stands_at(game, untouched, hp, bleeding=0)
        await stands_at(game, hurt, 20, bleeding=2)
        assert await game.cards().count() == 1

    await gm.type_hp_on_sheet(untouched, 15)
    await stands_at(game, untouched, 15)
    assert await game.cards().count() == 2


@pytest.mark.parametrize("hits", [1, 2])
async def test_a_base_actor_edited_while_no_gm_was_there_is_no_part_of_the_next_hit(start_game, hits):
    game = await start_game(system="dnd5e")
    pat, base = await game.world.join("Pat"), await game.gm.create_actor("Wolf", 30, owner="Pat")
    wolf = await game.gm.place_token(base, name="Fang")
    await game.fight(wolf)
    await stands_at(game, wolf, 30)
    await game.gm.close()
    await pat.type_hp_on_sheet(base, 18)
    for _ in range(hits):
        await pat.damage_from_card(wolf, {"piercing": 5})
    game.gm = await game.world.join("Gamemaster", gm=True)
    await catch_up(game)
    await stands_at(game, wolf, 18 - 5 * hits, bleeding=hits)
    await expect(game.cards()).to_have_count(hits)
    await expect(game.cards().filter(has_text="30")).to_have_count(0)


@pytest.mark.parametrize("way", ["cut", "copy", "teleport"])
async def test_a_token_that_was_moved_with_no_paired_gm_there_has_its_injuries(either_game, way):
    game, goblin = either_game, await bleeder(either_game, "monster")
    cellar = await game.gm.create_scene("Cellar")
    async with unseen(game):
        moved = await game.assistant.move_token(goblin, cellar, way)
    await a_round_passes(game)
    await stands_at(game, moved, 18, bleeding=2)
    await game.execute("undo")
    await stands_at(game, moved, 20, bleeding=2)


@pytest.mark.parametrize(("kind", "hp"), [("monster", 28), ("hero", 18)])
async def test_a_token_that_was_linked_or_unlinked_unseen_has_its_injuries(either_game, kind, hp):
    game, token = either_game, await bleeder(either_game, kind)
    async with unseen(game):
        changed = await game.assistant.link_token(token, kind == "monster")
    await a_round_passes(game)
    await game.gm.reload()
    await game.connected()
    await stands_at(game, changed, hp, bleeding=2)
    assert await game.gm.hp(actor_id(token)) == (20 if kind == "hero" else hp)


@pytest.mark.parametrize("kind", ["monster", "hero"])
async def test_a_copy_that_was_made_unseen_has_the_same_injuries(game, kind):
    original = await bleeder(game, kind)
    async with unseen(game):
        if kind == "monster":
            await game.assistant.copy(original)
            copy = await game.assistant.paste()
        else:
            copy = await game.assistant.place_token(await game.assistant.duplicate_actor(actor_id(original)))
        await game.assistant.set_hp(copy, 17)
    await stop_bleeding(game, original)
    await a_round_passes(game)
    await stands_at(game, original, 20, bleeding=0)
    await stands_at(game, copy, 15, bleeding=2)


async def test_deleting_a_token_that_was_unlinked_leaves_its_actor_unhurt(game):
    vincent = await game.hero("Vincent", 30)
    await game.fight(vincent)
    stand_in = await game.gm.link_token(vincent, False)
    await game.hit(stand_in, 10, "pierce")
    await game.gm.press_delete(stand_in)
    vincent = await game.gm.place_token(actor_id(vincent))
    await stands_at(game, vincent, 30, bleeding=0)
