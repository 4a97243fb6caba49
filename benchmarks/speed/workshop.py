"""What the rows share: how much to do, a folder, and the large campaign, which is built once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from attrs import define, frozen

from .fight import Fight
from .servers import daemon

LINES_IN_A_REQUEST = 50


@frozen
class Size:
    patients: int = 10_000
    commands: int = 100_000
    rounds: int = 40
    """Of interleaving, with a round of combat in each."""
    repeats: int = 3
    """Of work that is slow, or can be done only once in a process."""
    resting: int = 20
    days: int = 30
    neighbours: int = 20
    long_skip_days: int = 365
    crowd_seconds: float = 15


FULL = Size()
SMOKE = Size(
    30, 200, rounds=1, repeats=1, resting=2, days=1, neighbours=2, long_skip_days=2, crowd_seconds=0.1
)


@frozen
class LargeCampaign:
    folder: Path
    megabytes: float
    """Of the daemon that built it, at the end."""


@define
class Workshop:
    folder: Path
    size: Size
    _large: LargeCampaign | None = None

    async def large_campaign(self) -> LargeCampaign:
        """It is called `large`. Every command goes through a daemon, and is one journal entry."""
        if self._large is None:
            folder, lines = self.folder / "large", islice(_history(self.size.patients), self.size.commands)
            async with daemon(folder) as server, server.open("large") as link:
                while batch := list(islice(lines, LINES_IN_A_REQUEST)):
                    await link.execute(*batch)
                await Fight.begin(link)
                self._large = LargeCampaign(folder, server.megabytes())
            _check_size(folder, self.size)
        return self._large


def _check_size(folder: Path, size: Size) -> None:
    (file,) = (folder / "campaigns").glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database:
        (patients,) = database.execute("SELECT count(name) FROM records").fetchone()
        (entries,) = database.execute("SELECT count(*) FROM entries").fetchone()
    if patients < size.patients or entries < size.commands:
        raise RuntimeError(f"The large campaign has only {patients} patients and {entries} entries.")


def _history(patients: int) -> Iterator[str]:
    """Everyone is admitted, and then they meet in pairs for a short fight that leaves no wound."""
    yield from (f"add extra{number} hp=30" for number in range(patients))
    while True:
        for number in range(1, patients, 2):
            one, other = f"extra{number - 1}", f"extra{number}"
            yield f"combat {one} {other}"
            yield from (f"hit {one} 1", "next", f"hit {other} 1", "next", f"heal {one} 1", f"heal {other} 1")
            yield from (f"set {one} medicine=1", f"set {other} medicine=2", "end")
