"""A Foundry world in dnd5e as the module reports it: whole snapshots, tagged writes, and the outbox."""

from collections.abc import Iterator, Sequence
from random import choices
from string import ascii_letters, digits
from typing import Any, Self

from ..speed.servers import Link, Reply

Snapshot = dict[str, Any]

IN_A_REQUEST = 250
ON_A_MAP = 30
SHEET = {"constitution": 12, "fortitude": 1, "reflex": 2, "will": 0, "medicine": 0, "athletics": 1}
SHEET |= {"speed-metres": 9, "speed-squares": 6}
UNTAGGED: Snapshot = {"hidden": False, "temp": 0, "write": None, "stamp": None, "fresh": False, "near": None}
HERO_HP = 100_000
"""Enough that nobody drops, however long the benchmark."""
SCRATCHES = {
    "bleed-stun": "3",
    "injury-bands": "3",
    "wound-levels": "4",
    "wound-tables": "3",
    "old-school": "3",
}
"""A hit that takes days to mend, and does not bleed."""


def new_id() -> str:
    return "".join(choices(ascii_letters + digits, k=16))


class World:
    def __init__(self, link: Link, rules: str) -> None:
        self.link, self.rules = link, rules
        self.kind = f"Actor.{new_id()}"
        """The goblins' base actor."""
        self.actors: dict[str, Snapshot] = {}
        self.party: list[str] = []
        self.goblins: list[str] = []

    @classmethod
    async def make(cls, link: Link, rules: str, goblins: int) -> Self:
        """Four heroes, and so many scratched goblins on old maps."""
        world = cls(link, rules)
        await link.execute(f"rules {rules}")
        world.party = await world.place(4, HERO_HP, party=True)
        world.goblins = await world.place(goblins, 20)
        await world.hit(world.goblins, SCRATCHES[rules])
        return world

    async def place(self, how_many: int, hp: int, *, party: bool = False) -> list[str]:
        scenes = [f"Scene.{new_id()}" for _ in range(0, how_many, ON_A_MAP)]
        placed = [
            f"Actor.{new_id()}" if party else f"{scenes[number // ON_A_MAP]}.Token.{new_id()}.{self.kind}"
            for number in range(how_many)
        ]
        for patient in placed:
            self.actors[patient] = UNTAGGED | {
                "patient": patient,
                "name": f"{'Hero' if party else 'Goblin'} {len(self.actors)}",
                "kind": None if party else self.kind,
                "party": party,
                "ally": party,
                "hp": hp,
                "max_hp": hp,
                "sheet": SHEET,
            }
        for batch in _batches(placed):
            await self.link.ask("report", readings=self.read(batch))
        return placed

    def read(self, patients: Sequence[str]) -> list[Snapshot]:
        return [self.actors[patient] for patient in patients]

    async def hit(self, patients: Sequence[str], blow: str) -> None:
        for batch in _batches(patients):
            await self.link.execute(*(f"hit {patient} {blow}" for patient in batch))
            await self.deliver(batch)

    async def deliver(self, patients: Sequence[str], outbox: Reply | None = None) -> None:
        """What the tab with the lease does after each change. A follow-up brings the `outbox` with it."""
        outbox = outbox or await self.link.ask("outbox", patients=patients)
        written = [self._write(each) for each in outbox["deliveries"] if each["delta"]]
        posted = {card["id"]: card["version"] for card in outbox["cards"]}
        if written or posted:
            await self.link.ask("report", readings=written, posted=posted)

    def _write(self, delivery: Reply) -> Snapshot:
        actor = self.actors[delivery["patient"]]
        old, new = actor["hp"], actor["hp"] + delivery["delta"]
        tag = {"id": new_id(), "after": seen["id"] if (seen := actor["write"]) else "", "old": old}
        tag |= {"old_max": actor["max_hp"], "revision": delivery["revision"], "new": new, "temp": 0}
        actor.update(hp=new, write=tag, stamp=tag)
        return actor | {"fresh": True}


class Tracker:
    """The party against some goblins. Under the default rules, all of them bleed."""

    def __init__(self, world: World, members: list[str]) -> None:
        self._world, self._id, self.members = world, new_id(), members
        self._order = [{"id": new_id(), "patient": each, "defeated": False} for each in members]
        self._place = -1
        self._outbox: Reply | None = None

    @classmethod
    async def begin(cls, world: World, foes: int = 12) -> Self:
        members = world.party + await world.place(foes, HERO_HP)
        await world.hit(members, "10 pierce" if world.rules == "bleed-stun" else SCRATCHES[world.rules])
        return cls(world, members)

    async def move(self, direction: int = 1, *, follow_up: bool = True) -> Reply:
        self._place += direction
        rounds, index = divmod(self._place, len(self._order))
        reply = await self._world.link.ask(
            "turn",
            metadata={"follow_up": {}} if follow_up else None,
            combat=self._id,
            round=rounds + 1,
            current=self._order[index]["id"],
            order=self._order,
            direction=direction,
            moved=True,
            missed=False,
            time_delta=0,
            readings=self._world.read(self.members),
        )
        self._outbox = reply.get("follow_up", {}).get("outbox")
        return reply

    async def deliver(self) -> None:
        outbox, self._outbox = self._outbox, None
        await self._world.deliver(self.members, outbox)

    async def play(self, turns: int) -> None:
        for _ in range(turns):
            await self.move()
            await self.deliver()


def _batches(patients: Sequence[str]) -> Iterator[Sequence[str]]:
    return (patients[start : start + IN_A_REQUEST] for start in range(0, len(patients), IN_A_REQUEST))
