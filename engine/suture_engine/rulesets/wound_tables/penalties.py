"""What all of a creature's wounds come to. Numbers add; Fate Dice, Disadvantage and bans do not."""

from collections import Counter
from collections.abc import Iterable
from math import prod

from attrs import frozen

from suture_engine.model.chart import Impairment

from .state import Body, View


@frozen
class Penalties:
    """What wounds do to rolls. Each field names kinds of roll."""

    modifiers: dict[str, int]
    fate_die: tuple[str, ...]
    disadvantage: tuple[str, ...]
    cannot: tuple[str, ...]

    def total(self, kinds: Iterable[str]) -> int:
        return sum(self.modifiers.get(kind, 0) for kind in set(kinds))


def on_rolls(body: Body) -> Penalties:
    rows, modifiers = [wound.row for wound in body.wounds], Counter[str]()
    for row in rows:
        modifiers.update(row.modifiers)
    return Penalties(
        {kind: value for kind, value in modifiers.items() if value},
        tuple(dict.fromkeys(kind for row in rows for kind in row.fate_die)),
        tuple(dict.fromkeys(kind for row in rows for kind in row.disadvantage)),
        tuple(dict.fromkeys(kind for row in rows for kind in row.cannot)),
    )


def hp_cuts(body: Body) -> list[int]:
    return [wound.row.max_hp_cut for wound in body.wounds if wound.row.max_hp_cut]


def max_hp(body: Body) -> int:
    cuts = hp_cuts(body)
    return max(1, body.max_hp * prod(100 - cut for cut in cuts) // prod(100 for _ in cuts))


def crawl(body: Body) -> int | None:
    """Metres for an Action, for someone who has lost all Movement."""
    return min((wound.row.crawl for wound in body.wounds if wound.row.crawl is not None), default=None)


def speed(view: View) -> int:
    if crawl(view.state) is not None:
        return 0
    return max(0, view.stats["speed"] - sum(wound.row.speed_loss for wound in view.state.wounds))


def impairment(view: View) -> Impairment:
    if view.state.dead:
        return Impairment()
    held, rolls = on_rolls(view.state), view.tables.house.system_rolls
    usual = view.stats["speed"]
    percent = round(100 * speed(view) / usual) if usual else 100 if crawl(view.state) is None else 0
    return Impairment(held.total(rolls.attacks), held.total(rolls.checks), held.total(rolls.saves), percent)


def pool_maximum(view: View, pool: str) -> int:
    return max(0, view.stats[pool] - sum(w.row.lose_maximum.get(pool, 0) for w in view.state.wounds))


def pool_points(view: View, pool: str) -> int:
    return max(0, min(view.stats[pool] - view.state.spent.get(pool, 0), pool_maximum(view, pool)))
