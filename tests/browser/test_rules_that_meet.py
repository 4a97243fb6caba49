"""Healers who cannot act or are busy, and the GM's override."""

import pytest
from playwright.async_api import expect

from tests.browser.test_players import forge, treat_palette


@pytest.fixture
async def table(game):
    """Pat plays Brawn, and Sam's Vincent is bleeding 2 a round."""
    game.pat = await game.world.join("Pat")
    game.brawn = await game.hero("Brawn", 30, owner="Pat")
    game.vincent = await game.hero("Vincent", 30, owner="Sam")
    await game.hit(game.vincent, 10, "pierce")
    return game


async def brawn_treats(game, patient):
    palette = await game.palette(patient)
    await game.choose_carers(palette, healer=game.brawn, total=20)
    return palette


async def bleeding(game, *tokens):
    await game.quiet()
    return [(await game.show(token))["bleeding"] for token in tokens]


async def test_41_a_stunned_healer_is_refused_with_the_reason_and_the_gms_override(table):
    game = table
    await game.hit(game.brawn, 10, "fire")
    palette = await brawn_treats(game, game.vincent)
    await expect(palette.locator("[data-treatment=stop-bleeding]")).to_contain_text("Brawn is stunned")
    await expect(palette.locator("[data-treatment=stop-bleeding]")).to_be_disabled()
    await game.photograph("overrule")
    await palette.locator("[data-overrule=stop-bleeding]").click()
    await expect(game.cards().last).to_contain_text("Brawn stops the bleed")
    assert await bleeding(game, game.vincent) == [0]


async def test_41_a_player_sees_the_reason_and_can_never_force(table):
    game, pat = table, table.pat
    await game.hit(game.brawn, 10, "fire")
    palette = await treat_palette(pat, game.brawn, game.vincent)
    await expect(palette.locator("[data-treatment=stop-bleeding]")).to_contain_text("Brawn is stunned")
    await expect(palette.locator("[data-overrule]")).to_have_count(0)

    care = {
        "patient": game.vincent.actor_uuid,
        "healer": game.brawn.actor_uuid,
        "wound": None,
        "total": 20,
        "faces": [],
    }
    request = {**care, "treatment": "stop-bleeding", "force": True}
    for options in ({}, {"force": "yes"}, {"FORCE": "yes"}, {" force": "yes"}, [["force", "yes"]]):
        assert (await forge(pat, "treat", {**request, "options": options}))["refusal"]
    assert await bleeding(game, game.vincent) == [2]

    macro = """([patient, by]) =>
      game.modules.get("suture").api.treat(patient, "stop-bleeding", { by, total: 20, force: true })"""
    await game.gm.run(macro, [game.vincent.actor_uuid, game.brawn.actor_uuid])
    assert await bleeding(game, game.vincent) == [0]


async def test_41_pressure_ends_when_the_gm_sends_its_holder_to_a_second_patient(table):
    game = table
    laurel = await game.hero("Laurel", 30, owner="Sam")
    await game.hit(laurel, 5, "pierce")
    await (await brawn_treats(game, game.vincent)).locator("[data-treatment=stop-bleeding]").click()
    assert await bleeding(game, game.vincent, laurel) == [0, 1]
    palette = await brawn_treats(game, laurel)
    await expect(palette.locator("[data-treatment=stop-bleeding]")).to_contain_text("busy holding pressure")
    await game.photograph("overrule-busy")
    await palette.get_by_role("button", name="Leave the other patient").click()
    assert await bleeding(game, game.vincent, laurel) == [2, 0]


async def test_47_the_gm_overrules_a_killing_critical_to_below_0(game):
    vincent = await game.hero("Vincent", 4, 20)
    await game.execute("hit Vincent 15 pierce crit at=torso")
    chart = await game.chart(vincent)
    await game.edit(chart, "revive", hp="-3")
    await expect(chart.locator(".suture-findings")).to_contain_text("Mortal wound, torso")
    shown = await game.show(vincent)
    assert (shown["hp"], shown["bleeding"]) == (-3, 2)
