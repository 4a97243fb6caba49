"""Several targets, the digest, the body diagram, chat commands and macros."""

from playwright.async_api import expect

from tests.browser.game import eventually


async def test_a_hit_goes_to_the_selected_tokens_only_when_asked_and_is_one_step(game):
    gm = game.gm
    goblins = [await game.monster(name, 12) for name in ("Grik", "Snag", "Mub")]
    for index, goblin in enumerate(goblins[:2]):
        await gm.select(goblin, add=index > 0)
    await game.hit(goblins[0], 1, "fire")
    await game.hit(goblins[0], 5, "fire", also_selected=True)
    assert [await gm.hp(goblin) for goblin in goblins] == [6, 7, 12]
    await game.cards().last.get_by_role("button", name="Undo").click()
    await game.quiet()
    assert [await gm.hp(goblin) for goblin in goblins] == [11, 12, 12]


async def test_npc_ticks_fold_into_one_whisper_a_round(game):
    gm, pat = game.gm, await game.world.join("Pat")
    vincent = await game.hero("Vincent", 14)
    goblins = [await game.monster(name, 12) for name in ("Grik", "Snag", "Mub")]
    await game.fight(vincent, *goblins)
    for goblin in goblins:
        await game.hit(goblin, 5, "slash")
    await game.turns(3)
    digest = gm.page.locator("#chat .chat-message").last
    ticks = digest.locator(".suture-passage", has_text="Bleeds 1")
    await expect(ticks).to_have_count(3)
    await game.photograph("digest")
    await game.back()
    await expect(ticks).to_have_count(2)
    await game.turns(4)
    assert (len(await gm.messages()), await pat.messages()) == (2, [])


async def test_the_body_diagram_marks_where_wounds_are(game):
    vincent = await game.hero("Vincent", 40)
    await game.hit(vincent, 5, "fire", crit=True, at="left-hand")
    hurt = (await game.chart(vincent)).locator(".suture-figure .suture-hurt")
    await expect(hurt).to_have_attribute("data-part", "left-hand")


async def test_the_party_is_listed_most_urgent_first(game):
    await game.hero("Abe", 14)
    await game.hero("Bea", 3, 14)
    await game.hit(await game.hero("Cal", 40), 5, "slash")
    await expect((await game.party()).locator(".suture-party .suture-name")).to_have_text(
        ["Cal", "Bea", "Abe"]
    )


async def test_commands_in_chat(either_game):
    game, gm = either_game, either_game.gm
    pat = await game.world.join("Pat")
    ogre = await game.monster("Old Ogre", 59)
    await gm.say('/suture hit "old ogre" 5 slash')
    await eventually(lambda: gm.hp(ogre), 54)
    await gm.select(ogre)
    await gm.say("/Suture hit @selected 4")
    await eventually(lambda: gm.hp(ogre), 50)

    for client, line, told in [(gm, "hit @selected 4 slahs", "Did you mean"), (pat, "undo", "Only a GM")]:
        await client.say(f"/suture {line}")
        await expect(client.page.locator("#notifications")).to_contain_text(told)
    await gm.say("/suture show @selected")
    await expect(gm.page.locator(".suture-chart .suture-summary")).to_contain_text("50 / 59 HP")


async def test_the_macro_api_and_its_hook(game):
    ogre, vincent = await game.monster("Ogre", 59), await game.hero("Vincent", 14)
    shown, heard = await game.gm.run(
        """async ([ogre, vincent]) => {
          const { api } = game.modules.get("suture");
          const heard = new Set();
          Hooks.on("suture.changed", (patients) => patients.forEach((each) => heard.add(each)));
          await api.hit([fromUuidSync(ogre), vincent], 10, "piercing", { crit: true, at: "torso" });
          await api.treat(fromUuidSync(ogre), "stop-bleeding", { by: vincent, total: 14 });
          await api.heal(fromUuidSync(ogre), 3, { magic: true });
          return [await api.show(fromUuidSync(ogre)), [...heard]];
        }""",
        [ogre.uuid, vincent.actor_uuid],
    )
    assert (shown["hp"], shown["bleeding"], shown["wounds"][0]["part"]) == (52, 0, "torso")
    assert set(heard) == {ogre.actor_uuid, vincent.actor_uuid}
