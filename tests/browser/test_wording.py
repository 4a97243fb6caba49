"""Words on cards and charts, as they read in the game system at hand."""

import pytest
from playwright.async_api import expect


@pytest.mark.parametrize(
    ("system", "chips"),
    [("dnd5e", ["Bludgeoning", "Lightning", "Psychic"]), ("pf2e", ["Bludgeoning", "Electricity", "Mental"])],
)
async def test_damage_types_are_offered_by_the_game_systems_names(start_game, system, chips):
    game = await start_game(system=system, preset="heroic")
    ann = await game.hero("Ann", 40)
    await game.gm.update_actor(ann, {"system.attributes.hp.value": 28})
    for name in chips:
        await expect(game.cards().get_by_role("button", name=name, exact=True)).to_be_visible()
    await game.photograph(f"wording-types-{system}", game.cards().last)
    await game.cards().get_by_role("button", name="Bludgeoning").click()
    await expect(game.cards().last).to_contain_text("stun")
    await game.cards().last.get_by_role("button", name="Change").click()
    await expect(game.cards().locator("[name=type] :checked")).to_have_text("Bludgeoning")


async def test_a_refusal_on_a_chart_names_its_treatment_and_the_kit_on_the_sheet(start_game):
    game = await start_game(system="dnd5e", preset="heroic")
    ann = await game.hero("Ann", 40)
    await game.hit(ann, 3)
    chart = await game.chart(ann)
    refusal = "First aid: It takes 1 kit use, and Ann has 0. Add a healer's kit to their sheet."
    await expect(chart.locator(".suture-barred")).to_have_text(refusal)

    await game.execute(f"do {ann.actor_uuid} add-wound at=head marks=1")
    await expect(chart.locator(".suture-injury", has_text="3 injury")).to_contain_text(refusal)
    await game.photograph("wording-refusal", chart)


async def test_hp_follow_the_words_of_a_line_and_never_stand_among_them(start_game):
    game = await start_game(system="dnd5e", preset="heroic")
    ann = await game.hero("Ann", 40)
    await game.fight(ann)
    await game.gm.update_actor(ann, {"system.attributes.hp.temp": 10})
    await game.gm.damage_from_card(ann, {"piercing": 14})
    line = game.cards().locator(".suture-passage", has_text="Temporary HP absorb 10")
    await expect(line).to_contain_text("40 → 36 HP")
    words, hp = [await line.locator(each).bounding_box() for each in (".suture-words", ".suture-hp")]
    assert words["height"] > 1.5 * hp["height"]
    assert hp["y"] + 1.5 * hp["height"] > words["y"] + words["height"]
    await game.photograph("wording-line", game.cards().last)
