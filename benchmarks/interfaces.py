"""The command line, the console, the notebook and the GM screen, on small and large inputs.

Run it with: python -m benchmarks.interfaces [ROW…]

Everything goes through real processes, as a user's work does. The small campaign has ten patients and a short
journal. The large one has 10,000, all in the party, and 30,000 entries. A figure's note gives the CPU time of
all the processes concerned, which is steadier than the clock on a busy machine.
"""

import argparse
import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any

import psutil  # type: ignore[import-untyped]
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import write_connection_file
from websockets.asyncio.client import connect
from websockets.typing import Origin

from .speed.measuring import Figure, Side, interleave, medians, print_table
from .speed.servers import Link, Server, daemon
from .speed.workshop import SMOKE, Size, Workshop

Work = Callable[[], Awaitable[object]]

FULL = Size(commands=30_000, repeats=5)
LONG_NAME = "The " * 48 + "extra{}"
"""As long as a name may be, and of many words, since each could end it."""
SHORT_FIGHT = "add Ann hp=14\nadd Bob medicine=4\nhit Ann 10 pierce\ncombat Ann Bob\nnext\nshow Ann\n"
HOUSE_RULES = "[bleed-stun.bleeding]\nstop_dl = 12\n"


class AllProcesses:
    """This process and those that it has started, as one."""

    def cpu_times(self) -> tuple[float, float]:
        running = sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children())
        return sum(os.times()[:4]), running


async def compare(shop: Workshop, against: str, theirs: Work, rows: dict[str, Work]) -> list[Figure]:
    baseline, *sides = (Side(AllProcesses(), work) for work in (theirs, *rows.values()))
    await interleave(baseline, *sides, rounds=shop.size.repeats, burst=1)
    return [medians(name, side, against, baseline, None) for name, side in zip(rows, sides, strict=True)]


async def python(*arguments: object, typed: str = "") -> None:
    words = map(str, arguments)
    process = await asyncio.create_subprocess_exec(
        sys.executable, *words, stdin=PIPE, stdout=DEVNULL, stderr=PIPE
    )
    _, errors = await process.communicate(typed.encode())
    if process.returncode:
        raise RuntimeError(f"{arguments} failed: {errors.decode()}")


def suture(*arguments: object, typed: str = "") -> Work:
    return partial(python, "-m", "suture_bridge", *arguments, typed=typed)


