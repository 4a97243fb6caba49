"""Presets: house rules that ship with a rule set, and lie between its tables and a GM's own house rules.

A rule set lists its `Preset`s, and keeps the values of each in presets/ID.toml, with the keys of tables.toml.
The tables alone are the preset `as-printed`.
"""

import re
import tomllib
from importlib.resources import files
from typing import Any

from attrs import evolve

from suture_engine.model.names import pick
from suture_engine.model.records import AS_PRINTED
from suture_engine.rules.contract import AnyRuleSet, Preset
from suture_engine.rules.tables import read_tables

from .changes import Change, changes, difference, leaves

PRINTED = Preset(AS_PRINTED, "As printed", "The rulebook's own numbers.")

MOST_REPEATED = 20
"""House rules that repeat more printed values than this, which no preset changes, began as a copy."""

COPY_HEADING = """\
# The preset {id} as house rules, ready to edit. They apply under whichever preset is chosen.
# To see every other value, run: suture rules show {ruleset}

"""


def presets_of(rules: AnyRuleSet) -> dict[str, Preset]:
    """By id, with `as-printed` first."""
    return {each.id: each for each in (PRINTED, *rules.presets)}


def preset_for(shipped: AnyRuleSet, system: str) -> str:
    """The preset on which a new campaign in that game system starts."""
    return next((each.id for each in shipped.presets if system in each.default_in), AS_PRINTED)


def pick_preset(shipped: AnyRuleSet, name: str) -> Preset:
    # The refusal names the rule set, since the preset may well be another's.
    return pick(f"{shipped.id} preset", name, presets_of(shipped))


def with_preset(shipped: AnyRuleSet, name: str) -> AnyRuleSet:
    preset = pick_preset(shipped, name)
    if preset is PRINTED:
        return shipped
    tables = read_tables(tomllib.loads(_text(shipped, preset.id)), type(shipped.tables), shipped.tables)
    # Wherever the rule set is named, it must not pass for the rulebook's.
    return evolve(shipped, tables=tables, preset=preset, title=f"{shipped.title}, {preset.label}")


def held_as_printed(given: Any, differing: Any, shipped: AnyRuleSet) -> tuple[Any, list[Change]]:
    """What to keep of a GM's values, of which `differing` are not the printed ones, and what that adds.

    A printed value is kept too where a preset changes it, since the GM wrote it to have it back. In a copy of
    the tables it was merely left alone, and must not switch the preset off.
    """
    shape, kept, held = type(shipped.tables), differing, dict[str, None]()
    for preset in shipped.presets:
        under = with_preset(shipped, preset.id).tables
        wanted, so_far = read_tables(given, shape, under), read_tables(kept, shape, under)
        kept = _merged(kept, difference(wanted, so_far))
        held |= dict.fromkeys(change.key for change in changes(wanted, so_far, (shipped.id,)))
    if len(list(leaves(given))) - len(list(leaves(kept))) > MOST_REPEATED:
        return differing, []
    return kept, [Change(key, " back to its printed value under a preset", adds=False) for key in held]


def _merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _merged(old.get(key), value) for key, value in new.items()}


def editable_preset(shipped: AnyRuleSet, preset: Preset) -> str:
    """Its file, comments and all, as a house-rule file."""
    heading = COPY_HEADING.format(id=preset.id, ruleset=shipped.id)
    return heading + re.sub(r"(?m)^\[", f"[{shipped.id}.", _text(shipped, preset.id))


def _text(shipped: AnyRuleSet, preset: str) -> str:
    return files(shipped.package).joinpath(f"presets/{preset}.toml").read_text(encoding="utf-8")
