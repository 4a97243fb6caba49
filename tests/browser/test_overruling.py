"""The GM outranks the engine."""

from playwright.async_api import expect

from tests.browser.game import eventually


async def open_stats(game, token, scope):
    chart = await game.chart(token)
    await game.tab(chart, "Stats")
    await chart.locator("[name=scope]").select_option(label=scope)
    return chart


async def close(game, chart):
    await game.quiet()
    await chart.locator("[data-action=close]").click()


async def test_skeletons_cannot_bleed_except_one(game):
    gm = game.gm
    actor = await gm.create_actor("Skeleton", 12)
    dry, fleshy = await gm.place_token(actor), await gm.place_token(actor)
    chart = await open_stats(game, dry, "For every Skeleton")
    await chart.locator("[name=no-bleed]").check()
    await game.photograph("stats")
    await close(game, chart)
    chart = await open_stats(game, fleshy, "For this one only")
    await expect(chart.locator("[name=no-bleed]")).to_be_checked()
    await chart.locator("[name=no-bleed]").uncheck()
    await close(game, chart)

    await game.hit(fleshy, 7, "slash")
    await game.hit(dry, 7, "slash")
    assert (await gm.statuses(fleshy), await gm.statuses(dry)) == ({"bleeding"}, set())
    await expect(game.cards().last).to_contain_text(
        "House rule: The GM has ruled that Skeleton cannot bleed."
    )


async def test_minions_drop_at_0_hp_and_a_death_can_be_overruled(game):
    gm = game.gm
    actor = await gm.create_actor("Goblin", 7)
    chart = await open_stats(game, await gm.place_token(actor), "For every Goblin")
    await chart.get_by_label("Minion").check()
    await close(game, chart)

    latecomer = await gm.place_token(actor)
    await game.hit(latecomer, 7, "slash")
    assert await gm.statuses(latecomer) == {"dead"}

    chart = await game.chart(latecomer)
    await game.edit(chart, "revive")
    await game.quiet()
    assert "dead" not in await gm.statuses(latecomer)


async def test_a_change_of_rules_says_what_is_lost_and_can_be_undone(game):
    gm = game.gm
    vincent = await game.hero("Vincent", 20)
    await game.hit(vincent, 10, "pierce")
    before = await game.show(vincent)
    window = await game.setup_window()
    await window.locator("[name=ruleset][value=wound-levels]").check()
    await expect(window.locator(".suture-editor:visible")).to_contain_text("Bleeding 2 a round")
    await game.photograph("change-of-rules")
    assert await game.show(vincent) == before

    await window.get_by_role("button", name="Change the rules").click()
    await eventually(lambda: gm.statuses(vincent), set())
    await game.quiet()
    assert await gm.hp(vincent) == 10
    await game.cards().last.get_by_role("button", name="Undo").click()
    await eventually(lambda: gm.statuses(vincent), {"bleeding"})
    await game.quiet()
    assert (await game.show(vincent), await gm.hp(vincent)) == (before, 10)


async def test_an_incubating_disease_leaves_no_trace_and_its_symptoms_no_name(game):
    pat = await game.world.join("Pat")
    vincent = await game.hero("Vincent", 14, disease_defense=1)
    chart = await game.chart(vincent)
    writes = len(game.world.writes)
    await game.tool(chart, "expose")
    await chart.locator("[name=affliction]").select_option("cholera")
    await chart.get_by_role("button", name="Expose", exact=True).click()
    await expect(chart.locator(".suture-findings")).to_contain_text("Cholera")
    await game.gm.advance_time(11 * 3600)
    await game.quiet()
    own_chart = await game.chart(vincent, pat)
    await expect(own_chart).to_contain_text("Unhurt.")
    await expect(await game.tab(own_chart, "History")).to_contain_text("Nothing has happened yet.")
    await game.tab(own_chart, "Injuries")
    assert [write.type for write in game.world.writes[writes:]] == ["Setting"]

    await game.gm.advance_time(3600)
    await expect(game.cards(pat)).to_have_count(1)
    await expect(own_chart).to_contain_text("Edge")
    assert not any("cholera" in frame.lower() for frame in pat.received)

    await game.edit(chart, "name-affliction")
    await expect(game.cards(pat).last).to_contain_text("Cholera")