def fights(lines: int, name: str = "extra{}") -> str:
    """A file of commands, in which each patient is added, hurt, shown and healed."""
    each = ("add {} hp=30", "hit {} 6 slash", "show {}", "heal {} 6", "set {} medicine=1")
    return "\n".join(each[n % len(each)].format(name.format(n // len(each))) for n in range(lines))


@asynccontextmanager
async def campaigns(shop: Workshop) -> AsyncIterator[tuple[Server, Path]]:
    """A daemon with the campaigns `small`, `long-names` and `large`, and its data folder."""
    data = (await shop.large_campaign()).folder
    async with daemon(data) as server:
        for campaign, name in (("small", "extra{}"), ("long-names", LONG_NAME)):
            async with server.open(campaign) as link:
                if not (await link.ask("patients"))["patients"]:
                    await link.execute(fights(50, name))
        yield server, data


async def start_up(shop: Workshop) -> AsyncIterator[list[Figure]]:
    rules, data = shop.folder / "house-rules.toml", shop.folder / "one-campaign"
    rules.write_text(HOUSE_RULES, encoding="utf-8")
    async with daemon(data) as server, server.open("small") as link:
        await link.execute(SHORT_FIGHT)
        rows: dict[str, Work] = {
            "`suture --help`": suture("--help"),
            "`suture run`, 6 lines": suture("run", "-", typed=SHORT_FIGHT),
            "`suture rules check`": suture("rules", "check", rules),
            "`suture backup`, a small campaign": suture("backup", "--data", data),
            "`suture console`, one line": suture("console", "--data", data, typed="show Ann"),
            "Odds for ten rounds, from the daemon": partial(link.execute, "odds Ann rounds=10"),
        }
        yield await compare(shop, "`python -c pass`", partial(python, "-c", "pass"), rows)


async def run(shop: Workshop) -> AsyncIterator[list[Figure]]:
    lines = shop.size.patients
    rows = {
        f"`suture run`, {lines:,} lines": suture("run", "-", typed=fights(lines)),
        f"`suture run`, {lines // 10:,} lines with long names": suture(
            "run", "-", typed=fights(lines // 10, LONG_NAME)
        ),
    }
    yield await compare(shop, f"{lines // 10:,} lines", suture("run", "-", typed=fights(lines // 10)), rows)


async def console(shop: Workshop) -> AsyncIterator[list[Figure]]:
    lines = ["hit extra1 1", "heal extra1 1", "show extra1"] * max(1, shop.size.patients // 100)
    async with campaigns(shop) as (server, data):

        async def sent_directly() -> None:
            async with server.open("small") as link:
                for line in lines:
                    await link.execute(line)

        rows = {
            f"Console, {len(lines)} lines, {name} campaign": suture(
                "console", "--data", data, typed="\n".join([f"campaign {name}", *lines])
            )
            for name in ("small", "large")
        }
        yield await compare(shop, "the same on one socket", sent_directly, rows)


@asynccontextmanager
async def jupyter_kernel(data: Path, campaign: str) -> AsyncIterator[Any]:
    file, _ = write_connection_file(str(data / f"{campaign}.kernel.json"), key=os.urandom(16).hex().encode())
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "suture_bridge.clients.jupyter_kernel", "-f", file),
        env={**os.environ, "SUTURE_DATA": str(data), "IPYTHONDIR": str(data)},
        stdout=DEVNULL,
        stderr=DEVNULL,
    )
    client = AsyncKernelClient(connection_file=file)
    try:
        client.load_connection_file()
        client.start_channels(hb=False)
        await run_cell(client, f"campaign {campaign}")
        yield client
    finally:
        client.stop_channels()
        process.kill()
        await process.wait()


async def run_cell(client: Any, code: str) -> None:
    reply = (await client.execute(code, reply=True, timeout=120))["content"]
    if reply["status"] != "ok":
        raise RuntimeError(f"{code!r} failed: {reply}")


async def press_tab(client: Any, code: str) -> None:
    if not (await client.complete(code, reply=True, timeout=120))["content"]["matches"]:
        raise RuntimeError(f"{code!r} has no completion.")


async def notebook(shop: Workshop) -> AsyncIterator[list[Figure]]:
    """The console's completion is the same code as the notebook's."""
    jobs = {
        "A cell that hits, heals and shows": (run_cell, "hit {0} 1\nheal {0} 1\nshow {0}"),
        "Completing a name": (press_tab, "hit {0}"),
        "Completing a damage type": (press_tab, "hit {0} 5 sl"),
        "`help`": (run_cell, "help"),
    }
    async with campaigns(shop) as (_, data), AsyncExitStack() as stack:
        small, large, long_names = [
            await stack.enter_async_context(jupyter_kernel(data, name))
            for name in ("small", "large", "long-names")
        ]
        for title, (job, code) in jobs.items():
            rows: dict[str, Work] = {
                f"{title}, large campaign": partial(job, large, code.format("extra1")),
                f"{title}, long names": partial(job, long_names, code.format(LONG_NAME.format(1))),
            }
            yield await compare(shop, "small campaign", partial(job, small, code.format("extra1")), rows)


async def screen(shop: Workshop) -> AsyncIterator[list[Figure]]:
    async with (
        campaigns(shop) as (server, data),
        server.open("small") as small,
        server.open("large") as large,
    ):
        for request in ("overview", "patients", "journal"):
            rows: dict[str, Work] = {f"GM screen's {request}, large campaign": partial(large.ask, request)}
            yield await compare(shop, "small campaign", partial(small.ask, request), rows)

        origin, _, key = json.loads((data / "connection.json").read_bytes())["screen"].partition("/#")
        async with connect(f"{server.url}/screen", origin=Origin(origin), proxy=None) as socket:
            own = Link(socket)
            await own.ask("open", token=key)
            ids = [each["id"] for each in (await own.ask("status"))["rulesets"]]
            whole = "\n".join([(await own.ask("book_rules", ruleset=each))["text"] for each in ids])
            rows = {
                "GM screen's status": partial(own.ask, "status"),
                "Checking one house rule": partial(own.ask, "check_rules", text=HOUSE_RULES),
                "Checking all rule sets' tables": partial(own.ask, "check_rules", text=whole),
            }
            yield await compare(shop, "a small campaign's overview", partial(small.ask, "overview"), rows)


ROWS = {row.__name__: row for row in (start_up, run, console, notebook, screen)}


async def measure(names: list[str], shop: Workshop) -> None:
    with print_table() as print_row:
        for name in names:
            async for figures in ROWS[name](shop):
                for figure in figures:
                    print_row(figure)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; all if none is named")
    parser.add_argument("--smoke", action="store_true", help="tiny sizes, whose figures mean nothing")
    parser.add_argument("--folder", type=Path, help="on the disk to measure; the temporary folder if none")
    options = parser.parse_args()
    for name in set(options.rows) - ROWS.keys():
        parser.error(f"There is no row {name!r}. Choose from: {', '.join(ROWS)}.")
    with TemporaryDirectory(dir=options.folder) as folder:
        # An installed Suture starts from compiled files, whatever this shell says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "compiled").resolve())
        shop = Workshop(Path(folder).resolve(), SMOKE if options.smoke else FULL)
        asyncio.run(measure(list(dict.fromkeys(options.rows or ROWS)), shop))


if __name__ == "__main__":
    main()
