"""Descriptions made from a row's data, so that an edited row describes itself."""

from collections.abc import Iterable, Iterator, Mapping

from suture_engine.model import names
from suture_engine.rules import MINUTE, capital, label, signed, spell_duration
from suture_engine.rules.rolled_wounds import what_ends
from suture_engine.rules.speed import loss_text, metres_text

from .penalties import Penalties
from .state import View
from .tables import EachTurn, Lasts, Row, Tables

METRES = " m"
DURATIONS = {Lasts.NEXT_ROLL: "", Lasts.TURN: ", for that turn", Lasts.UNTIL_LIFTED: ", until lifted"}


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Each word once."""
    return names.listed(list(dict.fromkeys(words)), joint)


def conditions(ids: Iterable[str], joint: str = "and") -> str:
    return capital(listed(map(label, ids), joint))


def by_number(values: Mapping[str, int]) -> Iterator[tuple[int, list[str]]]:
    """Names that share a number, together."""
    for number in dict.fromkeys(values.values()):
        yield number, [name for name, value in values.items() if value == number]


def bleed_rate(points: int, view: View) -> str:
    """As it runs now, since a bleed is slower outside combat."""
    if view.in_fight:
        return f"{points} a round"
    period = view.tables.bleeding.seconds_outside_combat
    return f"{points} a minute" if period == MINUTE else f"{points} every {spell_duration(period)}"


def on_rolls(penalties: Penalties, tables: Tables) -> Iterator[str]:
    def rolls(kinds: Iterable[str]) -> str:
        said = dict.fromkeys(tables.rolls.get(kind, label(kind)) for kind in kinds)
        # A name such as "eating and drinking" is a list itself.
        return "; ".join(said) if any(" and " in name for name in said) else listed(said)

    for number, kinds in by_number(penalties.modifiers):
        yield f"{signed(number)} to {rolls(kinds)}"
    if penalties.fate_die:
        yield f"Fate Die on {rolls(penalties.fate_die)}"
    if penalties.disadvantage:
        yield f"Disadvantage on {rolls(penalties.disadvantage)}"
    if penalties.cannot:
        yield f"No {rolls(penalties.cannot)}"


def lasting_effects(row: Row, view: View) -> Iterator[str]:
    """What holds for as long as the wound does."""
    if row.conditions:
        yield conditions(row.conditions)
    if row.bleed:
        yield f"Bleeds {bleed_rate(row.bleed, view)}" + (
            "" if row.staunchable else ", and cannot be staunched"
        )
    yield from on_rolls(
        Penalties(dict(row.modifiers), row.fate_die, row.disadvantage, row.cannot), view.tables
    )
    if row.speed_loss:
        yield f"Speed −{loss_text(view, row.speed_loss, METRES)}"
    if row.crawl is not None:
        yield f"No Movement: an Action crawls {metres_text(view, row.crawl)}"
    if row.max_hp_cut:
        yield f"Maximum HP −{row.max_hp_cut}%"
    for number, pools in by_number(row.lose_maximum):
        yield f"Maximum {listed(map(str.title, pools))} −{number}"
    if row.action_loss:
        yield f"Each Action costs {row.action_loss} HP"
    if row.each_turn:
        yield _each_turn(row.each_turn)
    if cycle := row.cycle:
        yield f"{conditions(cycle.conditions)} as each turn ends (DC {cycle.dc} {cycle.save.label} to lift)"
    if shock := row.discharge:
        yield f"{shock.percent}% a round to discharge {shock.damage} within {metres_text(view, shock.metres)}"
    yield from what_ends(row)


def _each_turn(rule: EachTurn) -> str:
    odds = "" if rule.percent == 100 else f" ({rule.percent}%)"
    return f"{conditions(rule.conditions, 'or')}{odds} as each turn starts{DURATIONS[rule.lasts]}"
