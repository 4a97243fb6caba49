"""Tables that begin alike share their opening.

A program that plays thousands of fights adds the same people to each table, and its first blows take only so
many forms. A call that rolls no dice gives the same records and events whenever it follows the same calls
under the same rules, and neither ever changes. So a table takes them from any earlier table that began as it
did.

Its first new call is played, and kept for later tables. The rest are only played. What is kept thus grows
where tables often go, and a table that is like no other adds one step.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from suture_engine.play.game import Game, Snapshot

MOST_STEPS_KEPT = 5000
LONGEST_OPENING = 200
"""In steps. It limits how large one can be."""
PLAIN_TYPES = frozenset((str, int, bool, type(None)))


class _Step(NamedTuple):
    follows: object
    """The step before, or else the rules. It is held so that nothing else takes its id."""
    after: Snapshot
    result: object


_steps: dict[Hashable, _Step] = {}


class Opening:
    """How far one game has followed those before it."""

    def __init__(self, game: Game) -> None:
        self._game, self._records, self._length = game, game.records, 0
        self._last: object = game.rules

    def play(
        self, method: Callable[..., Any], table: object, args: tuple[Any, ...], options: Mapping[str, Any]
    ) -> Any:
        """Calls the table's method, or takes its outcome. Any other change of the records ends this."""
        game = self._game
        if game.records is not self._records or self._length == LONGEST_OPENING:
            return method(table, *args, **options)
        # 1, 1.0 and True are equal, and may not mean the same.
        types = tuple(map(type, (*args, *options.values())))
        if not PLAIN_TYPES.issuperset(types):
            return method(table, *args, **options)

        call = id(self._last), method, args, types, *options.items()
        if step := _steps.get(call):
            game.restore(step.after)
            self._last, self._records, self._length = step, game.records, self._length + 1
            return step.result
        dice = game.dice_used
        result = method(table, *args, **options)
        if game.dice_used == dice:
            if len(_steps) >= MOST_STEPS_KEPT:
                _steps.clear()
            _steps[call] = _Step(self._last, game.snapshot(), result)
        return result
