"""A short fight, played to a scratch daemon over a real websocket."""

import asyncio
import tempfile
from pathlib import Path

from ..server.daemon import running_daemon
from .link import Link
from .outputs import reply_lines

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


def play_demo() -> None:
    with tempfile.TemporaryDirectory(prefix="suture-demo-") as scratch:
        asyncio.run(_serve_scenes(Path(scratch)))
    print("\nTo use it in Foundry, run: suture install-module, then: suture")


async def _serve_scenes(data: Path) -> None:
    async with running_daemon(data, 0, show_code=print) as daemon:
        print(f"A scratch daemon is listening on {daemon.url}. Nothing here is kept.")
        await asyncio.to_thread(_play_scenes, Link(data))


def _play_scenes(link: Link) -> None:
    with link.open("demo", create=True) as channel:
        for narration, *lines in SCENES:
            print(f"\n{narration}", *(f"> {line}" for line in lines), sep="\n")
            for text in reply_lines(channel.ask("execute_request", code="\n".join(lines)), why=True):
                print(text)
