"""`suture backup` and `suture restore`."""

import typer

app = typer.Typer()
