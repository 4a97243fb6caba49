"""Reading a rule set's numbers from its TOML file.

GMs overlay these tables, so their shapes say what the procedures can live with: a `Positive` is safe to
divide by or to count down, and a `Natural` is never negative.
"""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NewType, TypeVar

from .dice import Formula
from .strict import strict_converter

T = TypeVar("T")

Natural = NewType("Natural", int)
Positive = NewType("Positive", int)
Sides = NewType("Sides", int)
"""Of a die."""
Percent = NewType("Percent", int)

Mistake = tuple[str, str]
"""The dotted key within a rule set's tables, and what is wrong there."""


def table_text(package: str) -> str:
    return files(package).joinpath("tables.toml").read_text(encoding="utf-8")


def read_tables(data: Mapping[str, Any], shape: type[T]) -> T:
    converter = strict_converter()
    converter.register_structure_hook(Formula, lambda text, _: Formula.parse(str(text)))
    return converter.structure(data, shape)


def load_tables(package: str, shape: type[T]) -> T:
    return read_tables(tomllib.loads(table_text(package)), shape)
