"""Reading a rule set's numbers from its TOML file."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from .strict import strict_converter

T = TypeVar("T")


def load_tables(package: str, shape: type[T]) -> T:
    text = files(package).joinpath("tables.toml").read_text(encoding="utf-8")
    return strict_converter().structure(tomllib.loads(text), shape)
