"""The table at which the kernel's tests play: the real language and session, on SQLite in memory.

Tests of the rules alone use the engine's table, `tests/engine/table.py`.
"""

from itertools import count
from random import Random

import pytest

from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_kernel.errors import LineRefused
from suture_kernel.kernel import Kernel
from suture_kernel.language.words import numbered_lines
from suture_kernel.local import ask
from suture_kernel.protocol.requests import Execute
from tests.telling import ToldLines, no_dice


class Told(ToldLines):
    """What some commands said, as the replies sum it up. `results` are those of `show` and `odds`."""

    def __init__(self, replies):
        self.replies = replies
        self.results = [result for reply in replies for result in reply["results"]]
        super().__init__(
            [
                {"name": patient["name"], **line}
                for reply in replies
                for step in reply.get("steps", ())
                for patient in step["story"]["passages"]
                for line in patient["lines"]
            ]
        )


class Table:
    """A scratch campaign. Without a seed, a roll that no `dice` command supplied fails the test."""

    def __init__(self, code="", *, seed=None):
        self.kernel = Kernel(None)
        self.dice = SuppliedFaces(no_dice if seed is None else random_faces(Random(seed)))
        self._ids = count(1)
        self.play(code)

    def play(self, code):
        """Each line is its own request, as in `suture run`."""
        return Told([self.send(Execute(line)).reply for _, line in numbered_lines(code)])

    def send(self, request, *, id=None, house_rules=None, holds_lease=True):
        """Any request, through a session and by default under a fresh command id. Returns its outcome."""
        if house_rules is not None:
            self.kernel.take_rules(house_rules, self.dice)
        return ask(self.kernel, id or f"table-{next(self._ids)}", request, self.dice, holds_lease)

    def show(self, name, *facts):
        """The whole chart, one fact's value, or a tuple of several."""
        (chart,) = self.play(f'show "{name}"').results
        values = tuple(chart[fact] for fact in facts)
        return values[0] if len(values) == 1 else values or chart

    def hp(self, name):
        return self.show(name, "hp")

    def statuses(self, name):
        return set(self.show(name, "statuses"))

    def refused(self, code):
        """The cause given for refusing `code`, which is sent as one request."""
        with pytest.raises(LineRefused) as refusal:
            self.send(Execute(code))
        return str(refusal.value.cause)

    def assert_dice_used(self):
        assert not self.dice.waiting, f"Faces supplied but never rolled: {list(self.dice.waiting)}"

    def close(self):
        self.kernel.close()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.close()
        if failure is None:
            self.assert_dice_used()
