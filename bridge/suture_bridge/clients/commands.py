"""What each `suture` command does with its arguments. A function's docstring is its help.

Each imports what it needs as it runs. Loading everything would take most of a second, and would leave the
daemon with code in its memory that it never uses.
"""

import json
import sys
from argparse import Namespace
from pathlib import Path

from suture_engine.model.errors import SutureError
from suture_engine.model.names import pick

from ..text_files import ENCODING, explaining_read_errors, printable


def serve(given: Namespace) -> None:
    """Run the daemon, until Ctrl+C."""
    from .serving import serve_in_terminal

    _start_log()
    serve_in_terminal(_data_folder(given), given)


def run(given: Namespace) -> None:
    """Play a file of commands on a scratch campaign."""
    from suture_kernel.local import play_script

    from ..house_rules import load_house_rules
    from .outputs import reply_lines

    overlay = load_house_rules(given.house_rules).overlay if given.house_rules else ""
    if overlay and not given.json:
        print(printable(f"House rules from {given.house_rules} apply, so results may not be the rulebook's."))
    with explaining_read_errors(given.file):
        content = sys.stdin.buffer.read() if given.file == Path("-") else given.file.read_bytes()
        code = content.decode(ENCODING)
    for reply in play_script(code, given.seed, overlay):
        for line in map(json.dumps, reply["results"]) if given.json else reply_lines(reply, why=given.why):
            print(line)


def console(given: Namespace) -> None:
    """Type commands to the running daemon, or pipe them in."""
    from .console import run_console

    run_console(_data_folder(given), why=given.why)


def demo(_: Namespace) -> None:
    """Play a short fight to a scratch daemon, and print what a GM would see."""
    from .demo import play_demo

    _start_log()
    play_demo()


def backup(given: Namespace) -> None:
    """Save a campaign as one file, which can be restored here or on another computer."""
    from .backups import back_up

    _start_log()
    back_up(_data_folder(given), given.campaign, given.to)


def restore(given: Namespace) -> None:
    """Put a campaign back as it was in a backup. A copy is kept of what it replaces."""
    from .backups import restore_from

    _start_log()
    restore_from(_data_folder(given), given.file)


def install_in_foundry(given: Namespace) -> None:
    """Copy the Foundry module into Foundry's data folder."""
    from ..install import install_module

    target = install_module(given.foundry_data)
    print(f"Installed to {target}.\nRestart Foundry, then switch Suture on under Manage Modules.")


def install_in_jupyter(given: Namespace) -> None:
    """Register the kernel named suture. A folder given with --data is remembered."""
    from .kernelspec import install_kernel

    folder = install_kernel(given.data, sys_prefix=given.sys_prefix)
    print(f"Installed to {folder}.\nLeave `suture` running, and choose the kernel Suture in Jupyter.")


def list_rules(_: Namespace) -> None:
    """List the rule sets, or work on house rules."""
    from suture_engine.rulesets import installed_rulesets

    for rules in installed_rulesets().values():
        presets = ", ".join(each.id for each in rules.presets)
        own = f" (Suture's own presets: {presets})" if presets else ""
        print(f"{rules.id:<14}{rules.title}{own}: {rules.summary}")


def show_rules(given: Namespace) -> None:
    """Print a rule set's numbers and tables, as house rules that are ready to edit."""
    from suture_engine.house_rules.overlay import editable_copy
    from suture_engine.house_rules.presets import PRINTED, editable_preset, presets_of
    from suture_engine.rulesets import installed_rulesets

    rules = pick("rule set", given.ruleset, installed_rulesets())
    preset = pick("preset", given.preset or PRINTED.id, presets_of(rules))
    copy = editable_copy(rules) if preset is PRINTED else editable_preset(rules, preset)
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
    from ..house_rules import describe_changes, load_house_rules

    changes = describe_changes(load_house_rules(given.file))
    for change in changes:
        print(printable(change))
    print("No mistakes." if changes else "No mistakes, and nothing differs from Suture's own rules.")


def _data_folder(given: Namespace) -> Path:
    from ..data_folder import chosen_data_folder

    return given.data or chosen_data_folder()


def _start_log() -> None:
    import structlog

    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            # The default traceback prints local variables, and those hold tokens.
            structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
        ],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
