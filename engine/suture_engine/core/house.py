"""House rules: a GM's own values laid over the rule sets' tables."""

from .ruleset import AnyRuleSet


def with_house_rules(rules: AnyRuleSet, house_rules: str) -> AnyRuleSet:
    """`house_rules` is a checked overlay as JSON, or empty."""
    return rules
