"""Dice, and where their faces come from.

A rule never rolls: it asks its command's `Roller`, with a key that says which roll this is. The roller
answers:

1. with the faces recorded under that key, so that a command played again after an undo meets the same dice;
2. or else from its `FaceSource`, which may be a random generator, faces supplied in advance, or a person.

Nothing waits for a person. Their source raises `RollWanted`, which abandons the command, and it is run again
from the start with the answer recorded. The odds use a roller of their own, which tries every result.
"""

import re
from collections import deque
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from attrs import Factory, define, frozen

from .errors import Refused

MOST_DICE = 100
MOST_SIDES = 1000


@frozen
class Dice:
    count: int
    sides: int

    def __str__(self) -> str:
        return f"d{self.sides}" if self.count == 1 else f"{self.count}d{self.sides}"


@frozen
class Formula:
    """Dice and a bonus as a table writes them: `1d10-2`, or a plain `10`."""

    count: int
    sides: int
    bonus: int

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Formula":
        written = text.lower().replace(" ", "")
        if re.fullmatch(r"[0-9]{1,6}", written):
            return Formula(0, 1, int(written))
        match = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,4})([+-][0-9]{1,6})?", written)
        # No dice and a penalty would be a plain number below 0, which cannot be written either.
        least = 1 if "-" in written else 0
        if not match or not least <= int(match[1] or 1) <= MOST_DICE or not 1 <= int(match[2]) <= MOST_SIDES:
            raise ValueError(f"expected dice such as 2d6+1, at most {MOST_DICE} of up to {MOST_SIDES} sides")
        return Formula(int(match[1] or 1), int(match[2]), int(match[3] or 0))

    @property
    def dice(self) -> Dice:
        return Dice(self.count, self.sides)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


NOTHING = Formula(0, 1, 0)


class Tally(NamedTuple):
    """Dice of which only the total counts."""

    dice: Dice
    kept: int
    """How many of the lowest are added."""
    explodes: bool = False
    """Whether a die that shows its highest face rolls again and adds. All are then kept."""


class RollRequest(NamedTuple):
    """Dice that a rule wants rolled. `purpose` is what a person who is asked for them reads."""

    key: str
    """Patient, rule and occurrence: what makes this the same roll when a command is played again."""
    dice: Dice
    purpose: str


@frozen
class Roll:
    key: str
    sides: int
    faces: tuple[int, ...]


@frozen
class PendingSave:
    """A save that has been handed to a player, and counts as passed until it is answered."""

    key: str
    patient: str
    rule: str
    difficulty: str
    formula: str


def answer(key: str, total: int | None) -> Roll:
    """What is recorded for a handed save: its total, or with None, that it is to roll itself."""
    return Roll(key, 0, () if total is None else (total,))


class RollWanted(Exception):
    """Not a failure: a person has to roll before the command can go on."""

    def __init__(self, request: RollRequest) -> None:
        super().__init__(request.purpose)
        self.request = request


FaceSource = Callable[[RollRequest], tuple[int, ...]]


def random_faces(generator: Random) -> FaceSource:
    """The faces that `generator.randint` would give, in a third of the time."""

    def faces(request: RollRequest) -> tuple[int, ...]:
        sides = request.dice.sides
        shown: list[int] = []
        while len(shown) < request.dice.count:
            face = generator.getrandbits(sides.bit_length()) + 1
            if face <= sides:
                shown.append(face)
        return tuple(shown)

    return faces


def ask_a_person(request: RollRequest) -> tuple[int, ...]:
    raise RollWanted(request)


@define
class SuppliedFaces:
    """Faces given in advance, one a die. `otherwise` takes over when they run out."""

    otherwise: FaceSource
    waiting: deque[int] = Factory(deque)

    def __call__(self, request: RollRequest) -> tuple[int, ...]:
        if not self.waiting:
            return _complete((), request, self.otherwise)
        dice = request.dice
        faces = tuple(self.waiting.popleft() for _ in range(min(dice.count, len(self.waiting))))
        for face in faces:
            if not 1 <= face <= dice.sides:
                raise Refused(f"A d{dice.sides} cannot show {face} ({request.purpose}).")
        return _complete(faces, request, self.otherwise)


class Roller:
    """The dice of one command. Recorded faces come first, and every roll is kept."""

    def __init__(self, fresh: FaceSource, recorded: Iterable[Roll] = (), handed: Container[str] = ()) -> None:
        """`handed` names the patients whose players roll their own saves."""
        self.handed = handed
        self.pending: list[PendingSave] = []
        self.number_wound: Callable[[str, int], int] | None = None
        """A replay sets this, to turn a patient's next free number into the one that the wound had."""
        self._fresh = fresh
        self._rolls = {roll.key: roll for roll in recorded} if recorded else {}

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """Recorded rolls that went unused stay too: a later replay may need them again."""
        return tuple(self._rolls.values())

    def recorded(self, key: str) -> Roll | None:
        return self._rolls.get(key)

    def stand_in(self, tally: Tally) -> int | None:
        """A total in place of a roll. Only the odds have one, since they try every total."""
        return None

    def hear_verdict(self, succeeds: bool) -> None:
        """Whether a treatment has worked. Only the roller that works out its chance has a use for that."""

    def roll(self, request: RollRequest) -> Roll:
        earlier = self._rolls.get(request.key)
        sides = request.dice.sides
        known = earlier.faces if earlier and earlier.sides == sides else ()
        faces = _complete(known, request, self._fresh)
        roll = self._rolls[request.key] = Roll(request.key, sides, faces)
        # More may have been recorded than this run of the rule asks for.
        return Roll(request.key, sides, faces[: request.dice.count]) if known else roll


def _complete(faces: tuple[int, ...], request: RollRequest, source: FaceSource) -> tuple[int, ...]:
    """Those faces, and as many more from the source as the request still needs."""
    missing = request.dice.count - len(faces)
    if missing <= 0:
        return faces
    return faces + source(request._replace(dice=Dice(missing, request.dice.sides)) if faces else request)
