"""The shape of tables.toml."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import frozen

from suture_engine.model.dice import Formula
from suture_engine.model.vocabulary import SheetSource
from suture_engine.rules.tables import ZERO, Natural, Positive, Sides

ONE, USUAL_TARGET = Positive(1), Natural(10)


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
    """Of continuous damage."""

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
    levels_per_failure: Positive = ONE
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

    @property
    def is_secret(self) -> bool:
        """Players see a hazard, but only the symptoms of a poison or disease."""
        return self.group is not Group.HAZARD


@frozen
class DamageRow:
    aliases: tuple[str, ...] = ()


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
    attack_result: Natural
    attack_successes: Natural
    spell_successes: Natural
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
