"""Play that goes on while the GM who runs Suture is away."""

import contextlib

from tests.browser.forms import close_sheets
from tests.browser.game import eventually, link_state


async def load_nothing(route):
    await route.fulfill(body="", content_type="text/javascript")


@contextlib.asynccontextmanager
async def unseen(game, module_off=False, answer="Apply them"):
    """The GM leaves, and an assistant GM whose browser is not paired carries on."""
    await game.quiet()
    await game.gm.close()
    game.assistant = await game.world.join("Assistant", gm=True)
    await eventually(lambda: link_state(game.assistant), "unpaired")
    await close_sheets(game.assistant)
    if module_off:
        await game.assistant.page.route("**/modules/suture/**.js", load_nothing)
        await game.assistant.reload()
    yield
    await game.assistant.close()
    game.gm = await game.world.join("Gamemaster", gm=True)
    await catch_up(game, answer)


async def catch_up(game, answer="Apply them"):
    async def is_back():
        return await link_state(game.gm) in ("deciding", "connected")

    await eventually(is_back, True)
    if await link_state(game.gm) == "deciding":
        await (await game.setup_window()).get_by_role("button", name=answer).click()
    await game.connected()
    await close_sheets(game.gm)
