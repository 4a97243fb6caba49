"""`suture console` and `suture jupyter`."""

import typer

app = typer.Typer()
