"""What players' browsers receive."""

from playwright.async_api import expect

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
