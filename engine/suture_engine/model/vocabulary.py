"""The words and fields that a rule set understands. Front ends draw these; none of them knows a rule."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypedDict, Unpack

from attrs import Factory, frozen

from .durations import SLEEP
from .errors import Refused
from .names import normalise, pick, quote, unknown

LARGEST_NUMBER = 1_000_000
LONGEST_TEXT = 200

FieldValues = Mapping[str, str]
"""What has been given for some `Field`s, as text under each one's id."""


def whole_number(what: str, value: int | str, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    if type(value) is int and least <= value <= most:
        return value
    text = str(value).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text) or not least <= int(text) <= most:
        raise Refused(f"{what} must be a whole number from {least:,} to {most:,}, not {quote(text)}.")
    return int(text)


class SheetFact(StrEnum):
    """What the adapters for d20 game systems read from a sheet."""

    CONSTITUTION = "constitution"
    """The score, about 10."""
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"
    """Each save's whole bonus."""
    MEDICINE = "medicine"
    ATHLETICS = "athletics"
    SPEED_SQUARES = "speed-squares"
    SPEED_METRES = "speed-metres"


@frozen
class SheetSource:
    """How a stat is read from a sheet: a fact, plus a constant."""

    fact: SheetFact
    plus: int = 0


@frozen
class Stat:
    """A number that each creature has, such as Constitution. The GM or a sheet may set it."""

    id: str
    label: str
    default: int
    least: int = -LARGEST_NUMBER
    most: int = LARGEST_NUMBER
    is_flag: bool = False
    by_name: bool = True
    """False if a sheet's attribute of the same name would be in other units, or mean something else."""

    def read(self, value: int) -> int:
        return whole_number(self.label, value, self.least, self.most)


def flag_stat(id: str, label: str) -> Stat:
    """A yes-or-no stat of a creature or of its kind, such as an immunity: 1 if set, and 0 by default."""
    return Stat(id, label, 0, least=0, most=1, is_flag=True)


MINION = flag_stat("minion", "Minion")
PINNED = flag_stat("pinned", "In the party")
NOT_A_CREATURE = flag_stat("not-a-creature", "Not a creature")
"""A ship that the players own is thus no member of the party, to be nursed or to nurse."""
CORE_STATS = (MINION, PINNED, NOT_A_CREATURE)


@frozen
class DamageType:
    id: str
    label: str
    aliases: tuple[str, ...] = ()
    offered: bool = True
    """False for types that are understood but not worth a button."""
    takes_hp: bool = True


class FieldKind(StrEnum):
    FLAG = "flag"
    CHOICE = "choice"
    NUMBER = "number"


class _FieldFlags(TypedDict, total=False):
    required: bool
    offered: bool


@frozen
class Field:
    """An option of a command. Its value travels as text; a flag that is set reads `yes`."""

    id: str
    label: str
    kind: FieldKind
    choices: tuple[str, ...] = ()
    required: bool = False
    least: int = 0
    most: int = LARGEST_NUMBER
    offered: bool = True
    """False for an option that is understood but changes nothing, and so is not drawn."""

    @classmethod
    def flag(cls, id: str, label: str, *, offered: bool = True) -> "Field":
        return cls(id, label, FieldKind.FLAG, offered=offered)

    @classmethod
    def number(
        cls, id: str, label: str, least: int = 0, most: int = LARGEST_NUMBER, **flags: Unpack[_FieldFlags]
    ) -> "Field":
        return cls(id, label, FieldKind.NUMBER, least=least, most=most, **flags)

    @classmethod
    def choice(cls, id: str, label: str, choices: Iterable[str], **flags: Unpack[_FieldFlags]) -> "Field":
        return cls(id, label, FieldKind.CHOICE, tuple(choices), **flags)

    @classmethod
    def yes_or_no(cls, id: str, label: str, *, offered: bool = True) -> "Field":
        """For an edit, where leaving it out keeps what is there."""
        return cls.choice(id, label, ("yes", "no"), offered=offered)

    def read(self, value: str) -> str:
        match self.kind:
            case FieldKind.NUMBER:
                return str(whole_number(self.label, value, self.least, self.most))
            case FieldKind.CHOICE:
                return pick(self.label.lower(), value, {choice: choice for choice in self.choices})
            case FieldKind.FLAG:
                if normalise(value) != "yes":
                    raise Refused(f"{self.id} takes no value: write it alone, or leave it out.")
                return "yes"


