"""Faults known from other Foundry automation, and the right outcome of each."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually

STUNNED = "modules/suture/icons/counted/stunned-3.svg"
# dnd5e places these by itself: one at half HP, the other along with unconsciousness.
DND5E_OWN = {"bloodied", "prone"}


async def test_going_back_and_forth_ticks_once_and_keeps_one_card(either_game):
    game, gm = either_game, either_game.gm
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 20)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")
    ticks = game.cards().filter(has_text="Bleeds 2")

    for _ in range(5):
        await game.turns()
        assert await gm.hp(vincent) == 8
        await expect(ticks).to_have_count(1)
        await game.back()
        assert await gm.hp(vincent) == 10
        await expect(ticks).to_have_count(0)


async def test_a_rewound_turn_shows_the_same_dice(game):
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 12)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")

    rolls = set()
    for _ in range(5):
        await game.turns()
        rolls.add(await game.cards().last.locator("li", has_text="on d20").text_content())
        await game.back()
    assert len(rolls) == 1


async def test_going_back_brings_stun_and_its_icon_back_on_every_screen(either_game):
    game = either_game
    pat = await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 30)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 15, "force")
    await game.turns(4)
    assert ((await game.show(vincent))["stun"], await pat.icons(vincent)) == (0, [])

    await game.back(4)
    assert (await game.show(vincent))["stun"] == 3
    assert await pat.icons(vincent) == await game.gm.icons(vincent) == [STUNNED]


@pytest.mark.parametrize("entry", ["palette", "bar"])
async def test_undoing_overkill_gives_back_only_what_the_sheet_lost(start_game, entry):
    game = await start_game(system="dnd5e" if entry == "palette" else "generic", own_rules=True)
    goblin = await game.monster("Goblin", 3, 10)
    if entry == "palette":
        await game.hit(goblin, 7, "fire")
    else:
        await game.gm.type_in_hud_bar(goblin, "-7")
    chart = await game.chart(goblin)
    await expect(chart.locator(".suture-summary")).to_contain_text("-4 / 10 HP")
    assert await game.gm.hp(goblin) == 0

    await game.cards().last.get_by_role("button", name="Undo").click()
    await expect(chart.locator(".suture-summary")).to_contain_text("3 / 10 HP")
    await game.quiet()
    assert (await game.gm.hp(goblin), await game.gm.statuses(goblin) - DND5E_OWN) == (3, set())


async def test_undoing_a_critical_takes_all_that_it_did_and_nothing_older(either_game):
    game, gm = either_game, either_game.gm
    vincent = await game.hero("Vincent", 9, con=10)
    await game.hit(vincent, 5, "pierce", crit=True, at="left-arm")
    before, statuses = await game.show(vincent), await gm.statuses(vincent)

    await game.hit(vincent, 10, "slash", crit=True, at="right-leg")
    after = await game.show(vincent)
    assert (after["hp"], after["bleeding"], after["stun"], after["scars"]) == (-6, 2, 1, ["right-leg"])
    assert "suture-dying" in await gm.statuses(vincent)

    await game.cards().last.get_by_role("button", name="Undo").click()
    await eventually(lambda: game.show(vincent), before)
    await game.quiet()
    assert (await gm.hp(vincent), await gm.statuses(vincent) - DND5E_OWN) == (4, statuses - DND5E_OWN)

    await game.cards().last.get_by_role("button", name="Redo").click()
    await eventually(lambda: game.show(vincent), after)


async def test_reshuffling_the_tracker_neither_ticks_nor_rewinds(either_game):
    game, gm = either_game, either_game.gm
    corpse, brawn = await game.monster("Corpse", 5), await game.hero("Brawn", 20)
    vincent, laurel = await game.hero("Vincent", 20), await game.hero("Laurel", 20)
    await game.fight(corpse, brawn, vincent, laurel)
    await game.hit(vincent, 10, "pierce")
    await game.hit(laurel, 5, "slash")
    await game.turns(2)

    goblin = await gm.create_actor("Goblin", 7)
    for initiative in (99, 25, 1):
        await gm.add_combatant(await gm.place_token(goblin), initiative)
    await gm.set_initiative(brawn, 5)
    await gm.delete_combatant(corpse)
    await game.quiet()
    assert (await gm.turn(), await gm.hp(vincent), await gm.hp(laurel)) == ((1, "Vincent"), 8, 15)

    await game.turns(3)
    assert (await gm.turn(), await gm.hp(vincent), await gm.hp(laurel)) == ((1, "Goblin"), 8, 14)


async def test_deleting_the_acting_combatant_starts_the_next_turn(either_game):
    game = either_game
    goblin, vincent = await game.monster("Goblin", 7), await game.hero("Vincent", 20)
    await game.fight(goblin, vincent)
    await game.hit(vincent, 10, "pierce")
    await game.gm.delete_token(goblin)
    await eventually(lambda: game.gm.hp(vincent), 8)
    await game.turns()
    assert await game.gm.hp(vincent) == 6


async def test_next_round_charges_every_bleeder_once(either_game):
    game, gm = either_game, either_game.gm
    tokens = [await game.hero(name, 20) for name in ("Brawn", "Vincent", "Laurel")]
    await game.fight(*tokens)
    for token in tokens:
        await game.hit(token, 5, "slash")
    cards = await game.cards().count()

    await gm.next_round()
    await game.quiet()
    assert [await gm.hp(token) for token in tokens] == [14, 14, 14]
    assert await game.cards().count() == cards + 1

    # It is Laurel's turn. Vincent has had none, and is charged as the round ends.
    await game.back()
    assert [await gm.hp(token) for token in tokens] == [15, 15, 14]
    await game.turns()
    assert [await gm.hp(token) for token in tokens] == [14, 14, 14]


async def test_unlinked_tokens_of_one_actor_are_separate_patients(either_game):
    game, gm = either_game, either_game.gm
    actor = await gm.create_actor("Goblin", 12)
    goblins = [await gm.place_token(actor) for _ in range(12)]
    await game.fight(*goblins)
    await game.hit(goblins[6], 5, "slash")
    await game.turns(12)

    goblins.append(await gm.place_token(actor))
    assert [await gm.hp(goblin) for goblin in goblins] == [12] * 6 + [6] + [12] * 6
    assert [index for index, goblin in enumerate(goblins) if await gm.statuses(goblin)] == [6]
    assert (await gm.hp(actor), await gm.statuses(actor)) == (12, set())


async def test_a_player_ending_their_turn_ticks_the_next_combatant_once(either_game):
    game = either_game
    players = [await game.world.join(name) for name in ("Pat", "Sam", "Kim", "Lee")]
    vincent, goblin = await game.hero("Vincent", 14, owner="Pat"), await game.monster("Goblin", 12)
    await game.fight(vincent, goblin)
    await game.hit(goblin, 5, "slash")

    await players[0].end_turn()
    await game.quiet()
    assert [await client.hp(goblin) for client in (game.gm, *players)] == [6] * 5
    assert [await client.notifications() for client in (game.gm, *players)] == [[]] * 5


@pytest.mark.parametrize("typed", [17, 9])
async def test_a_tick_starts_from_hp_typed_before_a_reload(either_game, typed):
    game, gm = either_game, either_game.gm
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 20)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")

    await gm.type_hp_on_sheet(vincent, typed)
    await gm.reload()
    await game.turns()
    await eventually(lambda: gm.hp(vincent), typed - 2)
    assert (await game.show(vincent))["hp"] == typed - 2


@pytest.mark.parametrize("hit_lands_first", [False, True])
@pytest.mark.parametrize("damage", [2, 3])
async def test_a_hit_and_a_tick_at_the_same_moment_both_count_once(either_game, hit_lands_first, damage):
    game, gm = either_game, either_game.gm
    pat = await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 20)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")

    # With the daemon away, the tick can be let loose at a chosen moment.
    await game.daemon.kill()
    await gm.next_turn()
    async with game.world.holding_writes() as held:
        await game.daemon.start()
        await held.wait_for(1, of="Actor")
        hit = asyncio.create_task(pat.set_hp(vincent, 10 - damage))
        await held.wait_for(2, of="Actor")
        if hit_lands_first:
            held.reverse()
    await hit
    await eventually(lambda: pat.hp(vincent), 8 - damage)
    await game.quiet()
    shown = await game.show(vincent)
    assert (await pat.hp(vincent), shown["hp"], shown["blood_loss"]) == (8 - damage, 8 - damage, 2)


async def test_a_cards_undo_takes_back_a_tick_for_good(game):
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 20)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")
    await game.turns()
    await game.cards().last.get_by_role("button", name="Undo").click()
    await eventually(lambda: game.gm.hp(vincent), 10)
    await game.turns()
    assert await game.gm.hp(vincent) == 10
    await game.turns()
    assert await game.gm.hp(vincent) == 8


async def test_previous_turn_will_not_cross_a_correction_and_says_so(game):
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 20)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")
    await game.turns()
    await game.gm.type_hp_on_sheet(vincent, 15)
    await game.back()
    await expect(game.cards().last).to_contain_text("HP has been corrected by hand")
    await game.turns()
    assert await game.gm.hp(vincent) == 15
