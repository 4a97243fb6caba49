"""Who may heal, and what their first aid comes to, through the game systems' own buttons."""

import pytest
from playwright.async_api import expect

from tests.browser.checks import stands_at


async def ann_and_her_healer(game):
    ann = await game.hero("Ann", 40, medicine=5)
    bo = await game.hero("Bo", 60, owner="Sam", medicine=30)
    return ann, bo


async def patch_up(game):
    party = await game.party()
    await party.get_by_role("button", name="Patch everyone up").first.click()
    await game.quiet()


@pytest.mark.parametrize(
    ("system", "marks"),
    [
        ("dnd5e", {"paralyzed": "paralysed", "incapacitated": "incapacitated", "sleeping": "unconscious"}),
        ("pf2e", {"paralyzed": "paralysed", "petrified": "petrified", "unconscious": "unconscious"}),
    ],
)
async def test_a_healer_who_is_marked_as_unable_to_act_is_passed_over(start_game, system, marks):
    game = await start_game(system=system)
    ann, bo = await ann_and_her_healer(game)
    await game.hit(ann, 5, "pierce")
    for status, word in {**marks, "dead": "defeated"}.items():
        await game.gm.toggle_status(bo, status)
        palette = await game.palette(ann)
        await expect(palette.locator("[name=healer]")).to_have_value(ann.actor_uuid)
        await game.choose_carers(palette, healer=bo)
        await expect(palette).to_contain_text(f"Bo is marked {word}.")
        await game.gm.close_hud()
        await game.gm.toggle_status(bo, status)
    await game.treat(ann, "stop-bleeding")
    await expect(game.cards().last).to_contain_text("Bo stops")


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_the_daemon_hears_of_a_status_before_it_is_asked_anything(start_game, system):
    game = await start_game(system=system)
    ann, bo = await ann_and_her_healer(game)
    await game.hit(ann, 5, "pierce")
    for each in (ann, bo):
        await game.gm.toggle_status(each, "unconscious")
    await game.quiet()
    await game.execute("patch-up")
    await expect(game.cards().last).to_contain_text("Treats nobody while marked unconscious")
    await stands_at(game, ann, 35, bleeding=1)


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_a_healer_whom_suture_has_stunned_is_still_waited_for(start_game, system):
    game = await start_game(system=system, preset="heroic")
    ann, bo = await ann_and_her_healer(game)
    await game.hit(ann, 10, "pierce")
    await game.hit(bo, 30, "crush")
    shown = await (game.gm.conditions if system == "pf2e" else game.gm.statuses)(bo)
    assert {"pf2e": "stunned", "dnd5e": "incapacitated"}[system] in shown
    await game.execute(f"set {ann.actor_uuid} medicine=-30")
    await patch_up(game)
    await expect(game.cards().last).to_contain_text("Bleeding stopped")
    await expect(game.cards().last).not_to_contain_text("marked")


async def short_rest(game, *tokens):
    await game.gm.rest(await game.gm.create_group("Party", tokens), "short", advance_time=True)
    await game.quiet()


async def test_first_aid_from_the_palette_pays_at_the_short_rest_that_follows(start_game):
    game = await start_game(system="dnd5e", preset="heroic")
    ann, bo = await ann_and_her_healer(game)
    await game.gm.give_kit(bo)
    await game.gm.damage_from_card(ann, {"fire": 9})
    await game.quiet()
    await game.treat(ann, "first-aid", total=11)
    await expect(game.cards().last).to_contain_text("4 HP after a short rest")
    await short_rest(game, ann, bo)
    await stands_at(game, ann, 35)


async def test_a_short_rest_says_on_its_face_what_the_nurse_spent(start_game):
    game = await start_game(system="dnd5e", preset="heroic")
    ann, bo = await ann_and_her_healer(game)
    await game.gm.give_kit(bo)
    await game.gm.damage_from_card(ann, {"piercing": 12})
    await game.quiet()
    await short_rest(game, ann, bo)
    await expect(game.cards().last).to_contain_text("Kit uses: 1 spent, 9 left", use_inner_text=True)


async def test_neither_a_nurse_nor_the_road_raises_the_dying(start_game):
    game = await start_game(system="pf2e", preset="heroic")
    ann, bo = await ann_and_her_healer(game)
    await game.gm.give_kit(bo)
    await game.gm.pf2e_strike(ann, {"piercing": 45})
    for status in ("unconscious", "dying"):
        await game.gm.toggle_status(ann, status)
    party = await game.party()
    await party.get_by_label("How long").fill("2 hours")
    await party.get_by_role("button", name="Rest", exact=True).click()
    await expect(game.cards().last).to_contain_text("2 hours of rest")
    await party.get_by_role("button", name="Travel a week").click()
    await expect(game.cards().last).to_contain_text("7 days on the road")
    await stands_at(game, ann, 0)
