"""The `suture` command.

Each command imports its own code when it is run, so that the daemon's memory holds only what serving needs.
"""

import asyncio
import contextlib
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import structlog
import typer

from suture_engine.core.errors import SutureError
from suture_engine.core.house import HouseRules, editable_copy
from suture_engine.core.names import pick
from suture_engine.rulesets import installed_rulesets

from .front_ends.serving import serve_until_stopped
from .house_rules import BrokenHouseRules, load_house_rules
from .install import install_module
from .language.text import printable, reply_lines
from .server.daemon import DEFAULT_PORT
from .server.files import default_data_folder
from .server.listener import LOOPBACK, choose_listener
from .text_files import ENCODING, explaining_read_errors

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
rules_app = typer.Typer()
app.add_typer(rules_app, name="rules")
jupyter_app = typer.Typer(help="Use Suture from Jupyter notebooks.", no_args_is_help=True)
app.add_typer(jupyter_app, name="jupyter")

PORT_HELP = "0 picks a free one."
PortOption = Annotated[int, typer.Option(min=0, max=65535, envvar="SUTURE_PORT", help=PORT_HELP)]
DataOption = Annotated[Path | None, typer.Option(envvar="SUTURE_DATA", help="Where campaigns are kept.")]
WhyOption = Annotated[bool, typer.Option("--why", help="Print the reason for everything.")]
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
    with _errors_as_messages(), contextlib.suppress(KeyboardInterrupt):
        if house_rules:
            # A slip in the name is best caught now. Mistakes inside the file must not keep a game waiting.
            with explaining_read_errors(house_rules):
                house_rules.open("rb").close()
        listener = choose_listener(host, certificate, key, plain_text=allow_plain_text)
        data = _data_folder(context, data)
        port = context.find_root().params["port"] if port is None else port
        browser = not (no_browser or context.find_root().params["no_browser"])
        asyncio.run(serve_until_stopped(data, port, house_rules, listener, browser=browser))


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A file of commands, or - for standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only one JSON object for each show.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
    why: WhyOption = False,
    house_rules: HouseRulesOption = None,
) -> None:
    """Play a file of commands on a scratch campaign."""
    from .front_ends.scratch import play_script

    with _errors_as_messages():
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
    from .front_ends.demo import play_demo

    with _errors_as_messages():
        asyncio.run(play_demo(typer.echo))


@app.command("install-module")
def install(
    foundry_data: Annotated[Path | None, typer.Option(help="Foundry's User Data Path.")] = None,
) -> None:
    """Copy the Foundry module into Foundry's data folder."""
    with _errors_as_messages():
        target = install_module(foundry_data)
    typer.echo(f"Installed to {target}.\nRestart Foundry, then switch Suture on under Manage Modules.")


@app.command()
def backup(
    context: typer.Context,
    campaign: Annotated[str | None, typer.Argument(help="Every campaign, if left out.")] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A folder or a new file to copy to.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Save a campaign as one file, which can be restored here or on another computer."""
    from .front_ends.backups import back_up

    with _errors_as_messages():
        back_up(_data_folder(context, data), campaign, to)


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup, from this computer or another.")],
    data: DataOption = None,
) -> None:
    """Put a campaign back as it was in a backup. A copy is kept of what it replaces."""
    from .front_ends.backups import restore_from

    with _errors_as_messages():
        restore_from(_data_folder(context, data), file)


@app.command()
def console(context: typer.Context, data: DataOption = None, why: WhyOption = False) -> None:
    """Type commands to the running daemon, or pipe them in."""
    from .front_ends.console import run_console

    with _errors_as_messages():
        run_console(_data_folder(context, data), why=why)


@jupyter_app.command("install")
def install_for_jupyter(
    context: typer.Context,
    sys_prefix: Annotated[
        bool, typer.Option("--sys-prefix", help="For this Python environment, in place of this user.")
    ] = False,
    data: Annotated[Path | None, typer.Option(help="The daemon's data folder, to be remembered.")] = None,
) -> None:
    """Register the kernel named suture."""
    from .front_ends.kernelspec import install_kernel

    with _errors_as_messages():
        folder = install_kernel(_typed_data(context), sys_prefix=sys_prefix)
    typer.echo(f"Installed to {folder}.\nLeave `suture` running, and choose the kernel Suture in Jupyter.")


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
    with _errors_as_messages():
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
    with _errors_as_messages():
        changes = load_house_rules(file).changes
    for change in changes:
        typer.echo(printable(f"{'Adds' if change.adds else 'Changes'} {change.key}{change.detail}"))
    typer.echo("No mistakes." if changes else "No mistakes, and nothing differs from Suture's own rules.")


@contextlib.contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except SutureError as error:
        typer.echo(f"suture: {printable(str(error))}", err=True)
        for mistake in error.mistakes if isinstance(error, BrokenHouseRules) else ():
            typer.echo(f"  {printable(mistake)}", err=True)
        raise typer.Exit(1) from None


def _data_folder(context: typer.Context, data: Path | None) -> Path:
    return _typed_data(context) or data or default_data_folder()


def _typed_data(context: typer.Context) -> Path | None:
    """--data, after the command or before it, but not SUTURE_DATA."""
    for each in (context, context.find_root()):
        if (source := each.get_parameter_source("data")) and source.name == "COMMANDLINE":
            return Path(each.params["data"])
    return None


def _read_text(file: Path) -> str:
    with explaining_read_errors(file):
        return (sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()).decode(ENCODING)
