"""The shape of tables.toml, whose comments say what each value means. After it come the vocabulary that
follows from the tables, and the mistakes that house rules can make although every value has the right type.
"""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum

from attrs import asdict, frozen

from suture_engine.model.conditions import Condition
from suture_engine.model.dice import MOST_DICE, Formula
from suture_engine.model.vocabulary import Affliction, DamageType, SheetSource, Stat, Vocabulary, flag_stat
from suture_engine.rules import LARGEST_NUMBER, Field, HostRules
from suture_engine.rules.meanings import Means
from suture_engine.rules.tables import (
    ZERO,
    Aliases,
    Amount,
    Mistake,
    Natural,
    Positive,
    Sides,
    check_grounds,
    check_stats,
)

LARGEST_BONUS = 100

MOST_NURSE_TRIES = 20
MOST_SHORTFALL = 100

ONE, ONE_LEVEL, USUAL_TARGET = Positive(1), Natural(1), Natural(10)

SUCCESSES = Field.number("successes", "Successes")
MARGIN = Field.number("margin", "Survival margin", -LARGEST_NUMBER)
CURE = Field.choice("cure", "Which wounds", ("greater", "lesser"))


class Grade(StrEnum):
    """A wound level as tables and commands spell it."""

    MINOR = "minor"
    LIGHT = "light"
    MODERATE = "moderate"
    SERIOUS = "serious"
    CRITICAL = "critical"
    MORTAL = "mortal"

    @property
    def level(self) -> int:
        return GRADES.index(self)


GRADES = tuple(Grade)
MORTAL = Grade.MORTAL.level


@frozen
class Level:
    name: str
    penalty: Natural = ZERO
    penalty_dice: Natural = ZERO
    capacity_divisor: Positive = ONE
    capacity_bonus: int = 0
    capacity_least: Natural = ZERO
    alive_margin: int | None = None
    awake_margin: int | None = None
    worsens_hours: Positive | None = None
    first_aid_successes: Positive | None = None
    simple_time: Formula | None = None
    simple_unit_days: Positive = ONE
    detailed_tests: Formula | None = None
    days_unstabilised: Positive | None = None
    days_without_healer: Positive | None = None
    days_with_healer: Positive | None = None

    def capacity(self, stamina: int) -> int:
        return max(self.capacity_least, stamina // self.capacity_divisor + self.capacity_bonus)


@frozen
class Levels:
    minor: Level
    light: Level
    moderate: Level
    serious: Level
    critical: Level
    mortal: Level

    def __getitem__(self, level: int) -> Level:
        return (self.minor, self.light, self.moderate, self.serious, self.critical, self.mortal)[level]


@frozen
class Waking:
    seconds: Positive
    penalty_per_test: Natural
    bonus_per_success: Natural


@frozen
class Medicine:
    first_aid_minutes: Positive
    self_penalty_dice: Natural
    healer_speedup: Positive


@frozen
class Spell:
    cures: Grade | None = None
    count: Positive = ONE
    count_per_success: Natural = ZERO
    or_cures: Grade | None = None
    or_count: Positive = ONE
    all_up_to: Grade | None = None


class Group(StrEnum):
    HAZARD = "hazard"
    POISON = "poison"
    DISEASE = "disease"


class Delivery(StrEnum):
    SKIN = "skin"
    BLOOD = "blood"
    INGESTION = "ingestion"
    INHALATION = "inhalation"


class Defense(StrEnum):
    SPEED = "speed"
    MIND = "mind"
    BODY = "body"


class Attack(StrEnum):
    NONE = "none"
    RESULT = "result"
    SUCCESSES = "successes"


class Remedy(StrEnum):
    DOUSE = "douse"
    CUT_FREE = "cut-free"
    ANTIDOTE = "antidote"


@frozen
class Source:
    """A source of continuous damage: a hazard, poison or disease."""

    name: str
    group: Group = Group.POISON
    delivery: Delivery | None = None
    burns: bool = False
    defense: Defense = Defense.BODY
    target: Natural = USUAL_TARGET
    target_per_test: Natural = ZERO
    attack: Attack = Attack.NONE
    onset_seconds: Positive | None = None
    interval_seconds: Positive | None = None
    starts_at: Grade = Grade.MINOR
    immediate: bool = False
    delivered_by: Grade | None = None
    levels_per_failure: Amount = ONE_LEVEL
    shortfall_per_level: Positive | None = None
    ends_on_pass: bool = False
    ends_at: Grade | None = None
    ends_after_tests: Positive | None = None
    ended_by: tuple[Remedy, ...] = (Remedy.ANTIDOTE,)
    helpers: bool = False
    target_per_hit: Natural = ZERO
    escape_tests: Natural | None = None
    escape_target: Natural | None = None
    penalty_dice: Natural = ZERO
    catatonic: bool = False
    potent_minutes: Positive | None = None
    symptoms: str = ""
    note: str = ""
    conditions: tuple[Condition, ...] = ()

    @property
    def is_secret(self) -> bool:
        """Players see a hazard, but only the symptoms of a poison or disease."""
        return self.group is not Group.HAZARD


@frozen
class DamageRow:
    aliases: Aliases = ()


@frozen
class DefaultStats:
    toughness: int
    stamina: int
    survival: int
    healing: int
    speed: int
    mind: int
    body: int


@frozen
class House:
    round_seconds: Positive
    test_dice: Positive
    test_sides: Sides
    test_target: int
    margin_per_success: Positive
    bonus_per_helper_success: Natural
    stabilise_successes: Positive
    settles_after_tests: Positive | None
    nurse_tries: Natural
    worst_penalty_only: bool
    detailed_healing: bool
    heals_only_at_rest: bool
    penalty_die_means: Means
    penalty_die_number: Natural
    system_effects: bool
    attack_result: Natural
    attack_successes: Natural
    spell_successes: Natural
    sheet_flags: Mapping[str, tuple[str, ...]]
    default_stats: DefaultStats
    sheet_stats: Mapping[str, SheetSource | None]


@frozen
class Tables:
    levels: Levels
    waking: Waking
    medicine: Medicine
    spells: Mapping[str, Spell]
    afflictions: Mapping[str, Source]
    damage_types: Mapping[str, DamageRow]
    house: House


IMMUNITIES = (
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-poison", "Cannot be poisoned"),
    flag_stat("no-disease", "Cannot catch diseases"),
)


def scores(tables: Tables) -> tuple[Stat, ...]:
    bonuses = asdict(tables.house.default_stats)
    return (
        Stat("toughness", "Toughness", bonuses.pop("toughness"), least=0),
        *(
            Stat(id, id.title(), value, -LARGEST_BONUS, LARGEST_BONUS, by_name=id != "speed")
            for id, value in bonuses.items()
        ),
    )


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    inhaled = any(source.delivery is Delivery.INHALATION for source in tables.afflictions.values())
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            *scores(tables),
            Stat("detailed-healing", "Detailed healing", int(tables.house.detailed_healing), 0, 1, True),
            *IMMUNITIES,
        ),
        sheet_stats={name: source for name, source in tables.house.sheet_stats.items() if source},
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=False)
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(
            Field.number("total", "Survival total", -LARGEST_NUMBER),
            MARGIN,
            Field.number("successes", "Survival successes"),
        ),
        heal_label="Heal spell level",
        heal_fields=(Field.flag("magic", "Magical", offered=False), CURE, SUCCESSES),
        afflictions=tuple(
            Affliction(id, source.name, source.group.title()) for id, source in tables.afflictions.items()
        ),
        expose_fields=(
            Field.number("attack", "Attack result"),
            Field.number("successes", "Attack successes"),
            Field.number("wound", "Delivering wound", 1),
            Field.number("age", "Age of the coating in minutes"),
            Field.number("dodge", "Speed target to avoid inhaling it", offered=inhaled),
            MARGIN,
        ),
        nursing=(
            "A nurse stabilises wounds and tends the unconscious. "
            "One who has a Healing stat also speeds natural healing."
        ),
    )


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from check_grounds(tables.house.sheet_flags, IMMUNITIES)
    for grade in GRADES:
        for key, cause in _in_level(grade, tables.levels[grade.level]):
            yield f"levels.{grade}.{key}", cause
    for id, source in tables.afflictions.items():
        for key, cause in _in_source(source):
            yield f"afflictions.{id}.{key}", cause
    for level, spell in tables.spells.items():
        if not re.fullmatch(r"0|[1-9][0-9]{0,2}", level):
            yield f"spells.{level}", "a spell is named by its level, a number from 0 to 999"
        if spell.cures is None and (spell.or_cures or not spell.all_up_to):
            yield f"spells.{level}.cures", "say which level of wound it cures"
    yield from check_stats(scores(tables), sheet_stats=tables.house.sheet_stats)
    if tables.house.test_dice > MOST_DICE // 2:
        yield "house.test_dice", f"must be {MOST_DICE // 2} at most, to leave room for Penalty dice"
    if tables.house.nurse_tries > MOST_NURSE_TRIES:
        yield "house.nurse_tries", f"must be {MOST_NURSE_TRIES} at most"


