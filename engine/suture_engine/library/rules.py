"""From a rule set's id and the text of some house rules to the rules that are played."""

import tomllib
from functools import lru_cache

from suture_engine.core.errors import Refused
from suture_engine.core.house import check_house_rules, with_house_rules
from suture_engine.core.names import pick
from suture_engine.core.ruleset import AnyRuleSet
from suture_engine.rulesets import installed_rulesets

MOST_CHARACTERS = 250_000


def rule_sets() -> dict[str, str]:
    """The id and the title of each rule set."""
    return {rules.id: rules.title for rules in installed_rulesets().values()}


@lru_cache(maxsize=256)
def read_rules(ruleset: str, house_rules: str) -> AnyRuleSet:
    """Cached, because checking house rules takes longer than a fight."""
    shipped = pick("rule set", ruleset, installed_rulesets())
    if not isinstance(house_rules, str):
        raise Refused("House rules are TOML text. For a file, pass what its read_text() returns.")
    if len(house_rules) > MOST_CHARACTERS:
        raise Refused(f"House rules may have at most {MOST_CHARACTERS:,} characters.")
    try:
        checked = check_house_rules(_parse(house_rules), installed_rulesets())
    except RecursionError:
        raise Refused("The house rules' tables or lists are nested too deeply.") from None
    return with_house_rules(shipped, checked.overlay)


def _parse(text: str) -> dict[str, object]:
    try:
        # Neither a byte-order mark nor the no-break spaces of a web page can be seen.
        return tomllib.loads(text.removeprefix("\ufeff").replace("\xa0", " "))
    except ValueError as error:
        raise Refused(f"The house rules are not TOML text: {error}.") from None
