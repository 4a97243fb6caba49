"""`Game.quiet` waits for what a tab has yet to do, however slow the machine is."""

SLOW_TO_ASK = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    const until = performance.now() + (typeof frame === "string" ? 0 : 200);
    while (performance.now() < until);
    send.call(this, frame);
  };
}"""
RENAME_THEN_NEXT_TURN = """async (uuid) => {
  const token = fromUuidSync(uuid);
  await Promise.all([..."ABCDEFGH"].map((name) => token.update({ name })));
  await game.combat.nextTurn();
}"""


async def bleeding_on_the_next_turn(game):
    """He has 4 HP left, and bleeds 2."""
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 14)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")
    return brawn, vincent


async def test_it_waits_for_a_turn_that_is_queued_behind_other_requests(game):
    brawn, vincent = await bleeding_on_the_next_turn(game)
    await game.gm.run(SLOW_TO_ASK)
    await game.gm.page.evaluate(RENAME_THEN_NEXT_TURN, brawn.uuid)
    await game.quiet()
    assert await game.gm.hp(vincent) == 2


async def test_it_waits_for_a_turn_that_is_held_for_its_forecast_write(game):
    _, vincent = await bleeding_on_the_next_turn(game)
    await game.gm.run(SLOW_TO_ASK)
    await game.turns()
    assert (await game.show(vincent))["hp"] == 2
