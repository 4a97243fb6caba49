"""House rules, from the text that someone typed to a checked overlay."""

import re
import tomllib
from collections.abc import Mapping

from .house import HouseRules, check_house_rules
from .names import quote
from .ruleset import AnyRuleSet
from .tables import Mistake, TableMistakes

WHOLE = "The text"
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


def read_house_text(text: str, rulesets: Mapping[str, AnyRuleSet]) -> HouseRules:
    if len(text) > MOST_CHARACTERS:
        raise TableMistakes([(WHOLE, f"House rules may have at most {MOST_CHARACTERS:,} characters.")])
    try:
        return check_house_rules(_parse_toml(text), rulesets)
    except RecursionError:
        raise TableMistakes([(WHOLE, "Its tables or lists are nested too deeply.")]) from None


def _parse_toml(text: str) -> dict[str, object]:
    try:
        # Neither a byte-order mark nor the no-break spaces of a web page can be seen.
        return tomllib.loads(text.removeprefix("\ufeff").replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        raise TableMistakes([_explain_syntax(str(error), text)]) from None
    except ValueError:
        raise TableMistakes([(WHOLE, "A number has thousands of digits.")]) from None


def _explain_syntax(complaint: str, text: str) -> Mistake:
    cause, _, place = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else text.rstrip().count("\n") + 1
    line = text.split("\n")[number - 1].strip()
    advice = "".join(f" {advice}" for starts, advice in SYNTAX_ADVICE.items() if cause.startswith(starts))
    return f"line {number}, {quote(line)}", f"{cause}.{advice}"
