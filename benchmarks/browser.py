"""From Next Turn to new HP on the GM's page, beside a module that only subtracts HP.

Run it with: python -m benchmarks.browser

Both play in the Foundry double, in Chromium, and take turns. The page times itself, from the click to the
hook that tells of the new HP.
"""

import argparse
import asyncio
import json
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple

from playwright.async_api import async_playwright

from tests.browser.daemon import Daemon
from tests.browser.game import Game
from tests.foundry_double import World, launch_chromium

from .speed.measuring import Figure, print_table


class Fight(NamedTuple):
    """All the combatants bleed, and a quarter are the party."""

    system: str
    combatants: int
    delay_ms: int = 0
    """For a Foundry server on another computer: how long each write takes to reach it."""


FIGHTS = (
    Fight("dnd5e", 16),
    Fight("dnd5e", 4),
    Fight("pf2e", 16),
    Fight("generic", 40),
    Fight("dnd5e", 16, 20),
)
HP = 10_000
PARTY_SHARE = 4

BARE_MODULE = """
Hooks.on("updateCombat", (combat) => {
  const actor = combat.combatant?.actor;
  const path = `system.${actor?.prototypeToken.bar1.attribute}.value`;
  actor?.update({ [path]: foundry.utils.getProperty(actor, path) - 2 });
});
"""
TIMED_TURN = """async () => {
  const shown = new Promise((resolve) => Hooks.once("updateActor", () => resolve(performance.now())));
  const start = performance.now();
  document.querySelector("#combat [data-action=nextTurn]").click();
  const milliseconds = (await shown) - start;
  // Whatever follows the new HP, such as a card, ends before the other page takes its turn.
  await new Promise((resolve) => setTimeout(resolve, 100));
  return milliseconds;
}"""


def build_modules(folder: Path) -> None:
    source = Path(__file__).parents[1] / "foundry-module"
    subprocess.run([str(shutil.which("node")), "build.mjs", folder / "suture"], cwd=source, check=True)
    (folder / "bare").mkdir()
    (folder / "bare/bare.js").write_text(BARE_MODULE)
    manifest = {"id": "bare", "title": "Bare", "esmodules": ["bare.js"], "styles": [], "languages": []}
    (folder / "bare/module.json").write_text(json.dumps(manifest))


async def place_combatants(gm: Any, count: int) -> list[Any]:
    tokens = []
    for number in range(count):
        owner = None if number % PARTY_SHARE else "Pat"
        actor = await gm.create_actor(f"Fighter {number}", HP, linked=bool(owner), owner=owner)
        tokens.append(await gm.place_token(actor))
    return tokens


@asynccontextmanager
async def suture_fight(browser: Any, folder: Path, system: str, count: int) -> AsyncIterator[Any]:
    daemon = Daemon(Path(mkdtemp(dir=folder)))
    await daemon.start()
    try:
        async with World(browser, folder / "suture", system=system) as world:
            game = Game(world, await world.join("Gamemaster", gm=True), daemon)
            await game.set_up()
            tokens = await place_combatants(game.gm, count)
            await game.fight(*tokens)
            await game.execute("\n".join(f"hit {token.actor_uuid} 5 slash" for token in tokens))
            yield game.gm
    finally:
        await daemon.kill()


@asynccontextmanager
async def bare_fight(browser: Any, folder: Path, system: str, count: int) -> AsyncIterator[Any]:
    async with World(browser, folder / "bare", system=system) as world:
        gm = await world.join("Gamemaster", gm=True)
        await gm.create_combat(await place_combatants(gm, count))
        await gm.begin_combat()
        await world.settled()
        yield gm


async def compare(browser: Any, folder: Path, fight: Fight, turns: int) -> Figure:
    system, count, delay_ms = fight
    async with (
        suture_fight(browser, folder, system, count) as ours,
        bare_fight(browser, folder, system, count) as bare,
    ):
        for gm in (ours, bare):
            await gm.delay_frames(delay_ms)
        # The first third warms both up.
        times = [[await gm.page.evaluate(TIMED_TURN) for gm in (ours, bare)] for _ in range(turns * 3 // 2)]
    with_suture, without = (median(side) for side in zip(*times[-turns:], strict=True))
    work = f"Next Turn to new HP, {system}, {count} combatants" + f", server {delay_ms} ms away" * bool(
        delay_ms
    )
    return Figure(work, "A module that subtracts HP", with_suture, without, 1.5)


async def measure(folder: Path, fights: tuple[Fight, ...], turns: int) -> None:
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        with print_table() as print_row:
            for fight in fights:
                print_row(await compare(browser, folder, fight, turns))
        await browser.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.browser")
    parser.add_argument("--smoke", action="store_true", help="tiny sizes, whose figures mean nothing")
    parser.add_argument("--folder", type=Path, help="on the disk to measure; the temporary folder if none")
    options = parser.parse_args()
    fights, turns = ((Fight("dnd5e", 2, 1),), 2) if options.smoke else (FIGHTS, 64)
    with TemporaryDirectory(dir=options.folder) as folder:
        build_modules(Path(folder))
        asyncio.run(measure(Path(folder).resolve(), fights, turns))


if __name__ == "__main__":
    main()
