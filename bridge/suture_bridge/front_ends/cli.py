"""`suture console` and `suture jupyter`. Their libraries are slow to load, so each is imported on use."""

from pathlib import Path
from typing import Annotated

import typer

from ..cli_parts import DataOption, errors_as_messages
from ..server.files import default_data_folder
from .kernelspec import install_kernel

app = typer.Typer()
jupyter_app = typer.Typer(help="Use Suture from Jupyter notebooks.", no_args_is_help=True)
app.add_typer(jupyter_app, name="jupyter")


@app.command()
def console(
    context: typer.Context,
    data: DataOption = None,
    why: Annotated[bool, typer.Option("--why", help="Print the reason for everything.")] = False,
) -> None:
    """Type commands to the running daemon, or pipe them in."""
    from .console import run_console

    chosen = _typed_data(context) or data or default_data_folder()
    with errors_as_messages():
        run_console(chosen, why=why)


@jupyter_app.command()
def install(
    context: typer.Context,
    sys_prefix: Annotated[
        bool, typer.Option("--sys-prefix", help="For this Python environment, in place of this user.")
    ] = False,
    data: Annotated[Path | None, typer.Option(help="The daemon's data folder, to be remembered.")] = None,
) -> None:
    """Register the kernel named suture."""
    with errors_as_messages():
        folder = install_kernel(_typed_data(context), sys_prefix=sys_prefix)
    typer.echo(f"Installed to {folder}.\nLeave `suture` running, and choose the kernel Suture in Jupyter.")


def _typed_data(context: typer.Context) -> Path | None:
    """--data, after the command or before it, but not SUTURE_DATA."""
    for each in (context, context.find_root()):
        if (source := each.get_parameter_source("data")) and source.name == "COMMANDLINE":
            return Path(each.params["data"])
    return None
