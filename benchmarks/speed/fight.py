"""Sixteen bleeding combatants on Foundry's tracker."""

from itertools import count
from typing import Self

from .servers import Link, Reply

COMBATANTS = [f"fighter{number}" for number in range(16)]
ORDER = [{"id": each, "patient": each} for each in COMBATANTS]
HP = 100_000
"""Enough that nobody drops, however long the benchmark."""
READINGS = [
    {"patient": each, "name": each, "party": True, "hidden": False, "hp": HP, "max_hp": HP}
    for each in COMBATANTS
]
"""The module sends one for every combatant with each turn."""


class Fight:
    def __init__(self, link: Link) -> None:
        self._link, self._turns = link, count()

    @classmethod
    async def begin(cls, link: Link) -> Self:
        await link.ask("report", readings=READINGS)
        await link.execute(*(f"hit {each} 10 pierce" for each in COMBATANTS))
        return cls(link)

    async def send_turn(self) -> Reply:
        rounds, index = divmod(next(self._turns), len(COMBATANTS))
        return await self._link.ask(
            "turn",
            combat="fight",
            round=rounds + 1,
            current=COMBATANTS[index],
            order=ORDER,
            direction=1,
            readings=READINGS,
        )

    async def bleeding_turn(self) -> None:
        check_bleeding(await self.send_turn())


def check_bleeding(turn: Reply) -> None:
    (step,) = turn["steps"]
    changes = [passage["hp"] for passage in step["story"]["passages"] if passage["hp"]]
    if not (step["card"] and any(after < before for before, after in changes)):
        raise RuntimeError(f"A turn took no HP or made no card: {step}")
