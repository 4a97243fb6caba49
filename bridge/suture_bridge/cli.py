"""The `suture` command."""

import asyncio
import contextlib
import io
import json
import signal
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import structlog
import typer

from suture_engine.core.errors import SutureError
from suture_engine.core.house import HouseRules, editable_copy
from suture_engine.core.names import pick
from suture_engine.rulesets import installed_rulesets

from . import single_file
from .backup_cli import app as backup_app
from .cli_parts import DataOption, errors_as_messages
from .demo import play_demo
from .front_ends.cli import app as front_ends_app
from .house_rules import load_house_rules
from .install import install_module
from .language.text import printable, reply_lines
from .scratch import play_script
from .server.daemon import DEFAULT_PORT, Daemon, running_daemon
from .server.files import default_data_folder
from .server.listener import LOOPBACK, Listener, choose_listener
from .text_files import ENCODING, explaining_read_errors

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
rules_app = typer.Typer()
app.add_typer(rules_app, name="rules")
app.add_typer(front_ends_app)
app.add_typer(backup_app)

# Closing the window sends SIGHUP, or on Windows SIGBREAK.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]

PORT_HELP = "0 picks a free one."
PortOption = Annotated[int, typer.Option(min=0, max=65535, envvar="SUTURE_PORT", help=PORT_HELP)]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Do not open the GM screen.")]
HouseRulesOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A file of house rules.")]


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    data: DataOption = None,
    port: PortOption = DEFAULT_PORT,
    no_browser: NoBrowserOption = False,
) -> None:
    """Injury and healing automation for Foundry VTT. With no command, it serves."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its local code page, which lacks most names.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            # The default traceback prints local variables, and those hold tokens.
            structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback),
        ],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    context.obj = data
    if context.invoked_subcommand is None:
        serve(context, data)


@app.command()
def serve(
    context: typer.Context,
    data: DataOption = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=PORT_HELP)] = None,
    house_rules: HouseRulesOption = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on, for GMs on other computers.")
    ] = LOOPBACK,
    certificate: Annotated[Path | None, typer.Option(metavar="FILE", help="PEM. Turns on wss.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's private key.")] = None,
    allow_plain_text: Annotated[
        bool, typer.Option("--allow-plain-text", help="Listen off loopback with no certificate.")
    ] = False,
    no_browser: NoBrowserOption = False,
) -> None:
    """Run the daemon, until Ctrl+C."""
    with errors_as_messages(), contextlib.suppress(KeyboardInterrupt):
        if house_rules:
            # A slip in the name is best caught now. Mistakes inside the file must not keep a game waiting.
            with explaining_read_errors(house_rules):
                house_rules.open("rb").close()
        listener = choose_listener(host, certificate, key, plain_text=allow_plain_text)
        data = data or context.obj or default_data_folder()
        port = context.find_root().params["port"] if port is None else port
        browser = not (no_browser or context.find_root().params["no_browser"])
        asyncio.run(_serve_until_stopped(data, port, house_rules, listener, browser=browser))


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A file of commands, or - for standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only one JSON object for each show.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
    why: Annotated[bool, typer.Option("--why", help="Print the reason for everything.")] = False,
    house_rules: HouseRulesOption = None,
) -> None:
    """Play a file of commands on a scratch campaign."""
    with errors_as_messages():
        house = load_house_rules(house_rules) if house_rules else HouseRules()
        if house.changes and not as_json:
            typer.echo(
                printable(f"House rules from {house_rules} apply, so results may not be the rulebook's.")
            )
        for reply in play_script(_read_text(file), seed, house.overlay):
            for line in map(json.dumps, reply["results"]) if as_json else reply_lines(reply, why=why):
                typer.echo(line)


@app.command()
def demo() -> None:
    """Play a short fight to a scratch daemon, and print what a GM would see."""
    with errors_as_messages():
        asyncio.run(play_demo(typer.echo))


@app.command("install-module")
def install(
    foundry_data: Annotated[Path | None, typer.Option(help="Foundry's User Data Path.")] = None,
) -> None:
    """Copy the Foundry module into Foundry's data folder."""
    with errors_as_messages():
        target = install_module(foundry_data)
    typer.echo(f"Installed to {target}.\nRestart Foundry, then switch Suture on under Manage Modules.")


@rules_app.callback(invoke_without_command=True)
def list_rules(context: typer.Context) -> None:
    """List the rule sets, or work on house rules."""
    if context.invoked_subcommand is None:
        for rules in installed_rulesets().values():
            typer.echo(f"{rules.id:<14}{rules.title}: {rules.summary}")


@rules_app.command("show")
def show_rules(
    ruleset: Annotated[str, typer.Argument(metavar="ID", help="One that `suture rules` lists.")],
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it to a new file.")] = None,
) -> None:
    """Print a rule set's numbers and tables, as house rules that are ready to edit."""
    with errors_as_messages():
        # Bytes, so that a redirected copy is UTF-8 whatever the console uses.
        copy = editable_copy(pick("rule set", ruleset, installed_rulesets())).encode()
        if save is None:
            typer.echo(copy, nl=False)
            return
        try:
            with save.open("xb") as file:
                file.write(copy)
        except OSError as error:
            raise SutureError(f"Cannot create {save}: {error.strerror}.") from error
    typer.echo(f"Saved to {save}.")


@rules_app.command("check")
def check_rules(file: Path) -> None:
    """Say what a file of house rules changes and adds, or what is wrong with it."""
    with errors_as_messages():
        changes = load_house_rules(file).changes
    for change in changes:
        typer.echo(printable(f"{'Adds' if change.adds else 'Changes'} {change.key}{change.detail}"))
    typer.echo("No mistakes." if changes else "No mistakes, and nothing differs from Suture's own rules.")


async def _serve_until_stopped(
    data: Path, port: int, house_rules: Path | None, listener: Listener, *, browser: bool
) -> None:
    stopped = _stop_on_signals()
    async with running_daemon(
        data,
        port,
        lambda code: typer.echo(f"Pairing code: {code}"),
        house_rules=house_rules,
        listener=listener,
    ) as daemon:
        typer.echo(f"Suture is running at {daemon.url}, with its campaigns in {data}.")
        where = "are read from" if daemon.house_rules.exists() else "can be put in"
        typer.echo(f"House rules {where} {daemon.house_rules.absolute()}.")
        _offer_screen(daemon, data, browser=browser)
        typer.echo("Leave this window open while you play. Ctrl+C stops it.")
        typer.echo("Foundry asks for the code below once in each browser.")
        daemon.access.issue_code()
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
        typer.echo(f"The GM screen is at {daemon.screen_url}")
    else:
        # This may be a log, so the secret stays out of it.
        where = f'Its address with the key is under "screen" in {data / "connection.json"}.'
        typer.echo(f"The GM screen is at {daemon.screen_address}. {where}")
    if browser and (watched or single_file.was_double_clicked()):
        once = f"{daemon.screen_address}#{daemon.access.issue_screen_ticket()}"
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(once,), daemon=True).start()


def _read_text(file: Path) -> str:
    with explaining_read_errors(file):
        return (sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()).decode(ENCODING)
