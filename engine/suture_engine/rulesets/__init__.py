"""The rule sets. Each folder here is one, found by the `RULES` that it exports.

rules/contract.py says what a rule set provides. The same job has the same file name in each:

    __init__.py    how these rules work, and `RULES`, which names the function for each job
    state.py       what is remembered of a patient
    tables.py      the shape of tables.toml, the vocabulary that follows from it, and checks on house rules
    health.py      what damage and healing do, and what follows: dropping, dying, death, typed corrections
    time.py        turns, time passing outside combat, and what days and rest mend
    treatments.py  what a healer can do, and which of that a nurse does unasked during a rest
    triage.py      what a healer does first when left to choose, and who is best at it
    actions.py     the chart's buttons, the GM's edits among them
    chart.py       statuses, findings, and the facts for `show`
    joining.py     adding one chart to another
    looks.py       how its own events are shown in chat
    gauges.py      the numbers that can be written to a sheet

A large rule set splits hits.py off health.py, and recovery.py off time.py. Any other file holds a topic of
that rule set's own.
"""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from suture_engine.rules.contract import AnyRuleSet

DEFAULT_RULESET = "bleed-stun"


class _Installed(Mapping[str, AnyRuleSet]):
    """Each is imported when it is first looked up, since a command that plays one should not wait for all."""

    def __init__(self) -> None:
        self._folders = {each.name.replace("_", "-"): each.name for each in pkgutil.iter_modules(__path__)}
        self._loaded: dict[str, AnyRuleSet] = {}

    def __getitem__(self, ruleset: str) -> AnyRuleSet:
        if ruleset not in self._loaded:
            self._loaded[ruleset] = import_module(f"{__name__}.{self._folders[ruleset]}").RULES
        return self._loaded[ruleset]

    def __iter__(self) -> Iterator[str]:
        return iter(self._folders)

    def __len__(self) -> int:
        return len(self._folders)


@cache
def installed_rulesets() -> Mapping[str, AnyRuleSet]:
    """By id. A rule set's id is the name of its folder, with hyphens."""
    return _Installed()
