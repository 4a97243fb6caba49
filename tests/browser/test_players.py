"""Players install nothing, and reach the daemon through a GM's tab."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually, holding_requests


@pytest.fixture
async def table(either_game):
    """Pat plays Brawn, and Sam's Vincent is bleeding 2 a round."""
    game = either_game
    game.pat = await game.world.join("Pat")
    game.brawn = await game.hero("Brawn", 20, owner="Pat", medicine=4, kit=3)
    game.vincent = await game.hero("Vincent", 14, owner="Sam")
    await game.hit(game.vincent, 10, "pierce")
    return game


async def treat_palette(client, healer, patient):
    await client.target(patient)
    await (await client.open_hud(healer)).locator(".suture-hud-button").click()
    return client.page.locator("#suture-palette")


async def forge(client, name, content):
    """Send a request as a player's console could, and return the lease holder's answer."""
    return await client.run(
        """([name, content]) => new Promise((resolve) => {
          const id = foundry.utils.randomID();
          game.socket.on("module.suture", (packet) => packet.id === id && resolve(packet));
          const sender = game.users.activeGM.id;
          game.socket.emit("module.suture", { kind: "request", id, name, content, sender });
        })""",
        [name, content],
    )


async def test_a_player_treats_an_ally_and_the_gm_clicks_nothing(table):
    game, pat = table, table.pat
    palette = await treat_palette(pat, game.brawn, game.vincent)
    await expect(palette.locator(".suture-summary")).to_contain_text("Vincent")
    await expect(palette).not_to_contain_text("/ 14")
    await game.photograph("player-palette", pat.page)
    await palette.locator("[name=total]").fill("14")
    await palette.locator("[data-treatment=stop-bleeding]").click()
    await expect(game.cards(pat).last).to_contain_text("Brawn stops the bleed")
    assert (await game.show(game.vincent))["bleeding"] == 0


async def test_two_gm_tabs_and_a_double_click_make_one_roll_one_kit_use_and_one_card(game):
    await game.world.join("Gamemaster", gm=True)
    pat = await game.world.join("Pat")
    brawn, vincent = (
        await game.hero("Brawn", 20, medicine=4, kit=3),
        await game.hero("Vincent", 10, 14, "Sam"),
    )
    palette = await treat_palette(pat, brawn, vincent)
    await pat.fix_dice(13, 2)
    await palette.locator("[data-treatment=first-aid]").dblclick()
    await expect(game.cards(pat)).to_contain_text("13 on d20 + 4 Medicine = 17")
    await game.quiet()
    assert (len(await pat.messages()), (await game.show(brawn))["stats"]["kit"]) == (1, 2)


async def test_a_macro_treats_with_no_token(game):
    pat = await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 14, owner="Sam")
    await game.hit(vincent, 10, "pierce")
    await game.gm.delete_token(brawn)
    await pat.target(vincent)
    await pat.say("/suture treat")
    await pat.page.locator("#suture-palette [name=total]").fill("14")
    await pat.page.locator("#suture-palette [data-treatment=stop-bleeding]").click()
    await expect(game.cards(pat).last).to_contain_text("Brawn stops the bleed")


async def test_a_player_reads_their_own_chart_and_can_change_nothing_on_it(game):
    sam, vincent = await game.world.join("Sam"), await game.hero("Vincent", 14, owner="Sam")
    await game.hit(vincent, 10, "pierce")
    chart = await game.chart(vincent, sam)
    await expect(chart).to_contain_text("Bleeding 2 a round")
    await expect(chart.get_by_role("tab")).to_have_text(["Injuries", "History"])
    await expect(chart.locator("[data-act], [data-tool], .suture-more, [role=button]")).to_have_count(0)
    await game.photograph("player-chart", sam.page)
    await expect(await game.tab(chart, "History")).to_contain_text("14 → 4 HP")
    await expect(chart.locator(".suture-undo")).to_have_count(0)
    await game.execute("wait 6s")
    await expect(chart.locator(".suture-summary")).to_contain_text("2 / 14 HP")


async def test_a_players_request_is_checked_on_the_gms_side(game):
    pat = await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 14, owner="Sam", medicine=20)
    ogre, spy = await game.monster("Ogre", 59), await game.monster("Spy", 9, hidden=True)
    for token in (vincent, ogre):
        await game.hit(token, 10, "pierce")
    own, ally = brawn.actor_uuid, vincent.actor_uuid
    before = [await game.show(token) for token in (vincent, ogre)]
    care = {"treatment": "stop-bleeding", "wound": None, "total": 30, "faces": [], "options": {}}
    for name, content, refusal in [
        ("hit", {"patient": ally, "amount": 5}, "Only a GM"),
        ("said_hit", {"patient": ally, "line": "5"}, "Only a GM"),
        ("preview_hit", {"patient": ally, "line": "5"}, "Only a GM"),
        ("heal", {"patient": own, "amount": 5}, "Only a GM"),
        ("amend_hit", {"root": 5, "patient": own, "amount": 0}, "Only a GM"),
        ("undo", {"root": 5}, "Only a GM"),
        ("act", {"patient": ally, "action": "remove-bleed", "wound": 1}, "Only a GM"),
        ("execute", {"code": "undo"}, "Only a GM"),
        ("chart", {"patient": own}, "Only a GM"),
        ("treat", {"patient": ally, "healer": ally, **care}, "not your character"),
        ("treat", {"patient": ally, "healer": None, **care}, "not your character"),
        ("answer_save", {"patient": ally, "key": "", "total": 20}, "not your character"),
        ("treat", {"patient": ogre.actor_uuid, "healer": own, **care}, "allies in sight"),
        ("player_chart", {"patient": spy.actor_uuid, "healer": own, "owner": True}, "allies in sight"),
    ]:
        assert refusal in (await forge(pat, name, content))["refusal"]
    assert [await game.show(token) for token in (vincent, ogre)] == before

    claimed = await forge(pat, "player_chart", {"patient": ally, "healer": own, "owner": True})
    assert (claimed["reply"]["chart"]["health"], claimed["reply"]["chart"]["history"]) == (None, [])