def _in_level(grade: Grade, row: Level) -> Iterator[Mistake]:
    if row.awake_margin is not None:
        if row.alive_margin is None:
            yield "alive_margin", "is needed with awake_margin, or there is no survival test"
        elif row.awake_margin < row.alive_margin:
            yield "awake_margin", "must not be below alive_margin"
    if row.simple_time and row.simple_time.count + row.simple_time.bonus < 1:
        yield "simple_time", "must always come to 1 or more"
    if row.detailed_tests and not row.days_without_healer:
        yield "days_without_healer", "is needed with detailed_tests"
    if grade is Grade.MORTAL and row.worsens_hours:
        yield "worsens_hours", "there is no level for a Mortal wound to worsen to"


def _in_source(source: Source) -> Iterator[Mistake]:
    if not source.name.strip():
        yield "name", "cannot be empty"
    levels = source.levels_per_failure
    if (levels.count + levels.bonus if isinstance(levels, Formula) else levels) < 1:
        yield "levels_per_failure", "must always come to 1 or more"
    if source.delivered_by and source.immediate:
        yield "immediate", "cannot go with delivered_by: the delivering wound is already there"
    if source.ends_at and source.ends_at.level < (source.delivered_by or source.starts_at).level:
        yield "ends_at", "is below the level at which the wound starts"
    if source.escape_target is not None and source.escape_tests is None:
        yield "escape_tests", "is needed with escape_target"
    if (source.shortfall_per_level or 0) > MOST_SHORTFALL:
        cause = f"must be {MOST_SHORTFALL} at most, or the tests would go on without harm"
        yield "shortfall_per_level", cause
