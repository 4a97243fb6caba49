"""Heal spells."""

from collections import Counter
from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.rules import Field, FieldValues, Refused, because, count
from suture_engine.rules.contract import Healing, Treatment

from .health import settle
from .rolls import given_result, successes_text
from .state import Body, Care, Context, View, Wound, is_unstable, wound_name
from .tables import CURE, SUCCESSES, Spell, Tables
from .treatments import give_attention, stabilise


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    aims = _best_aims(body, healing.amount, healing.options, ctx.tables)
    return _cast(body, healing.amount, aims[0] if aims else None, healing.options, None, ctx)


def _spell(level: int, tables: Tables) -> Spell:
    known = [int(key) for key in tables.spells if int(key) <= level]
    return tables.spells[str(max(known))] if known else Spell()


def _reaches(spell: Spell, wound: Wound, choice: str | None) -> bool:
    branches = {"greater": spell.cures, "lesser": spell.or_cures or spell.cures}
    grades = [branches[choice]] if choice else branches.values()
    return _swept(spell, wound) or any(grade and grade.level == wound.level for grade in grades)


def _swept(spell: Spell, wound: Wound) -> bool:
    return spell.all_up_to is not None and wound.level <= spell.all_up_to.level


def _lowest_cure(wound: Wound, tables: Tables) -> int | None:
    levels = (int(key) for key, spell in tables.spells.items() if _reaches(spell, wound, None))
    return min(levels, default=None)


def _best_aims(body: Body, level: int, options: FieldValues, tables: Tables) -> list[Wound]:
    """The worst that the spell can cure comes first; failing any, the worst that it can stabilise."""
    spell, choice = _spell(level, tables), options.get("cure")
    ranked = sorted(body.wounds, key=lambda wound: (-wound.level, not is_unstable(wound, tables)))
    curable = [wound for wound in ranked if _reaches(spell, wound, choice)]
    others = [wound for wound in ranked if wound not in curable]
    return curable + sorted(others, key=lambda wound: not is_unstable(wound, tables))


def _cured(body: Body, spell: Spell, aim: Wound, choice: str | None, successes: int) -> list[Wound]:
    grade, number = spell.cures, spell.count + spell.count_per_success * successes
    if spell.cures and spell.or_cures:
        has_greater = any(wound.level == spell.cures.level for wound in body.wounds)
        by_default = aim.level == spell.or_cures.level or not has_greater
        if choice == "lesser" or (choice is None and by_default):
            grade, number = spell.or_cures, spell.or_count
    fitting = [wound for wound in body.wounds if grade and wound.level == grade.level]
    chosen = sorted(fitting, key=lambda wound: wound != aim)[:number]
    return [wound for wound in body.wounds if wound in chosen or _swept(spell, wound)]


def _cast(
    body: Body, level: int, aim: Wound | None, options: FieldValues, total: int | None, ctx: Context
) -> Body:
    tables, before = ctx.tables, body
    spell, given = _spell(level, tables), given_result(options, tables, total)
    successes = given.successes if given else tables.house.spell_successes
    steps = (f"Heal {level} cures {_describe(spell, tables)}.", *([given.working] if given else []))
    assumption = given.assumption if given else None
    if spell.count_per_success and not given:
        assumption = f"With none given, the spell has {successes_text(successes)}."
    reason = because("Magical healing", *steps, assumption=assumption)

    cured = _cured(body, spell, aim, options.get("cure"), successes) if aim else []
    if cured:
        tally = sorted(Counter(wound.level for wound in cured).items(), reverse=True)
        listed = ", ".join(count(number, wound_name(each, tables)) for each, number in tally)
        ctx.tell("cured", f"Heal {level} cures {listed}", reason)
        body = body.without_wounds(*(wound.id for wound in cured))
    if aim and aim not in cured and is_unstable(aim, tables):
        body = stabilise(body, aim, reason, ctx)
    body = give_attention(settle(body, ctx), successes, ctx)
    if body == before:
        ctx.tell("no-effect", f"Heal {level} changes nothing", reason)
    return body


def _describe(spell: Spell, tables: Tables) -> str:
    parts = []
    if spell.cures:
        text = count(spell.count, wound_name(spell.cures.level, tables))
        if spell.count_per_success:
            text += f" plus {spell.count_per_success} for each success"
        if spell.or_cures:
            text += f" or {count(spell.or_count, wound_name(spell.or_cures.level, tables))}"
        parts.append(text)
    if spell.all_up_to:
        parts.append(f"every wound up to {tables.levels[spell.all_up_to.level].name}")
    return ", and ".join(parts) or "nothing"


def _offers(view: View, care: Care) -> Iterator[Offer]:
    body, tables = view.state, view.tables
    level = int(care.options["level"]) if "level" in care.options else None
    for wound in body.wounds if level is None else _best_aims(body, level, care.options, tables):
        cast = _lowest_cure(wound, tables) if level is None else level
        difficulty = "" if cast is None else f"Heal {cast}"
        yield Offer("Heal spell", difficulty, wound.id, detail=wound_name(wound.level, tables))


def _perform(body: Body, offer: Offer, care: Care, ctx: Context) -> Body:
    aim = next(wound for wound in body.wounds if wound.id == offer.wound)
    level = int(care.options["level"]) if "level" in care.options else _lowest_cure(aim, ctx.tables)
    if level is None:
        raise Refused(
            f"No Heal spell cures a {wound_name(aim.level, ctx.tables)}. The GM can remove it on the chart."
        )
    return _cast(body, level, aim, care.options, care.total, ctx)


FIELDS = Field.number("level", "Heal spell level"), CURE, SUCCESSES
SPELL = Treatment("spell", _offers, _perform, "has no wounds", needs_no_healer=True, fields=FIELDS)
