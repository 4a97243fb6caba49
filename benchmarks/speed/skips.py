"""How a downtime skip grows with its patients and with its days."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from functools import partial

from .measuring import Figure, Side, medians
from .servers import Link, daemon
from .workshop import Workshop


async def fill_ward(link: Link, patients: int) -> None:
    """Each has lost so many HP that they are still mending on the last day, so no day is free."""
    for number in range(patients):
        await link.execute(f"add resting{number} hp=10/100000")


async def rest(link: Link, days: int) -> None:
    (step,) = (await link.execute(f"rest {days}d force"))["steps"]
    patients = [passage for passage in step["story"]["passages"] if passage["patient"]]
    if not patients or not all(each["hp"] and each["lines"][-1]["kind"] == "unfit" for each in patients):
        raise RuntimeError("Someone was not mending all through the skip.")


async def skip(shop: Workshop) -> AsyncIterator[Figure]:
    patients, days = shop.size.resting, shop.size.days
    cases = [(patients, days), (patients * 10, days), (patients, days * 10)]
    async with daemon(shop.folder / "skip") as server, AsyncExitStack() as stack:
        sides = []
        for number, (how_many, how_long) in enumerate(cases):
            link = await stack.enter_async_context(server.open(f"ward {number}"))
            await fill_ward(link, how_many)
            await rest(link, 1)
            sides.append(Side(server.process, partial(rest, link, how_long)))
        for _ in range(shop.size.repeats):
            for side in sides:
                await side.run()
    base, more_patients, more_days = sides
    against = f"{patients} patients, {days} days"
    yield medians("Skip, ten times the patients", more_patients, against, base, 12)
    yield medians("Skip, ten times the days", more_days, against, base, 12)
