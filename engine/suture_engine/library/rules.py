"""From a rule set's id and the text of some house rules to the rules that are played."""

from functools import lru_cache

from suture_engine.house_rules.overlay import read_house_text, with_house_rules
from suture_engine.model.errors import Refused
from suture_engine.model.names import pick
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rulesets import installed_rulesets


def rule_sets() -> dict[str, str]:
    """The id and the title of each rule set."""
    return {rules.id: rules.title for rules in installed_rulesets().values()}


@lru_cache(maxsize=256)
def read_rules(ruleset: str, house_rules: str) -> AnyRuleSet:
    """Cached, because checking house rules takes longer than a fight."""
    shipped = pick("rule set", ruleset, installed_rulesets())
    if not isinstance(house_rules, str):
        raise Refused("House rules are TOML text. For a file, pass what its read_text() returns.")
    return with_house_rules(shipped, read_house_text(house_rules, installed_rulesets()).overlay)
