"""Sets up whatever is missing, then runs every check. Arguments go to pytest."""

import subprocess
import sys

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

LAUNCH_CHROMIUM = """
import asyncio
from playwright.async_api import async_playwright
from tests.foundry_double import launch_chromium

async def main():
    async with async_playwright() as playwright:
        await (await launch_chromium(playwright)).close()

asyncio.run(main())
"""


def chromium_starts() -> bool:
    return (
        subprocess.run([BIN / "python", "-c", LAUNCH_CHROMIUM], cwd=ROOT, capture_output=True).returncode == 0
    )


def provide_chromium() -> None:
    if chromium_starts():
        return
    print("Installing Chromium for the browser tests.", flush=True)
    install_debian_packages("chromium", "fonts-liberation")
    if not chromium_starts():
        subprocess.run([BIN / "playwright", "install", "chromium"])
    if not chromium_starts():
        sys.exit("The browser tests need Chromium. Install it, or name it in SUTURE_CHROMIUM.")


install_suture("[dev]")
when_changed(
    MODULE / "node_modules" / ".installed",
    [MODULE / "package-lock.json"],
    lambda: run(npm(), "ci", "--ignore-scripts", "--loglevel=error", cwd=MODULE),
)
provide_chromium()
provide_freezing_tools()

run(BIN / "ruff", "check")
run(BIN / "ruff", "format", "--check")
run(BIN / "mypy")
run(BIN / "lint-imports")
run(npm(), "run", "--silent", "lint", cwd=MODULE)
run(npm(), "run", "--silent", "typecheck", cwd=MODULE)
run(BIN / "pytest", *sys.argv[1:])
