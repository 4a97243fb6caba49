"""What a player could learn from the console."""

import json

import pytest

from tests.browser.evening import API, link_state
from tests.browser.game import eventually
from tests.foundry_double import Quirks


def packets(client):
    frames = map(json.loads, client.received)
    return [frame["data"] for frame in frames if frame["kind"] == "emitted"]


@pytest.mark.parametrize("holder_reloads", [False, True])
@pytest.mark.parametrize("leaky", [False, True])
async def test_a_co_gm_is_relayed_only_where_players_cannot_overhear(start_game, leaky, holder_reloads):
    game = await start_game(quirks=Quirks(socket_ignores_recipients=leaky))
    spy = await game.monster("Morvane", 8765, hidden=True)
    second = await game.world.join("Co-GM", gm=True)
    if holder_reloads:
        await game.gm.reload()
        await game.connected()
    pat = await game.world.join("Pat")

    await game.hit(spy, 10, "pierce")
    await eventually(lambda: link_state(second), "unpaired" if leaky else "relayed")
    await second.run(f"args => ({API})(args).catch(() => {{}})", ["hit", spy.actor_uuid, 5, "fire"])
    await game.quiet()
    assert await second.hp(spy) == (8755 if leaky else 8750)
    assert {packet["kind"] for packet in packets(pat)} <= {"holder", "hello", "probe"}


@pytest.mark.parametrize("system", ["generic", "dnd5e", "pf2e"])
async def test_a_hidden_token_carries_only_its_icons_and_the_hp_that_foundry_sends(start_game, system):
    game = await start_game(system=system, own_rules=True)
    gm, pat = game.gm, await game.world.join("Pat")
    spy = await game.monster("Morvane", 9, hidden=True)
    await game.fight(spy)
    pat.received.clear()
    before = len(game.world.writes)
    await game.execute(f"expose {spy.actor_uuid} cholera")
    assert game.world.writes[before:] == []

    await game.hit(spy, 5, "pierce")
    await game.turns()
    await game.hit(spy, 7654, "slash", crit=True, at="left-leg")
    assert ((await game.show(spy))["hp"] < -7000, await gm.hp(spy)) == (True, 0)

    heard = "".join(pat.received).lower()
    assert "suture" in heard
    secrets = ("cholera", "pierce", "slash", "left-leg", "left leg", ":7654", ":-765", "chatmessage")
    assert ([secret for secret in secrets if secret in heard], packets(pat)) == ([], [])
    flags = await pat.run("uuid => fromUuidSync(uuid).flags.suture", spy.actor_uuid)
    for mark in flags.values():
        told = {key: value for key, value in json.loads(mark["details"]).items() if value}
        assert (set(told), told["old"]) == ({"actor", "after", "old", "revision"}, 3)
