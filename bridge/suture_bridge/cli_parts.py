"""What the parts of the `suture` command share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from suture_engine.core.errors import SutureError

from .house_rules import BrokenHouseRules
from .language.text import printable

DataOption = Annotated[Path | None, typer.Option(envvar="SUTURE_DATA", help="Where campaigns are kept.")]


@contextlib.contextmanager
def errors_as_messages() -> Iterator[None]:
    try:
        yield
    except SutureError as error:
        typer.echo(f"suture: {printable(str(error))}", err=True)
        for mistake in error.mistakes if isinstance(error, BrokenHouseRules) else ():
            typer.echo(f"  {printable(mistake)}", err=True)
        raise typer.Exit(1) from None
