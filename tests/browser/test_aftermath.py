"""After the fight: End Combat, Patch everyone up, and rests that begin with it."""

import pytest
from playwright.async_api import expect

from tests.browser.game import API, eventually

PATCH_UP = "Patch everyone up"


async def skirmish(game):
    """Vincent and a goblin are left bleeding, beside a healer who cannot fail."""
    vincent, calliope = await game.hero("Vincent", 30), await game.hero("Calliope", 30, medicine=30)
    goblin = await game.monster("Goblin", 30)
    await game.fight(calliope, vincent, goblin)
    await game.execute(f"hit {vincent.actor_uuid} 10 pierce\nhit {goblin.actor_uuid} 10 pierce")
    return vincent, calliope


async def is_bleeding(game, token):
    await game.quiet()
    return "bleeding" in (await game.show(token))["statuses"]


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_end_combat_one_click_and_one_undo(start_game, system):
    game = await start_game(system=system, preset="heroic")
    gm, sam = game.gm, await game.world.join("Sam")
    vincent, _ = await skirmish(game)
    cards, start = await game.cards().count(), await gm.world_time()
    await gm.end_combat()
    button = game.cards().get_by_role("button", name=PATCH_UP)
    await expect(button).to_be_visible()
    await game.photograph(f"combat-ends-{system}")
    await button.click()

    await expect(game.cards().last).to_contain_text("Vincent: Bleeding stopped, stitched (Calliope)")
    await expect(button).to_have_count(0)
    assert (await is_bleeding(game, vincent), await game.cards().count()) == (False, cards + 2)
    assert await gm.world_time() > start
    await game.photograph(f"patched-up-{system}")
    await expect(game.cards(sam).last).to_contain_text("Bleeding stopped")
    assert "Goblin" not in await game.cards(sam).last.text_content()

    await game.cards().last.get_by_role("button", name="Undo").click()
    await expect(button).to_be_visible()
    await eventually(gm.world_time, start)
    assert (await is_bleeding(game, vincent), await gm.hp(vincent)) == (True, 20)


async def first_aid_after_the_fight(game, **kit):
    """Vincent is 20 HP down, and one use of a kit dresses up to 25 under heroic."""
    vincent, calliope = await game.hero("Vincent", 10, 30), await game.hero("Calliope", 30, medicine=30)
    await game.gm.give_kit(calliope, **kit)
    await game.fight(calliope, vincent)
    await game.gm.end_combat()
    await game.cards().get_by_role("button", name=PATCH_UP).click()
    await expect(game.cards().last).to_contain_text("First aid given, to heal at the next rest (Calliope)")
    return calliope


async def test_it_spends_the_real_kit_and_one_undo_refunds_it(start_game):
    game = await start_game(system="dnd5e", preset="heroic")
    calliope = await first_aid_after_the_fight(game, uses=10)
    await expect(game.cards().last).to_contain_text("1 spent, 9 left")
    await eventually(lambda: game.gm.kits(calliope), [(1, 9)])
    await game.cards().last.get_by_role("button", name="Undo").click()
    await eventually(lambda: game.gm.kits(calliope), [(1, 10)])


async def test_nothing_is_spent_of_a_toolkit_that_never_runs_out(start_game):
    game = await start_game(system="pf2e", preset="heroic")
    await first_aid_after_the_fight(game)
    assert "spent" not in await game.cards().last.inner_text()


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_the_systems_own_rest_stops_the_bleeding_first(start_game, system):
    game = await start_game(system=system, preset="heroic")
    vincent, calliope = await skirmish(game)
    await game.gm.end_combat()
    await expect(game.cards().last).to_contain_text(PATCH_UP)
    if system == "dnd5e":
        await game.gm.rest(await game.gm.create_group("Party", [calliope, vincent]), advance_time=True)
    else:
        await game.gm.pf2e_rest(vincent)
    await expect(game.cards().last).to_contain_text("Bleeding stopped")
    # pf2e gives a level-1 character with no Constitution bonus 1 HP a night.
    hp = 30 if system == "dnd5e" else 21
    assert (await is_bleeding(game, vincent), await game.gm.hp(vincent)) == (False, hp)
    await expect(game.cards().get_by_role("button", name=PATCH_UP)).to_have_count(0)
    await expect(game.gm.page.locator(".suture-owed")).to_have_count(0)
    await game.photograph(f"rest-patches-up-{system}")


async def test_the_party_window_and_a_macro_offer_the_same(game):
    vincent, _ = await skirmish(game)
    party = await game.party()
    await game.photograph("party-needs-care")
    await party.get_by_role("button", name=PATCH_UP).click()
    await expect(party).to_contain_text("Bleeding stopped, stitched (Calliope)")
    await expect(party.get_by_role("button", name=PATCH_UP)).to_have_count(0)
    await party.get_by_role("button", name="Undo").click()
    await expect(party.get_by_role("button", name=PATCH_UP)).to_be_visible()

    await game.gm.run(API, ["patchUp", vincent.actor_uuid])
    assert not await is_bleeding(game, vincent)
    await game.execute("undo")

    await party.get_by_role("button", name="Rest", exact=True).click()
    # A night's rest heals 2.
    await eventually(lambda: game.gm.hp(vincent), 22)
