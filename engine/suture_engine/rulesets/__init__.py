"""The rule sets. Each folder here is one, found by the `RULES` that it exports."""

import pkgutil
from functools import cache
from importlib import import_module

from suture_engine.rules.contract import AnyRuleSet

DEFAULT_RULESET = "bleed-stun"


@cache
def installed_rulesets() -> dict[str, AnyRuleSet]:
    found = (import_module(f"{__name__}.{module.name}").RULES for module in pkgutil.iter_modules(__path__))
    return {rules.id: rules for rules in found}
