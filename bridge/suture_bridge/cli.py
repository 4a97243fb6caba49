"""The `suture` command: its arguments, its streams, and how it fails.

This file and `clients/commands.py` import next to nothing, so that each command loads only what it uses.
"""

import atexit
import gc
import io
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable, Sequence
from pathlib import Path

from suture_engine.model.errors import SutureError

from .clients import commands
from .text_files import printable

DEFAULT_PORT = 30417
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    # Python would search every loaded class for garbage on its way out, which is a fifth of a short command.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its local code page, which lacks most names.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace", line_buffering=True)
    given = _parse(arguments)
    try:
        given.command(given)
    except SutureError as error:
        details = getattr(error, "__notes__", ())
        print(*map(printable, (f"suture: {error}", *details)), sep="\n  ", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does, and Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _parse(arguments: Sequence[str] | None) -> Namespace:
    # These may stand before the command or after it, so neither place may set a default over the other.
    data = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    data.add_argument("--data", type=_path, metavar="DIR", help="where campaigns are kept (or SUTURE_DATA)")
    daemon = ArgumentParser(add_help=False, argument_default=SUPPRESS, parents=[data])
    daemon.add_argument("--port", type=_port, metavar="N", help="0 picks a free one (or SUTURE_PORT)")
    daemon.add_argument("--no-browser", action="store_true", help="do not open the GM screen")
    house = ArgumentParser(add_help=False)
    house.add_argument("--house-rules", type=_path, metavar="FILE", help="a file of house rules")
    why = ArgumentParser(add_help=False)
    why.add_argument("--why", action="store_true", help="print the reason for everything")

    about = "Injury and healing automation for Foundry VTT. With no command, it serves."
    suture = ArgumentParser("suture", description=about, parents=[daemon])
    top = _commands_of(suture)

    serve = _add(top, "serve", commands.serve, daemon, house)
    serve.add_argument("--host", help="the address to listen on, for GMs on other computers")
    serve.add_argument("--certificate", type=_path, metavar="FILE", help="a PEM file, which turns on wss")
    serve.add_argument("--key", type=_path, metavar="FILE", help="the certificate's private key")
    serve.add_argument("--allow-plain-text", action="store_true", help="use --host with no certificate")

    run = _add(top, "run", commands.run, house, why)
    run.add_argument("file", type=_path, metavar="FILE", help="a file of commands, or - for standard input")
    run.add_argument("--json", action="store_true", help="print only one JSON object for each show and odds")
    run.add_argument("--seed", type=int, metavar="N", help="makes the dice repeatable")

    _add(top, "console", commands.console, data, why)
    _add(top, "demo", commands.demo)

    backup = _add(top, "backup", commands.backup, data)
    backup.add_argument("campaign", nargs="?", metavar="CAMPAIGN", help="every campaign, if left out")
    backup.add_argument("--to", type=_path, metavar="PATH", help="a folder or a new file to copy to")
    restore = _add(top, "restore", commands.restore, data)
    restore.add_argument("file", type=_path, metavar="FILE", help="a backup, from this computer or another")

    install = _add(top, "install-module", commands.install_in_foundry)
    install.add_argument("--foundry-data", type=_path, metavar="DIR", help="Foundry's User Data Path")

    rules = _commands_of(_add(top, "rules", commands.list_rules))
    show = _add(rules, "show", commands.show_rules)
    show.add_argument("ruleset", metavar="ID", help="one that `suture rules` lists")
    show.add_argument("--preset", metavar="NAME", help="print only what that preset changes")
    show.add_argument("--save", type=_path, metavar="FILE", help="write it to a new file")
    _add(rules, "check", commands.check_rules).add_argument("file", type=_path, metavar="FILE")

    jupyter = _commands_of(
        top.add_parser("jupyter", help="Use Suture from Jupyter notebooks."), required=True
    )
    kernel = _add(jupyter, "install", commands.install_in_jupyter, data)
    kernel.add_argument(
        "--sys-prefix", action="store_true", help="for this Python environment, not this user"
    )

    try:
        port = _port(os.environ.get("SUTURE_PORT") or str(DEFAULT_PORT))
    except ArgumentTypeError as error:
        suture.error(f"SUTURE_PORT: {error}")
    given = suture.parse_args(arguments, Namespace(data=None, port=port, no_browser=False))
    return given if "command" in given else serve.parse_args([], given)


def _commands_of(parser: ArgumentParser, *, required: bool = False) -> "_SubParsersAction[ArgumentParser]":
    return parser.add_subparsers(title="commands", metavar="COMMAND", required=required)


def _add(
    group: "_SubParsersAction[ArgumentParser]",
    name: str,
    command: Callable[[Namespace], None],
    *shared: ArgumentParser,
) -> ArgumentParser:
    parser = group.add_parser(name, help=command.__doc__, description=command.__doc__, parents=shared)
    parser.set_defaults(command=command)
    return parser


def _path(text: str) -> Path:
    """Windows' shells leave a `~` as it is, and so does any shell in `--data=~/games`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on a name like ~draft.txt)


def _port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port, which is a number from 0 to 65535")
    return int(text)
