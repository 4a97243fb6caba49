"""What players' browsers receive."""

from playwright.async_api import expect


async def test_an_enemys_card_holds_nothing_but_an_id(game):
    pat = await game.world.join("Pat")
    ogre = await game.monster("Ogre", 59)
    await game.hit(ogre, 10, "pierce")
    await expect(game.cards()).to_contain_text("59 → 49 HP")
    assert await pat.messages() == []
    (message,) = (write.data[0] for write in game.world.writes if write.type == "ChatMessage")
    told = str({key: message[key] for key in ("content", "speaker", "flags")})
    assert not any(secret in told for secret in ("Ogre", "59", "49", "pierce", "Bleed"))


async def test_a_hidden_token_leaves_no_card_even_once_revealed(game):
    gm = game.gm
    vincent, assassin = await game.hero("Vincent", 14), await game.monster("Assassin", 30, hidden=True)
    await game.fight(vincent, assassin)
    await game.hit(assassin, 10, "pierce")
    await game.turns()
    await gm.update_token(assassin, {"hidden": False})
    await game.quiet()
    assert await gm.hp(assassin) == 18
    assert [write for write in game.world.writes if write.type == "ChatMessage"] == []
    assert (await gm.notifications())[-1].text == "Assassin: Bleeds 2."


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
