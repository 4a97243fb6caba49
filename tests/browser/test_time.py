"""World time, downtime, and creatures that the rules treat differently."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually, link_state

HOUR = 3600


async def test_four_heroes_rest_together_once_and_one_undo_takes_it_back(either_game):
    game, gm = either_game, either_game.gm
    heroes = [await game.hero(name, 5, 14) for name in ("Brawn", "Calliope", "Laurel", "Vincent")]
    party = await game.party()
    await expect(party.locator(".suture-member")).to_have_count(4)
    await party.get_by_role("button", name="Rest", exact=True).dblclick()
    await eventually(gm.world_time, 8 * HOUR)
    await game.quiet()
    assert [await gm.hp(hero) for hero in heroes] == [7] * 4
    assert (await gm.world_time(), await game.cards().count()) == (8 * HOUR, 1)

    await party.get_by_role("button", name="Undo").click()
    await eventually(gm.world_time, 0)
    await game.quiet()
    assert [await gm.hp(hero) for hero in heroes] == [5] * 4


async def test_weeks_of_downtime_end_in_one_report_of_who_was_fit_when(game):
    await game.hero("Calliope", 12, medicine=8, kit=4)
    vincent, _ = await game.hero("Vincent", 30), await game.hero("Brawn", 10, 80)
    await game.hit(vincent, 10, "fire", crit=True, at="left-leg")
    party = await game.party()
    await party.get_by_text("Who rests").click()
    await party.get_by_label("Who nurses Vincent").select_option(label="Calliope")
    await party.get_by_label("How long").fill("3")
    await party.get_by_label("Unit").select_option(label="weeks")
    await party.get_by_role("button", name="Rest", exact=True).click()

    # Two marks from one blow take ten days each. Brawn regains 2 HP on each of 21 nights.
    rows = party.locator(".suture-rest-row")
    await expect(rows.filter(has_text="Vincent")).to_contain_text("Fit on day 20")
    await expect(rows.filter(has_text="Brawn")).to_contain_text("10 → 52")
    # 28 HP take 14 nights, or fewer if the first aid of a nurse succeeds.
    await expect(rows.filter(has_text="Brawn")).to_contain_text(re.compile("1[0-4] days to go"))
    await game.photograph("downtime")


async def test_a_bleed_outlives_its_combat_and_a_long_skip_stops_before_the_drop(game):
    gm = game.gm
    await game.choose_rules("wound-tables")
    vincent = await game.hero("Vincent", 30)
    await game.fight(vincent)
    await game.execute(f"dice 3\nhit {vincent.actor_uuid} 10 slash")
    await gm.end_combat()
    await expect(game.cards().last).to_contain_text("still in danger")
    assert await gm.hp(vincent) == 20

    party = await game.party()
    await expect(party).to_contain_text("Treat these before time passes: Vincent")
    await party.get_by_label("How long").fill("5")
    await party.get_by_label("Unit").select_option(label="minutes")
    await party.get_by_role("button", name="Pass without rest").click()
    await eventually(lambda: gm.hp(vincent), 15)

    await party.get_by_label("How long").fill("8")
    await party.get_by_label("Unit").select_option(label="hours")
    await party.get_by_text("Conditions and options").click()
    await party.get_by_label("Patch up before resting").uncheck()
    await party.get_by_role("button", name="Rest", exact=True).click()
    await expect(game.cards().last).to_contain_text("Is about to drop")
    await game.quiet()
    assert (await gm.hp(vincent), await gm.world_time()) == (1, 20 * 60 - 1)


@pytest.mark.parametrize("order", ["time first", "turn first"])
async def test_a_round_that_arrives_as_time_and_as_a_turn_is_one_tick(start_game, order):
    # One system moves the clock itself, before the turn. In the other a calendar does, after it.
    game = await start_game(system="dnd5e" if order == "time first" else "generic")
    vincent = await game.hero("Vincent", 20)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    for _ in range(2):
        await game.gm.next_turn()
        if order == "turn first":
            await game.gm.advance_time(6)
    await game.quiet()
    assert (await game.gm.hp(vincent), await game.gm.world_time()) == (6, 12)


async def test_a_mistyped_year_applies_nothing_and_can_be_dropped(game):
    vincent = await game.hero("Vincent", 5, 14)
    await game.party()
    await game.gm.advance_time(365 * 24 * HOUR)
    await expect(game.cards().last).to_contain_text("1 year owed")
    await expect(game.gm.page.locator("#suture-party")).to_contain_text("1 year owed")
    await game.photograph("time-owed")
    await game.cards().last.get_by_role("button", name="Drop it").click()
    await expect(game.gm.page.locator(".suture-owed")).to_have_count(0)
    assert await game.gm.hp(vincent) == 5


async def test_ten_minutes_while_someone_bleeds_wait_until_the_gm_plays_them(game):
    vincent = await game.hero("Vincent", 120)
    await game.hit(vincent, 5, "slash")
    await game.gm.advance_time(600)
    await expect(game.cards().last).to_contain_text("10 minutes owed")
    assert await game.gm.hp(vincent) == 115
    await game.cards().last.get_by_role("button", name="Play it").click()
    await eventually(lambda: game.gm.hp(vincent), 15)
    await game.quiet()
    assert await game.gm.world_time() == 600


async def test_a_defeated_combatant_is_silent_until_unmarked(either_game):
    game, gm = either_game, either_game.gm
    vincent, goblin = await game.hero("Vincent", 14), await game.monster("Goblin", 20)
    await game.fight(vincent, goblin)
    await game.hit(goblin, 10, "slash")
    before = await game.show(goblin)
    await gm.toggle_defeated(goblin)
    await game.turns(4)
    assert (await game.show(goblin), await game.cards().count()) == (before, 1)

    await gm.toggle_defeated(goblin)
    await game.turns()
    assert (await gm.hp(goblin), await gm.statuses(goblin)) == (9, {"bleeding", "suture-stunned"})


async def test_the_defeated_status_is_heard_without_waiting_for_a_turn(start_game):
    game = await start_game(system="dnd5e")
    gm, ann, bo = game.gm, await game.hero("Ann", 60), await game.hero("Bo", 60)
    await game.fight(ann, bo)
    for _ in range(2):
        await gm.toggle_defeated(ann)
        await game.quiet()
    await gm.toggle_status(bo, "dead")
    await gm.close_hud()
    await game.quiet()
    await game.execute("wait 1h")
    for hero in (ann, bo):
        await gm.damage_from_card(hero, {"slashing": 5})
    await gm.advance_time(30)
    await eventually(lambda: gm.hp(ann), 50)
    await game.quiet()
    assert await gm.hp(bo) == 55


async def test_55_a_tracker_that_hands_the_turn_to_anyone_ticks_each_on_their_own(either_game):
    game, gm = either_game, either_game.gm
    heroes = [await game.hero(name, 30) for name in ("Brawn", "Calliope", "Vincent")]
    await game.fight(await game.monster("Goblin", 9), *heroes)
    for hero in heroes:
        await game.hit(hero, 10, "pierce")
    for turn, hp in ((3, [20, 20, 18]), (None, [20, 20, 18]), (1, [18, 20, 18]), (2, [18, 18, 18])):
        await gm.run("turn => game.combat.update({turn}).then(() => {})", turn)
        await game.quiet()
        assert [await gm.hp(hero) for hero in heroes] == hp


async def test_56_a_fight_holds_a_newcomer_at_once_and_her_chart_says_that_she_waits(game):
    gm, eve = game.gm, await game.hero("Eve", 30)
    yard = await game.fight(await game.monster("Goblin", 9))
    await game.fight(await game.monster("Orc", 9))
    await game.hit(eve, 10, "pierce")
    await gm.add_combatant(eve, 1, yard)
    await game.turns(4)
    await expect(await game.chart(eve)).to_contain_text("Waiting on another fight")
    await game.photograph("waiting-on-another-fight")
    assert await gm.hp(eve) == 20


async def test_57_a_fight_that_was_never_ended_swallows_no_time_and_its_next_round_counts_once(start_game):
    game = await start_game(system="dnd5e")
    gm, vincent = game.gm, await game.hero("Vincent", 35)
    await game.fight(vincent)
    await game.execute("wait 1 week")
    await game.hit(vincent, 5, "slash")
    for _ in range(10):
        await gm.advance_time(6)
    await eventually(lambda: gm.hp(vincent), 20)
    await game.turns()
    assert await gm.hp(vincent) == 19


async def test_57_the_round_that_takes_up_a_suspended_fight_is_never_played_as_clock_time(start_game):
    game = await start_game(system="pf2e")
    gm, ann, bo = game.gm, await game.hero("Ann", 60), await game.hero("Bo", 60)
    await game.fight(ann, bo)
    await game.turns()
    await game.execute("wait 1h")
    for hero in (ann, bo):
        await gm.damage_from_card(hero, {"slashing": 5})
    await game.quiet()
    for _ in range(3):
        await game.turns()
        assert (await gm.hp(ann), await gm.hp(bo)) == (54, 55)
        await game.back()
    await expect(game.cards().filter(has_text="Time passes (undone)")).to_have_count(0)

    # A calendar's step of the same length is still played.
    await gm.advance_time(6)
    await eventually(lambda: gm.hp(bo), 54)


async def test_58_a_hit_made_while_the_gm_was_away_bleeds_for_no_round_before_it(start_game):
    game = await start_game(system="dnd5e")
    vincent, brawn = await game.hero("Vincent", 30), await game.hero("Brawn", 30)
    await game.fight(vincent)
    await game.hit(brawn, 5, "slash")
    second = await game.world.join("Co-GM", gm=True)
    await game.gm.close()
    for _ in range(5):
        await second.next_turn()
    await second.damage_from_card(vincent, {"piercing": 10})

    game.gm = await game.world.join("Gamemaster", gm=True)
    await eventually(lambda: link_state(game.gm), "deciding")
    window = await game.setup_window()
    await expect(window).to_contain_text(re.compile(r"\b5\b.*\b1\b"))
    await window.get_by_role("button", name="Apply them").click()
    await game.connected()
    assert (await second.hp(vincent), await second.hp(brawn)) == (20, 20)
    await game.turns()
    assert await second.hp(vincent) == 18
