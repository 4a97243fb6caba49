"""The words and fields that a rule set understands. Front ends draw these; none of them knows a rule."""

import re
from collections.abc import Mapping
from enum import StrEnum

from attrs import frozen

from .errors import Refused
from .names import normalise, pick, quote, unknown

LARGEST_NUMBER = 1_000_000
LONGEST_TEXT = 200


def whole_number(what: str, value: int | str, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    text = str(value).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text) or not least <= int(text) <= most:
        raise Refused(f"{what} must be a whole number from {least:,} to {most:,}, not {quote(text)}.")
    return int(text)


@frozen
class Stat:
    id: str
    label: str
    default: int
    least: int = -LARGEST_NUMBER


@frozen
class DamageType:
    id: str
    label: str
    aliases: tuple[str, ...] = ()
    offered: bool = True
    """False for types that are understood but not worth a button."""


class FieldKind(StrEnum):
    FLAG = "flag"
    CHOICE = "choice"
    NUMBER = "number"


@frozen
class Field:
    """An option of a hit or a heal. Its value travels as text; a flag that is set reads `yes`."""

    id: str
    label: str
    kind: FieldKind
    choices: tuple[str, ...] = ()

    def read(self, value: str) -> str:
        match self.kind:
            case FieldKind.NUMBER:
                return str(whole_number(self.label, value))
            case FieldKind.CHOICE:
                return pick(self.label.lower(), value, {choice: choice for choice in self.choices})
            case FieldKind.FLAG:
                if normalise(value) != "yes":
                    raise Refused(f"{self.id} takes no value: write it alone, or leave it out.")
                return "yes"


@frozen
class Vocabulary:
    round_seconds: int
    stats: tuple[Stat, ...]
    damage_types: tuple[DamageType, ...]
    hit_fields: tuple[Field, ...] = ()
    heal_fields: tuple[Field, ...] = ()

    def read_damage_type(self, word: str | None) -> str | None:
        if word is None:
            return None
        for kind in self.damage_types:
            if normalise(word) in (kind.id, *kind.aliases):
                return kind.id
        raise unknown("damage type", word, (kind.id for kind in self.damage_types if kind.offered))

    def read_stats(self, given: Mapping[str, int]) -> dict[str, int]:
        known = {stat.id: stat for stat in self.stats}
        chosen = ((pick("stat", name, known), value) for name, value in given.items())
        return {stat.id: whole_number(stat.label, value, stat.least) for stat, value in chosen}


def read_options(fields: tuple[Field, ...], given: Mapping[str, str]) -> dict[str, str]:
    known = {field.id: field for field in fields}
    chosen = ((pick("option", name, known), value) for name, value in given.items())
    return {field.id: field.read(value) for field, value in chosen}
