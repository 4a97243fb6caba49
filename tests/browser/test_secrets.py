"""What players' browsers receive."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually
from tests.browser.test_injuries import KEPT, has_kept
from tests.browser.test_overhearing import packets

NO_NOTICE = {"notice": None}


async def test_an_enemys_card_holds_nothing_but_an_id(game):
    pat = await game.world.join("Pat")
    ogre = await game.monster("Ogre", 59)
    await game.hit(ogre, 10, "pierce")
    await expect(game.cards()).to_contain_text("59 → 49 HP")
    assert await pat.messages() == []
    (message,) = (write.data[0] for write in game.world.writes if write.type == "ChatMessage")
    told = str({key: message[key] for key in ("content", "speaker", "flags")})
    assert not any(secret in told for secret in ("Ogre", "59", "49", "pierce", "Bleed"))


async def test_a_hidden_assassin_leaves_no_trace_and_once_revealed_no_name_or_hp(either_game):
    game, gm = either_game, either_game.gm
    pat = await game.world.join("Pat")
    vincent = await game.hero("Vincent", 14)
    assassin = await gm.place_token(await gm.create_actor("Morvane", 8765), hidden=True, name_shown=False)
    await game.fight(vincent, assassin)
    pat.received.clear()
    await game.hit(assassin, 10, "pierce")
    await game.turns()
    assert await gm.hp(assassin) == 8753
    assert (await gm.notifications())[-1].text == "Morvane: Bleeds 2."
    assert not any("ChatMessage" in frame for frame in pat.received)
    # Pat's browser keeps a copy of Vincent's chart, and may have asked for it meanwhile.
    assert {each["reply"]["chart"]["name"] for each in packets(pat) if each["reply"] != NO_NOTICE} <= {
        "Vincent"
    }

    await gm.update_token(assassin, {"hidden": False})
    await game.turns(2)
    await game.hit(vincent, 5, "slash")
    await game.execute(f"treat Vincent stop-bleeding by={assassin.actor_uuid} total=20")
    await expect(await game.chart(vincent, pat)).to_contain_text("Pressure held")
    assert await gm.hp(assassin) == 8751
    told = [frame for frame in pat.received if "ChatMessage" in frame or "module.suture" in frame]
    assert len(told) > 3
    assert [secret for secret in ("Morvane", "8765", "8753", "8751") if secret in "".join(told)] == []


async def test_players_read_a_party_card_without_hp_totals_or_buttons(game):
    sam = await game.world.join("Sam")
    await game.hit(await game.hero("Vincent", 37), 10, "pierce")
    await expect(game.cards(sam)).to_contain_text("Vincent: Takes 10 pierce. Bleeding 2 a round.")
    await expect(game.cards(sam).get_by_role("button")).to_have_count(0)
    (message,) = await sam.messages()
    assert "37" not in message.content
    assert "27" not in message.content


async def test_a_name_stays_text(game):
    pat = await game.world.join("Pat")
    name = "<img src=x onerror=alert(1)> [[1d6]] @UUID[x]"
    token = await game.hero(name, 14)
    await game.hit(token, 10, "pierce")
    await expect((await game.chart(token)).locator(".suture-summary strong")).to_have_text(name)
    await expect(game.cards(pat)).to_contain_text("<img src=x onerror=alert(1)>")
    (message,) = await pat.messages()
    assert not any(markup in message.content for markup in ("<img", "[[", "@UUID"))


async def dress(game, token, art):
    """Any picture that the double can serve will do for a token's art."""
    await game.gm.update_token(token, {"texture.src": f"modules/suture/icons/{art}.svg"})