async def test_with_no_gm_treat_says_so_and_spends_nothing(table):
    game, pat = table, table.pat
    before = await game.show(game.brawn), await game.show(game.vincent)
    await game.gm.close()
    palette = await treat_palette(pat, game.brawn, game.vincent)
    await expect(palette).to_contain_text("needs a GM")
    game.gm = await game.world.join("Gamemaster", gm=True)
    await expect(palette.locator("[data-treatment=stop-bleeding]")).to_be_enabled()
    assert (await game.show(game.brawn), await game.show(game.vincent)) == before


@pytest.mark.parametrize("who_rolls", ["the owner", "the GM", "nobody"])
async def test_a_save_is_handed_to_its_owner_and_blocks_nothing(game, who_rolls):
    gm, pat = game.gm, await game.world.join("Pat")
    sam = await game.world.join("Sam") if who_rolls == "the owner" else None
    await game.set_option("players-roll", True)
    # Discipline -20 cannot pass by itself.
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 4, 14, "Sam", discipline=-20)
    await game.fight(vincent, brawn)
    await game.hit(vincent, 4, "fire")
    await game.turns()
    await expect(game.cards(pat)).to_contain_text("Must roll to stay conscious")
    await expect(pat.page.locator(".suture-save")).to_have_count(0)
    assert await gm.turn() == (1, "Brawn")

    if sam:
        await game.photograph("save", sam.page)
        await sam.fix_dice(7)
        await sam.page.locator(".suture-save").get_by_role("button").dblclick()
        await expect(game.cards(pat)).to_contain_text("Given total -13")
    elif who_rolls == "the GM":
        await gm.page.locator("#chat .suture-save input").fill("3")
        await gm.page.locator("#chat .suture-save input").press("Enter")
    else:
        await game.turns()
    await eventually(lambda: pat.statuses(vincent), {"suture-downed", "unconscious"})
    await expect((sam or gm).page.locator(".suture-save")).to_have_count(0)


async def test_a_late_answer_for_one_goblin_is_not_drawn_for_another(game):
    first, second = await game.monster("Grik", 11), await game.monster("Snag", 7)
    await game.gm.run(
        """() => {
          window.drawn = [];
          new MutationObserver(() => drawn.push(document.querySelector("#suture-palette")?.textContent ?? ""))
            .observe(document.body, { childList: true, subtree: true });
        }"""
    )
    async with holding_requests(game.gm):
        for token in (first, second):
            await (await game.gm.open_hud(token)).locator(".suture-hud-button").click()
    await expect(game.gm.page.locator("#suture-palette .suture-vitals")).to_have_text("Snag7 / 7 HP")
    assert "11 / 11" not in json.dumps(await game.gm.run("() => drawn"))


async def test_an_enemy_in_a_players_sights_does_not_keep_them_from_their_own_wounds(game):
    pat = await game.world.join("Pat")
    vincent, ogre = await game.hero("Vincent", 14), await game.monster("Ogre", 59)
    await game.hit(vincent, 5, "slash")
    palette = await treat_palette(pat, vincent, ogre)
    await expect(palette.locator(".suture-summary")).to_contain_text("Vincent")
    await expect(palette.locator("[data-treatment=stop-bleeding]")).to_be_enabled()


async def test_a_refusal_tells_a_player_nothing_of_a_friendly_npcs_injuries(game):
    pat, brawn = await game.world.join("Pat"), await game.hero("Brawn", 20)
    squire = await game.monster("Squire", 30, con=10)
    await game.gm.update_token(squire, {"disposition": 1, "displayName": 50})
    await game.execute(f"hit {squire.actor_uuid} 10 pierce embedded=arrow")
    care = {"patient": squire.actor_uuid, "healer": brawn.actor_uuid, "total": 30, "faces": [], "options": {}}
    answers = [
        await forge(pat, "treat", {**care, "treatment": "stop-bleeding", "wound": wound})
        for wound in (None, 1, 2)
    ]
    assert {answer["refusal"] for answer in answers} == {"That cannot be done now. The GM can say why."}
    palette = await treat_palette(pat, brawn, squire)
    await palette.locator("[name=total]").fill("30")
    await palette.locator("[data-treatment=remove-object]").click()
    await expect(palette.locator("[data-treatment=remove-object]")).to_have_count(0)
