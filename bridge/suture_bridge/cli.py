"""The `suture` command."""

import asyncio
import contextlib
import io
import json
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import structlog
import typer

from suture_engine.core.errors import SutureError

from .demo import play_demo
from .install import install_module
from .language.text import printable, reply_lines
from .scratch import play_script
from .server.daemon import DEFAULT_PORT, running_daemon
from .server.files import default_data_folder

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

DataOption = Annotated[Path | None, typer.Option(envvar="SUTURE_DATA", help="Where campaigns are kept.")]
PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]


@app.callback(invoke_without_command=True)
def main(context: typer.Context, data: DataOption = None) -> None:
    """Injury and healing automation for Foundry VTT. With no command, it serves."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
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
def serve(context: typer.Context, data: DataOption = None, port: PortOption = DEFAULT_PORT) -> None:
    """Run the daemon on this computer, until Ctrl+C."""
    with _errors_as_messages(), contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve_until_stopped(data or context.obj or default_data_folder(), port))


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A file of commands, or - for standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only one JSON object for each show.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
    why: Annotated[bool, typer.Option("--why", help="Print the reason for everything.")] = False,
) -> None:
    """Play a file of commands on a scratch campaign."""
    with _errors_as_messages():
        for reply in play_script(_read_text(file), seed):
            for line in map(json.dumps, reply["results"]) if as_json else reply_lines(reply, why=why):
                typer.echo(line)


@app.command()
def demo() -> None:
    """Play a short fight to a scratch daemon, and print what a GM would see."""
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


async def _serve_until_stopped(data: Path, port: int) -> None:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopped.set))
    async with running_daemon(data, port, lambda code: typer.echo(f"Pairing code: {code}")) as daemon:
        typer.echo(f"Suture is running at {daemon.url}, with its campaigns in {data}.")
        typer.echo("Leave this window open while you play. Ctrl+C stops it.")
        typer.echo("Foundry asks for the code below once in each browser.")
        daemon.access.issue_code()
        await stopped.wait()


def _read_text(file: Path) -> str:
    try:
        return (sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise SutureError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SutureError(
            f"{file} is not UTF-8 text. Save it again, choosing UTF-8 as the encoding."
        ) from error


@contextlib.contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except SutureError as error:
        typer.echo(f"suture: {printable(str(error))}", err=True)
        raise typer.Exit(1) from None
