"""A house-rule file, from disk to a checked overlay."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from suture_engine.core.errors import SutureError
from suture_engine.core.house import HouseRules, check_house_rules
from suture_engine.core.names import count, quote
from suture_engine.core.tables import TableMistakes
from suture_engine.rulesets import installed_rulesets

from .text_files import ENCODING, explaining_read_errors

MOST_CHARACTERS = 250_000

# By how the parser's complaint begins. Its own words mean little to a GM.
SYNTAX_ADVICE = {
    ("Invalid value", "Expected newline"): (
        'Text and dice go in straight quotes, like "1d6". Numbers are plain digits, true and false are '
        "in small letters, and a comment starts with #."
    ),
    ("Cannot declare", "Cannot overwrite", "Cannot redefine", "Cannot mutate"): (
        "A heading or a key may be given only once."
    ),
    ("Expected '='", "Expected ']'", "Invalid statement", "Invalid initial"): (
        "A line is a [heading], a key = value or a # comment. A name takes hyphens in place of spaces."
    ),
}


class BrokenHouseRules(SutureError):
    def __init__(self, file: Path, mistakes: Iterable[str]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(f"{file} has {count(len(self.mistakes), 'mistake')}:")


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
        return check_house_rules(_parse_toml(text, file), installed_rulesets())
    except TableMistakes as error:
        raise BrokenHouseRules(file, error.lines) from None
    except RecursionError:
        raise BrokenHouseRules(file, ["Its tables or lists are nested too deeply."]) from None


def _parse_toml(text: str, file: Path) -> dict[str, object]:
    try:
        # Text copied from a web page has no-break spaces, which nobody can see.
        return tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        raise BrokenHouseRules(file, [_explain_syntax(str(error), text)]) from None
    except ValueError:
        raise BrokenHouseRules(file, ["A number has thousands of digits."]) from None


def _explain_syntax(complaint: str, text: str) -> str:
    cause, _, place = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else text.rstrip().count("\n") + 1
    line = text.split("\n")[number - 1].strip()
    advice = "".join(f" {advice}" for starts, advice in SYNTAX_ADVICE.items() if cause.startswith(starts))
    return f"line {number}, {quote(line)}: {cause}.{advice}"
