import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.daemon import Daemon
from tests.browser.game import Game
from tests.browser.screen import go
from tests.foundry_double import Quirks, World

SOURCE = Path(__file__).parents[2] / "foundry-module"


@pytest.fixture(scope="session")
def module_dir(tmp_path_factory):
    built = tmp_path_factory.mktemp("module") / "suture"
    subprocess.run([shutil.which("node"), "build.mjs", built], cwd=SOURCE, check=True)
    return built


@pytest.fixture(scope="session")
def fresh_screen(tmp_path_factory):
    """Daemons find this build of the GM screen ahead of the installed one."""
    packages = tmp_path_factory.mktemp("screen")
    command = [shutil.which("node"), "build-screen.mjs", packages / "suture_gm_screen"]
    subprocess.run(command, cwd=SOURCE, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)
        yield


@pytest.fixture
def seed():
    """Of the daemon's dice, so that no test fails by a rare roll. SUTURE_SEED=N plays with others."""
    return int(os.environ.get("SUTURE_SEED", 1))


@pytest.fixture
async def daemon(tmp_path, fresh_screen, seed):
    daemon = Daemon(tmp_path / "data", seed)
    await daemon.start()
    yield daemon
    await daemon.kill()


@pytest.fixture
async def start_game(browser, module_dir, daemon):
    """Every game must end with no error on any screen, and with nothing of ours reaching the HUD's form."""
    games = []
    async with contextlib.AsyncExitStack() as stack:

        async def start(paired=True, own_rules=False, module=module_dir, preset="as-printed", **options):
            """With `own_rules`, the rule set's dying and rest apply even where the game system has some."""
            world = await stack.enter_async_context(World(browser, module, **options))
            game = Game(world, await world.join("Gamemaster", gm=True), daemon)
            games.append(game)
            if paired:
                await game.set_up(preset)
            if own_rules:
                await game.execute("host")
            return game

        yield start
        for game in games:
            assert game.world.errors == []
            if not game.gm.page.is_closed():
                assert await game.gm.stray_hud_events() == []


@pytest.fixture
async def game(start_game):
    return await start_game()


@pytest.fixture(
    params=[
        pytest.param({"generation": 13, "system": "generic"}, id="v13"),
        pytest.param({"generation": 14, "system": "dnd5e", "quirks": Quirks().flipped()}, id="v14-flipped"),
    ]
)
async def either_game(request, start_game):
    """Once on each Foundry version, with everything unverified about Foundry going the other way on one."""
    return await start_game(own_rules=True, **request.param)


@pytest.fixture
async def open_screen(browser, daemon):
    """Every visit must end with no script error, and with nothing blocked by the page's own policy."""
    errors = []
    async with contextlib.AsyncExitStack() as stack:

        async def visit(tab=None, address=None, **options):
            context = await browser.new_context(viewport={"width": 1360, "height": 860}, **options)
            stack.push_async_callback(context.close)
            page = await context.new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
            await page.goto(address or daemon.screen_url)
            if tab:
                await go(page, tab)
            return page

        yield visit
    assert errors == []
