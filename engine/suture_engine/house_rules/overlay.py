"""House rules, from the text that someone typed to a checked overlay, and from that to a rule set."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve, frozen

from suture_engine.model.names import capital, normalise, quote, unknown
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.tables import Key, Mistake, TableMistakes, dotted, read_tables, table_text, written

from .changes import Change, changes, difference, leaves
from .presets import held_as_printed

COPY_HEADING = """\
# House rules for {title}. Change what you like: whatever you delete keeps Suture's own value.
# To see what this file changes, or what is wrong with it, run: suture rules check FILE
[{id}]

"""


AMENDED = " (house rules)"
WHOLE = "The text"
MOST_CHARACTERS = 250_000

# Advice for a syntax error, by how the parser's complaint begins. Its own words mean little to a GM.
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


@frozen
class HouseRules:
    """House rules that have been checked, and how they differ from the shipped tables."""

    overlay: str = ""
    """Only what differs from the shipped tables or a preset, as JSON; empty if nothing does."""
    changes: tuple[Change, ...] = ()


def read_house_text(text: str, rulesets: Mapping[str, AnyRuleSet]) -> HouseRules:
    """Check the text of a house-rule file. Raises `TableMistakes`."""
    try:
        return check_house_rules(parse_toml(text), rulesets)
    except RecursionError:
        raise TableMistakes([(WHOLE, "Its tables or lists are nested too deeply.")]) from None


def check_house_rules(data: Mapping[str, Any], rulesets: Mapping[str, AnyRuleSet]) -> HouseRules:
    """Check a parsed file, which has a table for each rule set. Raises `TableMistakes`."""
    mistakes: list[Mistake] = []
    overlay: dict[str, object] = {}
    changed: list[Change] = []
    joined = _joined(data, mistakes)
    for word in sorted(joined, key=normalise):
        shipped = rulesets.get(normalise(word))
        if not shipped:
            advice = "Every heading starts with a rule set's id, like [ID.house]."
            mistakes.append((dotted((word,)), f"{unknown('rule set', word, rulesets)} {advice}"))
            continue
        try:
            rules = _overlaid(shipped, joined[word])
        except TableMistakes as error:
            mistakes += error.mistakes
            continue
        found = list(rules.check_tables(rules.tables)) or _vocabulary_mistakes(rules)
        mistakes += ((f"{rules.id}.{key}".rstrip("."), _sentence(cause)) for key, cause in found)
        kept, held = held_as_printed(joined[word], difference(rules.tables, shipped.tables), shipped)
        if kept:
            overlay[rules.id] = kept
            changed += (*changes(rules.tables, shipped.tables, (rules.id,)), *held)
    if mistakes:
        raise TableMistakes(dict.fromkeys(mistakes))
    return HouseRules(json.dumps(overlay, separators=(",", ":")) if overlay else "", tuple(changed))


def with_house_rules(rules: AnyRuleSet, house_rules: str) -> AnyRuleSet:
    """The rule set with an overlay laid over its tables. An empty overlay changes nothing."""
    return _amended(rules, json.loads(house_rules or "{}").get(rules.id))


def with_own_rules(rules: AnyRuleSet, text: str) -> AnyRuleSet:
    """The rule set with the checked text of a campaign's own house rules laid over its tables.

    It is kept as text because every value in it counts, even one that is the same as the value beneath.
    """
    by_ruleset = {normalise(word): own for word, own in _joined(parse_toml(text), []).items()}
    return _amended(rules, by_ruleset.get(rules.id))


def editable_copy(rules: AnyRuleSet) -> str:
    """The shipped tables, comments and all, as a house-rule file that changes nothing yet."""
    heading = COPY_HEADING.format(title=rules.title, id=rules.id)
    return heading + re.sub(r"(?m)^\[", f"[{rules.id}.", table_text(rules.package))


def _amended(rules: AnyRuleSet, own: object) -> AnyRuleSet:
    # Wherever the rule set is named, it must not pass for the rulebook's.
    title = rules.title.removesuffix(AMENDED) + AMENDED
    return evolve(_overlaid(rules, own), title=title) if own else rules


def _overlaid(rules: AnyRuleSet, own: object) -> AnyRuleSet:
    return evolve(rules, tables=read_tables(own, type(rules.tables), rules.tables, (rules.id,)))


def _joined(data: Mapping[str, Any], mistakes: list[Mistake]) -> dict[str, Any]:
    joined: dict[str, Any] = {}
    _join_spellings(joined, data, (), mistakes)
    return joined


def _join_spellings(
    into: dict[str, Any], table: Mapping[str, Any], key: Key, mistakes: list[Mistake]
) -> None:
    """Copy `table` into `into`, joining keys that differ only in spelling, like Old_School and old-school."""
    spellings = {normalise(word): word for word in into}
    for word, value in table.items():
        first = spellings.setdefault(normalise(word), word)
        if isinstance(value, Mapping) and isinstance(into.setdefault(first, {}), dict):
            _join_spellings(into[first], value, (*key, first), mistakes)
        elif first in into:
            mistakes.append((dotted((*key, word)), "Given twice. Keep one."))
        else:
            into[first] = value


def _vocabulary_mistakes(rules: AnyRuleSet) -> Iterator[Mistake]:
    """The damage types and choices that no command could name, such as one with a capital letter."""
    vocabulary = rules.vocabulary
    type_words = Counter(word for kind in vocabulary.damage_types for word in {kind.id, *kind.aliases})
    fields = [*vocabulary.hit_fields, *vocabulary.heal_fields, *vocabulary.expose_fields]
    fields += vocabulary.rest_fields
    for group in (*vocabulary.treatment_fields.values(), *vocabulary.action_fields.values()):
        fields += group
    for word in dict.fromkeys((*type_words, *(choice for field in fields for choice in field.choices))):
        if not word:
            yield from _at(word, rules, "A name cannot be empty.")
        elif word != normalise(word):
            yield from _at(word, rules, f"Write it as commands do: {written(normalise(word))}.")
        elif type_words[word] > 1:
            yield from _at(word, rules, f"{written(word)} would name two damage types. Keep it for one.")


def _at(word: str, rules: AnyRuleSet, cause: str) -> list[Mistake]:
    listed = (key for key, value in leaves(rules.tables) if value == word and isinstance(key[-1], int))
    return [(dotted(key), cause) for key in listed] or [("", cause)]


def _sentence(cause: str) -> str:
    return capital(cause) + ("" if cause.endswith((".", "?")) else ".")


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise TableMistakes([(WHOLE, f"House rules may have at most {MOST_CHARACTERS:,} characters.")])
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
