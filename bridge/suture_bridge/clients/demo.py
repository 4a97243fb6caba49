"""A short fight, played to a scratch daemon over a real websocket."""

import asyncio
import tempfile
from pathlib import Path

from suture_kernel.language.text import reply_lines

from ..server.daemon import running_daemon
from .link import Link, Reply

# The numbers are those of the rulebook's example of play.
SCENES = (
    (
        "Three adventurers are exploring a tomb. Vincent has 14 HP.",
        "add Vincent hp=14",
        "add Brawn hp=20 medicine=4",
        "add Laurel hp=12 medicine=2",
    ),
    ("Vincent sets off a spear trap.", "hit Vincent 10 pierce at=left-shoulder"),
    ("Brawn spends a round finding his kit. The bleed runs by itself.", "combat Vincent Brawn Laurel"),
    ("Brawn presses on the wound, and rolls an 8.", "next", "dice 8", "treat Vincent stop-bleeding by=Brawn"),
    ("Vincent's turn comes round again. He rolls an 11 to stay awake.", "dice 11", "next", "next"),
    ("The GM clicked too soon. Previous Turn takes the tick back...", "back", "show Vincent"),
    ("...and Next Turn plays it again, with the same die.", "next"),
    (
        "Laurel joins in and rolls a 6. Brawn rolls a 10.",
        "next",
        "dice 6 10",
        "treat Vincent stop-bleeding by=Brawn assist=Laurel",
    ),
    ("Another round costs Vincent nothing.", "next", "next", "show Vincent"),
)


async def play_demo() -> None:
    with tempfile.TemporaryDirectory(prefix="suture-demo-") as scratch:
        async with running_daemon(Path(scratch), 0, show_code=print) as daemon:
            print(f"A scratch daemon is listening on {daemon.url}. Nothing here is kept.")
            for narration, *lines in SCENES:
                print(f"\n{narration}")
                for line in lines:
                    print(f"> {line}")
                reply = await asyncio.to_thread(_play, Link(Path(scratch)), "\n".join(lines))
                for text in reply_lines(reply, why=True):
                    print(text)
    print("\nTo use it in Foundry, run: suture install-module, then: suture")


def _play(link: Link, code: str) -> Reply:
    with link.open("demo", create=True) as channel:
        return channel.ask("execute_request", code=code)
