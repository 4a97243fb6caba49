"""What all of a creature's wounds come to. Numbers add; Fate Dice, Disadvantage and bans do not."""

from collections import Counter
from collections.abc import Iterable
from math import ceil, prod

from attrs import frozen

from suture_engine.model.chart import Impairment
from suture_engine.model.conditions import Condition
from suture_engine.rules.meanings import NO_SHIFT, WHOLE_KINDS, Shift, impairment_from, shift_of
from suture_engine.rules.speed import percent_left

from .state import Body, View
from .tables import ConditionEffect, HouseTable

# A common condition that has no entry in the tables amounts to itself.
COMMON = {each.value: ConditionEffect(each) for each in Condition}


@frozen
class Penalties:
    """What wounds do to rolls. Each field names kinds of roll."""

    modifiers: dict[str, int]
    fate_die: tuple[str, ...]
    disadvantage: tuple[str, ...]
    cannot: tuple[str, ...]

    def total(self, kinds: Iterable[str]) -> int:
        return sum(self.modifiers.get(kind, 0) for kind in set(kinds))


def effect_of(condition: str, house: HouseTable) -> ConditionEffect | None:
    """None for one that is only a marker."""
    if condition not in house.condition_effects:
        return COMMON.get(condition)
    return house.condition_effects[condition] if house.system_effects else None


def _effects(body: Body, house: HouseTable) -> list[ConditionEffect]:
    return [effect for condition in body.conditions if (effect := effect_of(condition, house))]


def fate_die_shift(house: HouseTable) -> Shift:
    """Nothing if it has dice of its own, which no sheet takes."""
    points = -1 if house.fate_die_subtracts else 1
    return NO_SHIFT if house.fate_die else shift_of(points, house.fate_die_means, house.fate_die_number)


def disadvantage_shift(house: HouseTable) -> Shift:
    return shift_of(-1, house.disadvantage_means, house.disadvantage_number)


def modifier_shift(kind: str, value: int, house: HouseTable) -> Shift:
    is_whole = any(kind in house.system_rolls.get(whole, ()) for whole in WHOLE_KINDS)
    return Shift(value) if is_whole or house.system_effects else NO_SHIFT


def on_rolls(body: Body, house: HouseTable) -> Penalties:
    rows, modifiers = [wound.row for wound in body.wounds], Counter[str]()
    for row in rows:
        modifiers.update(row.modifiers)
    disadvantages = [row.disadvantage for row in rows] + [each.disadvantage for each in _effects(body, house)]
    return Penalties(
        {kind: value for kind, value in modifiers.items() if value},
        tuple(dict.fromkeys(kind for row in rows for kind in row.fate_die)),
        tuple(dict.fromkeys(kind for kinds in disadvantages for kind in kinds)),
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
    left = max(0, view.stats["speed"] - sum(wound.row.speed_loss for wound in view.state.wounds))
    share = min((each.speed_percent for each in _effects(view.state, view.tables.house)), default=100)
    return ceil(left * share / 100)


def impairment(view: View) -> Impairment:
    body, house = view.state, view.tables.house
    if body.dead or not (body.wounds or body.marks):
        return Impairment()
    held = on_rolls(body, house)
    percent = percent_left(speed(view), view.stats["speed"]) if crawl(body) is None else 0
    return impairment_from(
        [
            *(((kind,), modifier_shift(kind, value, house)) for kind, value in held.modifiers.items()),
            (held.fate_die, fate_die_shift(house)),
            (held.disadvantage, disadvantage_shift(house)),
        ],
        house.system_rolls,
        percent,
    )


def pool_maximum(view: View, pool: str) -> int:
    return max(0, view.stats[pool] - sum(w.row.lose_maximum.get(pool, 0) for w in view.state.wounds))


def pool_points(view: View, pool: str) -> int:
    return max(0, min(view.stats[pool] - view.state.spent.get(pool, 0), pool_maximum(view, pool)))