FORCE = Field.flag("force", "Overrule", offered=False)
"""The GM's word that someone may act although the rules forbid it."""


@frozen
class Affliction:
    id: str
    label: str
    group: str
    """Such as Disease, Poison or Hazard."""


@frozen(kw_only=True)
class Vocabulary:
    """All that commands and forms may name under one rule set. It follows from the tables in force."""

    round_seconds: int
    stats: tuple[Stat, ...] = ()
    sheet_stats: Mapping[str, SheetSource] = Factory(dict)
    """The stats that can be read from a sheet, and from what."""
    damage_types: tuple[DamageType, ...] = ()
    hit_fields: tuple[Field, ...] = ()
    heal_fields: tuple[Field, ...] = ()
    heal_label: str = "Healing"
    """What the number given to a heal is."""
    total_label: str = "Total"
    """What a person types in place of a treatment's roll."""
    has_assistants: bool = False
    treatment_fields: Mapping[str, tuple[Field, ...]] = Factory(dict)
    action_fields: Mapping[str, tuple[Field, ...]] = Factory(dict)
    """This and `treatment_fields` are filled in by `RuleSet`, from its actions and treatments."""
    afflictions: tuple[Affliction, ...] = ()
    expose_fields: tuple[Field, ...] = ()
    rest_fields: tuple[Field, ...] = ()
    """The conditions of a rest. Left out, each must mean plain bed rest with no bonus."""
    sleep_seconds: int = SLEEP
    nursing: str | None = None
    """A sentence on what a nurse does during a rest; None where nursing does nothing."""
    patients_per_nurse: int | None = None
    supplies: tuple[str, ...] = ()
    """The stats that nursing uses up, to be shown when planning a rest."""

    def read_damage_type(self, word: str | None) -> str | None:
        if word is None:
            return None
        wanted = normalise(word)
        for kind in self.damage_types:
            if wanted == kind.id or wanted in kind.aliases:
                return kind.id
        raise unknown("damage type", word, (kind.id for kind in self.damage_types if kind.offered))

    def read_sheet(self, entries: Iterable[tuple[str, int]]) -> dict[str, int]:
        """The stats that the entries of a patient's `sheet` give, within each stat's limits."""
        sheet, read = dict(entries), {}
        for stat in self.stats:
            value, source = sheet.get(f"stat:{stat.id}"), self.sheet_stats.get(stat.id)
            if value is None and source and source.fact in sheet:
                value = sheet[source.fact] + source.plus
            if value is not None:
                read[stat.id] = min(max(value, stat.least), stat.most)
        return read

    def read_stats(self, given: Mapping[str, int | None]) -> dict[str, int | None]:
        """None stands for going back to the default."""
        known = {stat.id: stat for stat in self.stats}
        chosen = ((pick("stat", name, known), value) for name, value in given.items())
        return {stat.id: None if value is None else stat.read(value) for stat, value in chosen}


def read_options(fields: tuple[Field, ...], given: FieldValues) -> dict[str, str]:
    """The given options under their fields' ids, each checked and in its standard spelling."""
    options = {}
    for name, value in given.items():
        field = pick("option", name, {field.id: field for field in fields})
        options[field.id] = field.read(value)
    for field in fields:
        if field.required and field.id not in options:
            choices = f" Choose from: {', '.join(field.choices)}." if field.choices else ""
            raise Refused(f"{field.label} is missing ({field.id}=).{choices}")
    return options
