"""Moving a token, for clots and for a healer who holds pressure."""

import msgpack

from tests.browser.game import eventually


async def spy_on_moves(gm):
    await gm.page.evaluate(
        """() => {
          const { send } = WebSocket.prototype;
          window.sent = [];
          WebSocket.prototype.send = function (frame) {
            if (typeof frame !== "string") sent.push([...new Uint8Array(frame)]);
            send.call(this, frame);
          };
        }"""
    )

    async def moves():
        frames = await gm.page.evaluate("() => sent")
        return [msgpack.unpackb(bytes(each))["header"]["msg_type"] for each in frames].count(
            "token_moved_request"
        )

    return moves


async def test_a_healer_who_walks_off_lets_go_and_no_other_move_is_sent(start_game):
    game = await start_game(system="dnd5e")
    gm, pat = game.gm, await game.world.join("Pat")
    ann, bo, cy = [await game.hero(name, 40) for name in ("Ann", "Bo", "Cy")]
    await game.fight(ann, bo, cy)
    await game.execute(
        f"do {ann.actor_uuid} add-bleed rate=2\n"
        f"treat {ann.actor_uuid} stop-bleeding by={bo.actor_uuid} total=20"
    )
    moves = await spy_on_moves(gm)

    async def bleeding():
        await game.quiet()
        return (await game.show(ann))["bleeding"]

    # A bystander, a nudge, an undone move, and the GM's tidying on Ann's turn.
    await pat.move_tokens(cy, down=3)
    await pat.move_tokens(bo, down=0.5)
    await pat.move_tokens(bo, down=-0.5, method="undo")
    await pat.move_tokens(bo, down=2, method="undo")
    await gm.move_tokens(bo, down=-2)
    await game.turns()
    await gm.page.evaluate("() => { game.paused = true; }")
    await gm.move_tokens(bo, right=1)
    await gm.page.evaluate("() => { game.paused = false; }")
    assert (await bleeding(), await moves()) == (0, 0)

    # Tokens are placed two squares apart, so this ends at her corner.
    await pat.move_tokens(bo, right=-2, down=1)
    await eventually(moves, 1)
    assert await bleeding() == 0

    await gm.move_tokens(bo, right=1, method="keyboard")
    await eventually(bleeding, 2)
    assert "Bleeding again" in await game.cards().last.text_content()
    await pat.move_tokens(bo, right=1)
    assert (await bleeding(), await moves()) == (2, 2)
    await game.execute("undo")
    assert await bleeding() == 0


async def test_a_clot_is_tested_when_its_token_walks(start_game):
    game = await start_game(system="pf2e")
    ann = await game.hero("Ann", 40)
    await game.execute(
        f"do {ann.actor_uuid} add-bleed rate=2\ndo {ann.actor_uuid} edit-bleed wound=1 state=clotted"
    )
    await game.execute(f"set {ann.actor_uuid} conditioning=-10")
    await game.gm.move_tokens(ann, down=2)

    async def bleeding():
        return (await game.show(ann))["bleeding"]

    await eventually(bleeding, 2)
