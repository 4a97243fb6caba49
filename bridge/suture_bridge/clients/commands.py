"""What each `suture` command does with its arguments. A function's docstring is its help.

What serving does not need is imported on use, so that it takes none of the daemon's memory.
"""

import asyncio
import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from suture_engine.house_rules.overlay import HouseRules, editable_copy
from suture_engine.model.errors import SutureError
from suture_engine.model.names import pick
from suture_engine.rulesets import installed_rulesets
from suture_kernel.language.text import printable, reply_lines

from ..data_folder import default_data_folder
from ..house_rules import load_house_rules
from ..install import install_module
from ..server.listener import choose_listener
from ..text_files import ENCODING, explaining_read_errors
from .serving import serve_until_stopped


def serve(given: Namespace) -> None:
    """Run the daemon, until Ctrl+C."""
    if given.house_rules:
        # A slip in the name is best caught now. Mistakes inside the file must not keep a game waiting.
        with explaining_read_errors(given.house_rules):
            given.house_rules.open("rb").close()
    listener = choose_listener(given.host, given.certificate, given.key, plain_text=given.allow_plain_text)
    data, browser = _data_folder(given), not given.no_browser
    with suppress(KeyboardInterrupt):
        asyncio.run(serve_until_stopped(data, given.port, given.house_rules, listener, browser=browser))


def run(given: Namespace) -> None:
    """Play a file of commands on a scratch campaign."""
    from .scratch import play_script

    house = load_house_rules(given.house_rules) if given.house_rules else HouseRules()
    if house.changes and not given.json:
        print(printable(f"House rules from {given.house_rules} apply, so results may not be the rulebook's."))
    with explaining_read_errors(given.file):
        code = (sys.stdin.buffer.read() if given.file == Path("-") else given.file.read_bytes()).decode(
            ENCODING
        )
    for reply in play_script(code, given.seed, house.overlay):
        for line in map(json.dumps, reply["results"]) if given.json else reply_lines(reply, why=given.why):
            print(line)


def console(given: Namespace) -> None:
    """Type commands to the running daemon, or pipe them in."""
    from .console import run_console

    run_console(_data_folder(given), why=given.why)


def demo(_: Namespace) -> None:
    """Play a short fight to a scratch daemon, and print what a GM would see."""
    from .demo import play_demo

    asyncio.run(play_demo())


def backup(given: Namespace) -> None:
    """Save a campaign as one file, which can be restored here or on another computer."""
    from .backups import back_up

    back_up(_data_folder(given), given.campaign, given.to)


def restore(given: Namespace) -> None:
    """Put a campaign back as it was in a backup. A copy is kept of what it replaces."""
    from .backups import restore_from

    restore_from(_data_folder(given), given.file)


def install_in_foundry(given: Namespace) -> None:
    """Copy the Foundry module into Foundry's data folder."""
    target = install_module(given.foundry_data)
    print(f"Installed to {target}.\nRestart Foundry, then switch Suture on under Manage Modules.")


def install_in_jupyter(given: Namespace) -> None:
    """Register the kernel named suture. A folder given with --data is remembered."""
    from .kernelspec import install_kernel

    folder = install_kernel(given.data, sys_prefix=given.sys_prefix)
    print(f"Installed to {folder}.\nLeave `suture` running, and choose the kernel Suture in Jupyter.")


def list_rules(_: Namespace) -> None:
    """List the rule sets, or work on house rules."""
    for rules in installed_rulesets().values():
        print(f"{rules.id:<14}{rules.title}: {rules.summary}")


def show_rules(given: Namespace) -> None:
    """Print a rule set's numbers and tables, as house rules that are ready to edit."""
    copy = editable_copy(pick("rule set", given.ruleset, installed_rulesets()))
    if given.save is None:
        print(copy, end="")
        return
    try:
        with given.save.open("x", encoding="utf-8") as file:
            file.write(copy)
    except OSError as error:
        raise SutureError(f"Cannot create {given.save}: {error.strerror}.") from error
    print(f"Saved to {given.save}.")


def check_rules(given: Namespace) -> None:
    """Say what a file of house rules changes and adds, or what is wrong with it."""
    changes = load_house_rules(given.file).changes
    for change in changes:
        print(printable(f"{'Adds' if change.adds else 'Changes'} {change.key}{change.detail}"))
    print("No mistakes." if changes else "No mistakes, and nothing differs from Suture's own rules.")


def _data_folder(given: Namespace) -> Path:
    return Path(given.data or os.environ.get("SUTURE_DATA") or default_data_folder())
