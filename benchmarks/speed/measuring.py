"""Timing the sides of a ratio in turn, so that whatever else the machine does hits them alike."""

import platform
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import psutil  # type: ignore[import-untyped]
from attrs import Factory, define, evolve, frozen


@frozen
class Figure:
    work: str
    against: str
    ours: float
    theirs: float
    target: float | None
    unit: str = "ms"
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    def row(self) -> str:
        verdict = "reported"
        if self.target is not None:
            verdict = f"{self.target:g}, {'met' if self.ratio <= self.target else 'MISSED'}"
        sides = f"{self.work} | {self.ours:.2f} {self.unit} | {self.against} | {self.theirs:.2f} {self.unit}"
        return f"| {sides} | {self.ratio:.2f} | {verdict} | {self.note} |"


HEADING = "| Work | Figure | Against | Figure | Ratio | Target | Note |\n|---|---|---|---|---|---|---|"


@contextmanager
def print_table() -> Iterator[Callable[[Figure], None]]:
    """Gives a way to print each row as it comes, and ends with the state of the machine."""
    start, load_before = perf_counter(), psutil.getloadavg()[0]
    print(HEADING, flush=True)
    yield lambda figure: print(figure.row(), flush=True)
    print(
        f"\nPython {platform.python_version()} on {platform.system()}, {psutil.cpu_count()} cores."
        f" Load average {load_before:.1f} before and {psutil.getloadavg()[0]:.1f} after."
        f" The run took {perf_counter() - start:.0f} s."
    )


@define
class Side:
    """Work that one server process does, and how long it has taken each time."""

    process: Any
    work: Callable[[], Awaitable[object]]
    afterwards: Callable[[], Awaitable[object]] | None = None
    """What follows the work each time, and is not counted."""
    milliseconds: list[float] = Factory(list)
    cpu_seconds: float = 0

    async def run(self, times: int = 1) -> None:
        for _ in range(times):
            cpu_before, start = sum(self.process.cpu_times()[:2]), perf_counter()
            await self.work()
            self.milliseconds.append((perf_counter() - start) * 1000)
            self.cpu_seconds += sum(self.process.cpu_times()[:2]) - cpu_before
            if self.afterwards:
                await self.afterwards()

    @property
    def median(self) -> float:
        return median(self.milliseconds)

    @property
    def p99(self) -> float:
        return quantiles(self.milliseconds, n=100, method="inclusive")[-1]


async def interleave(*sides: Side, rounds: int, burst: int) -> None:
    """After one round that warms them up and is not counted."""
    for side in sides:
        await evolve(side, milliseconds=[]).run(burst)
    for _ in range(rounds):
        for side in sides:
            await side.run(burst)


def medians(work: str, ours: Side, against: str, theirs: Side, target: float | None) -> Figure:
    cpu = " and ".join(f"{side.cpu_seconds * 1000 / len(side.milliseconds):.2f}" for side in (ours, theirs))
    return Figure(work, against, ours.median, theirs.median, target, note=f"CPU {cpu} ms")
