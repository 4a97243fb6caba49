"""Sets up whatever is missing, then runs every check. Other arguments go to pytest."""

# So that an older Python gets as far as being told that it is too old.
from __future__ import annotations

import argparse
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from environment import (
    BIN,
    MODULE,
    ROOT,
    install_debian_packages,
    install_suture,
    npm,
    provide_freezing_tools,
    run,
    when_changed,
)

# Each holds its browsers and a daemon in memory.
MOST_WORKERS = 4
OPEN_A_PAGE = """
import asyncio, sys
from playwright.async_api import Error, async_playwright
from tests.foundry_double import LAUNCHERS

async def main():
    async with async_playwright() as playwright, await LAUNCHERS[sys.argv[1]](playwright) as browser:
        await browser.new_page()

try:
    asyncio.run(main())
except (Error, FileNotFoundError) as error:
    sys.exit(str(error))
"""


def try_browser(name: str) -> subprocess.CompletedProcess[bytes]:
    return run_quietly([BIN / "python", "-c", OPEN_A_PAGE, name.lower()])


def provide_browser(name: str, *installers: Callable[[], object]) -> None:
    """Tries each way to install it until it opens a page. Stops the script if none helps."""
    trial = try_browser(name)
    for install in installers:
        if trial.returncode:
            print(f"Installing {name} for the browser tests.", flush=True)
            install()
            trial = try_browser(name)
    if trial.returncode:
        sys.stdout.buffer.write(trial.stdout)
        sys.stdout.flush()
        sys.exit(f"The browser tests need {name}. Install it, or name it in SUTURE_{name.upper()}.")


def set_up(*, quick: bool) -> None:
    install_suture("[dev]")
    when_changed(
        MODULE / "node_modules" / ".installed",
        [MODULE / "package-lock.json"],
        lambda: run(npm(), "ci", "--ignore-scripts", "--loglevel=error", cwd=MODULE),
    )
    if not quick:
        provide_browser(
            "Chromium",
            lambda: install_debian_packages("chromium", "fonts-liberation"),
            lambda: subprocess.run([BIN / "playwright", "install", "chromium"]),
        )
        provide_browser("Firefox", lambda: install_debian_packages("firefox-esr"))
        provide_freezing_tools()


def run_quietly(command: list[str | Path]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def lint() -> None:
    """Runs the linters and type checkers side by side, each to its end. Stops the script if any failed."""
    linters: dict[str, list[str | Path]] = {
        "mypy": [BIN / "mypy"],
        "tsc": [npm(), "--prefix", MODULE, "run", "--silent", "typecheck"],
        "Biome": [npm(), "--prefix", MODULE, "run", "--silent", "lint"],
        "import-linter": [BIN / "lint-imports"],
        "ruff check": [BIN / "ruff", "check"],
        "ruff format": [BIN / "ruff", "format", "--check"],
    }
    failed = []
    with ThreadPoolExecutor() as pool:
        for name, result in zip(linters, pool.map(run_quietly, linters.values()), strict=True):
            print(f"{name}: {'FAILED' if result.returncode else 'ok'}", flush=True)
            if result.returncode:
                sys.stdout.buffer.write(result.stdout)
                sys.stdout.flush()
                failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


def test(arguments: list[str], *, quick: bool) -> None:
    """A file stays on one worker, so what its fixtures build is built once. tests/conftest.py orders them."""
    workers = ["--numprocesses=auto", f"--maxprocesses={MOST_WORKERS}", "--dist=loadfile"]
    chosen = ["-m", "not browser and not slow"] if quick else []
    run(BIN / "pytest", *workers, "--no-loadscope-reorder", *chosen, *arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--quick", action="store_true", help="leave out the browsers, builds and long runs")
    options, for_pytest = parser.parse_known_args()
    set_up(quick=options.quick)
    lint()
    test(for_pytest, quick=options.quick)


if __name__ == "__main__":
    main()
