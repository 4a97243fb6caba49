"""Dice, chat, selection, temporary documents, backups and hosting."""

import pytest
from websockets.asyncio.server import serve

from tests.foundry_double import Quirks
from tests.foundry_double.probe import creature, seen


async def test_rolls_show_the_fixed_faces(table):
    gm = await table()
    pat = await gm.world.join("Pat")
    for formula, faces, total in [
        ("1d20+3", [9], 12),
        ("2d8x-2", [8, 3, 8, 1], 18),
        ("3d10kl2+1", [9, 2, 4], 7),
    ]:
        await gm.fix_dice(*faces)
        assert await gm.run("async (text) => (await new Roll(text).evaluate()).total", formula) == total
    assert await gm.run("['1d100', '2d20kl1', '1d', '2 +'].map(Roll.validate)") == [True, True, False, False]

    await gm.run("async () => { window.sent = await new Roll('7').toMessage({}, {rollMode: 'gmroll'}) }")
    assert [each.text for each in await pat.messages()] == ["???"]
    await gm.run("async () => { await sent.update({whisper: [], 'flags.probe.shown': true}) }")
    assert [(each.text, each.flags) for each in await pat.messages()] == [("7", {"probe": {"shown": True}})]


@pytest.mark.parametrize(("generation", "heard"), [(13, "/probe a&b"), (14, "<p>/probe a&amp;b</p>")])
async def test_a_command_is_an_error_unless_a_hook_takes_it(table, generation, heard):
    gm = await table(generation=generation)
    await gm.run("Hooks.once('chatMessage', (_, text) => { window.heard = text; return false })")
    for text in ("/probe a&b", "/unknown", "Hello"):
        await gm.say(text)
    assert (await gm.run("heard"), [each.text for each in await gm.messages()]) == (heard, ["Hello"])
    assert "/unknown is not a valid" in gm.errors.pop()


async def test_selection_characters_the_players_list_and_ignored_recipients(table):
    gm = await table(quirks=Quirks(socket_ignores_recipients=True))
    await gm.run(
        "Hooks.on('renderPlayers', (_, root) => { window.listed = root.querySelectorAll('.player').length })"
    )
    pat = await gm.world.join("Pat")
    hero, orc = await creature(gm, "Hero", linked=True, owner=pat), await creature(gm)
    await gm.assign_character(pat, hero)
    for token in (hero, orc):
        await gm.select(token, add=True)
        await gm.target(token, add=True)
    assert await gm.run("[listed, canvas.tokens.controlled.length, game.user.targets.size]") == [2, 2, 2]
    assert await pat.run("game.user.character.name") == "Hero"
    await gm.run("game.socket.emit('module.probe', 'for GMs', {recipients: [game.userId]})")
    assert await seen(pat, "socket") == [["for GMs", gm.user_id]]


async def test_a_module_makes_and_removes_a_scene_of_its_own(table):
    gm = await table(system="dnd5e")
    before = gm.world.snapshot()
    assert await gm.run("""async () => {
        const actor = await Actor.create({name: 'Dummy', type: 'npc'});
        const scene = await Scene.create({name: 'Trial'});
        const [token] = await scene.createEmbeddedDocuments('Token', [await actor.getTokenDocument()]);
        const combat = await Combat.create({scene: scene.id});
        await combat.createEmbeddedDocuments('Combatant', [{tokenId: token.id, sceneId: scene.id}]);
        await combat.startCombat();
        await combat.combatant.actor.applyDamage(3);
        const hp = [actor, token.actor].map(({system}) => system.attributes.hp.value);
        for (const each of [combat, scene, actor]) await each.delete();
        return hp;
    }""") == [10, 7]
    assert gm.world.snapshot() == before


async def test_a_world_is_restored_or_copied(table):
    gm = await table()
    orc = await creature(gm)
    backup = gm.world.snapshot()
    await gm.set_hp(orc, 3)
    await gm.run("game.settings.set('probe', 'local', 'key')")
    await gm.world.restore(backup, world_id="copy")
    assert await gm.run("[game.world.id, game.settings.get('probe', 'local')]") == ["copy", "key"]
    assert [await each.hp(orc) for each in (gm, await table(restore=backup))] == [10, 10]


@pytest.mark.parametrize("hosted", ["https", "http"])
async def test_a_hosted_page_reaches_loopback_only_over_https_and_with_leave(table, hosted):
    gm = await table(hosted=hosted, user_agent="Other/1.0")
    opens = """(port) => new Promise((resolve) => Object.assign(new WebSocket(`ws://127.0.0.1:${port}`),
        {onopen: () => resolve(true), onerror: () => resolve(false)}))"""
    async with serve(lambda connection: connection.wait_closed(), "127.0.0.1", 0) as server:
        for allowed in (False, True, False):
            await gm.allow_local_network(allowed)
            assert await gm.run(opens, server.sockets[0].getsockname()[1]) == (allowed and hosted == "https")
            if hosted == "https":
                state = await gm.run(
                    "navigator.permissions.query({name: 'loopback-network'}).then((p) => p.state)"
                )
                assert state == ("granted" if allowed else "denied")
    assert await gm.run("navigator.userAgent") == "Other/1.0"