async def use_every_view(game, pat, ally):
    """Returns what the player's page then holds."""
    await pat.click_tool("suture-injuries")
    window = pat.page.locator("#suture-allies")
    await expect(window.locator(".suture-ally strong")).to_have_text([ally.name, "Squire"])
    for name in ("Squire", ally.name):
        await window.get_by_role("button", name=f"Treat {name}").click()
        await expect(window.locator("[data-treatment]").first).to_be_visible()
    await window.get_by_role("button", name="Open my chart").click()
    chart = pat.page.locator(".suture-chart")
    await expect(chart.locator(".suture-health-bar")).to_be_visible()
    await chart.get_by_role("tab", name="History").click()
    await eventually(lambda: has_kept(pat, "Vincent"), True)
    return await pat.page.locator(".suture").evaluate_all("all => all.map(each => each.outerHTML).join()")


@pytest.mark.parametrize("system", ["generic", "pf2e"])
async def test_an_evening_with_every_view_open_tells_a_player_no_secret(start_game, system):
    """Pat plays Vincent. Each secret has a word or a number that occurs nowhere else."""
    game = await start_game(system=system, own_rules=True)
    gm, pat = game.gm, await game.world.join("Pat")
    vincent, laurel = await game.hero("Vincent", 60), await game.hero("Laurel", 4321, owner="Sam")
    squire, ogre = await game.monster("Squire", 5432), await game.monster("Grothmar", 6543)
    assassin = await game.monster("Morvane", 8765, hidden=True)
    await gm.update_token(squire, {"disposition": 1, "displayName": 50})
    for enemy in (ogre, assassin):
        await dress(game, enemy, "deafened")
    await game.fight(ogre, assassin, squire, laurel, vincent)
    pat.received.clear()

    for other in (ogre, assassin, squire):
        await game.hit(other, 35, "pierce", crit=True, at="head")
    await game.hit(laurel, 10, "pierce", crit=True, at="left-leg")
    await game.hit(vincent, 10, "pierce")
    await game.execute("expose Vincent cholera total=99\nexpose Laurel dysentery total=99")
    await game.turns(9)
    await expect(pat.page.locator(".suture-notice")).to_contain_text("Bleeds 2")
    await game.execute(f"treat Vincent stop-bleeding by={assassin.actor_uuid} total=99")
    page = await use_every_view(game, pat, laurel)
    await gm.end_combat()
    await game.execute("treat Laurel stop-bleeding total=99\nrest 2h force")
    await expect(game.cards(pat).last).to_contain_text("Laurel")

    # Foundry itself sends every actor's HP, and a token's name with its combatant.
    frames = [each for each in pat.received if "ChatMessage" in each or "module.suture" in each]
    icons = [each for each in pat.received if re.search('"type": "(ActiveEffect|Item)"', each)]
    heard = "".join([*frames, page, await pat.page.evaluate(KEPT)]).lower()
    public = ('"ticks"', '"allies"', '"harm"', "prognosis", "suture-portrait", "suture-line", "suture-rest")
    assert [each for each in public if each not in heard] == []
    words, hp = "grothmar|morvane|cholera|dysentery|deafened", r"\b(?:43|5[34]|6[45]|8[67])\d\d\b"
    assert re.findall(rf"(?:{words}|{hp}).{{0,40}}", heard) == []
    assert [each.name for each in (ogre, assassin) if each.id.lower() in heard] == []
    # The other three bleed 7 a round, and the party 2.
    amounts = re.findall(r"bleed(?:s|ing)[ -](\d+)", heard + "".join(icons).lower())
    assert "2" in amounts
    assert "7" not in amounts
    assert (await game.show(squire))["blood_loss"] > 0


async def test_a_portrait_on_a_card_is_not_from_a_scene_that_players_have_yet_to_see(game):
    gm, pat = game.gm, await game.world.join("Pat")
    first = await game.hero("Vincent", 60)
    here = first.uuid.split(".")[1]
    later = await gm.create_scene("The full moon")
    await gm.copy(first)
    await gm.view_scene(later)
    await dress(game, await gm.paste(), "deafened")
    await gm.view_scene(here)
    await gm.delete_token(first)
    await game.execute("hit Vincent 10 slash crit")
    await expect(game.cards(pat).locator(".suture-portrait")).to_have_count(1)
    assert "deafened" not in json.dumps([message.content for message in await pat.messages()])
