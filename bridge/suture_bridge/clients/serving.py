"""The daemon in a terminal window: what it says there, and what stops it."""

import asyncio
import linecache
import signal
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from .. import single_file
from ..data_folder import connection_file
from ..server.daemon import Daemon, running_daemon
from ..server.listener import LOOPBACK, Listener, choose_listener
from ..text_files import explaining_read_errors

# Closing the window sends SIGHUP, or on Windows SIGBREAK.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def serve_in_terminal(data: Path, given: Namespace) -> None:
    """`given` holds the arguments of `suture serve`."""
    if given.house_rules:
        # A slip in the name is best caught now. Mistakes inside the file must not keep a game waiting.
        with explaining_read_errors(given.house_rules):
            given.house_rules.open("rb").close()
    host = LOOPBACK if given.host is None else given.host
    listener = choose_listener(host, given.certificate, given.key, plain_text=given.allow_plain_text)
    # attrs leaves 1.6 MB there: the source of the methods that it wrote, for debuggers.
    linecache.clearcache()
    with suppress(KeyboardInterrupt):
        asyncio.run(
            serve_until_stopped(data, given.port, given.house_rules, listener, browser=not given.no_browser)
        )


async def serve_until_stopped(
    data: Path, port: int, house_rules: Path | None, listener: Listener, *, browser: bool
) -> None:
    stopped = _stop_on_signals()
    async with running_daemon(
        data, port, lambda code: print(f"Pairing code: {code}"), house_rules=house_rules, listener=listener
    ) as daemon:
        print(f"Suture is running at {daemon.url}, with its campaigns in {data}.")
        where = "are read from" if daemon.house_rules.exists() else "can be put in"
        print(f"House rules {where} {daemon.house_rules.absolute()}.")
        _offer_screen(daemon, data, browser=browser)
        print("Leave this window open while you play. Ctrl+C stops it.")
        print("Foundry asks for the code below once in each browser.")
        daemon.access.codes.issue()
        await stopped.wait()


def _stop_on_signals() -> asyncio.Event:
    """A second signal changes nothing, since the single-file program gets each Ctrl+C twice."""
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopped.set)

    for each in STOP_SIGNALS:
        # Under nohup, a closed window is meant to be ignored.
        if signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, stop)
    return stopped


def _offer_screen(daemon: Daemon, data: Path, *, browser: bool) -> None:
    if watched := sys.stdout.isatty():
        print(f"The GM screen is at {daemon.screen_url}")
    else:
        # This may be a log, so the secret stays out of it.
        where = f'Its address with the key is under "screen" in {connection_file(data)}.'
        print(f"The GM screen is at {daemon.screen_address}. {where}")
    if browser and (watched or single_file.was_double_clicked()):
        once = f"{daemon.screen_address}#{daemon.access.issue_screen_ticket()}"
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(once,), daemon=True).start()
