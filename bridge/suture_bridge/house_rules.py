"""A house-rule file, from disk to a checked overlay, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from suture_engine.house_rules.form import fill_form, mistakes_in
from suture_engine.house_rules.form_records import FormDraft, RulesForm
from suture_engine.house_rules.overlay import MOST_CHARACTERS, HouseRules, read_house_text
from suture_engine.house_rules.places import Layers
from suture_engine.house_rules.presets import with_preset
from suture_engine.model.errors import SutureError
from suture_engine.model.names import count, pick
from suture_engine.rules.tables import Mistake, TableMistakes, as_toml, toml_key
from suture_engine.rulesets import installed_rulesets

from .text_files import ENCODING, explaining_read_errors


class BrokenHouseRules(SutureError):
    ename = "BrokenHouseRules"

    def __init__(self, file: Path, mistakes: Iterable[str]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(f"{file} has {count(len(self.mistakes), 'mistake')}:")
        self.__notes__ = list(self.mistakes)


def load_house_rules(file: Path) -> HouseRules:
    return parse_house_rules(read_house_rules(file), file)


def read_house_rules(file: Path) -> str:
    with explaining_read_errors(file), file.open(encoding=ENCODING) as opened:
        text = opened.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise SutureError(f"{file} is too long. House rules may have at most {MOST_CHARACTERS:,} characters.")
    return text


def parse_house_rules(text: str, file: Path) -> HouseRules:
    try:
        return read_house_text(text, installed_rulesets())
    except TableMistakes as error:
        raise BrokenHouseRules(file, error.lines) from None


def file_form(draft: FormDraft, ruleset: str, preset: str) -> RulesForm:
    printed = pick("rule set", ruleset, installed_rulesets())
    return fill_form(draft, Layers((printed, with_preset(printed, preset))), _mistakes)


@lru_cache(maxsize=4)
def _mistakes(text: str) -> tuple[Mistake, ...]:
    return mistakes_in(lambda: read_house_text(text, installed_rulesets()))


def describe_changes(house_rules: HouseRules) -> tuple[str, ...]:
    return tuple(map(str, house_rules.changes))


def write_house_rules(overlay: str) -> str:
    """The text of a file that gives this overlay."""
    return "\n".join(_sections((), json.loads(overlay or "{}")))


def _sections(heading: tuple[str, ...], table: Mapping[str, object]) -> Iterator[str]:
    lines = [
        f"{toml_key(key)} = {as_toml(value)}\n" for key, value in table.items() if not isinstance(value, dict)
    ]
    if heading and (lines or not table):
        yield f"[{'.'.join(map(toml_key, heading))}]\n{''.join(lines)}"
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _sections((*heading, key), value)
