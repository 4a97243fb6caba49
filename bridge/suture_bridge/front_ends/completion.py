"""What may come next in a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import frozen

from suture_engine.core.errors import SutureError
from suture_engine.core.names import fold, normalise
from suture_engine.odds.question import Unit

from ..language.text import Plain
from ..language.words import split_words
from .cells import as_word, read_cell

# A word as it is being typed, so its last quote may still be open.
WORD = re.compile(r"""(?:[^\s'"\\]|\\.?|'[^']*'?|"(?:\\.?|[^"\\])*"?)+""")
PATIENT_FIRST = ("set", "near", "hit", "heal", "treat", "expose", "do", "combat", "show", "odds")


@frozen
class Match:
    text: str
    kind: str
    name: str = ""
    """What a person would start typing, where that is not the text."""


@frozen
class Completions:
    start: int
    """Where in the code the text that a match replaces begins. It ends at the cursor."""
    matches: list[Match]


def complete(
    code: str,
    cursor: int,
    commands: Iterable[str],
    ask_words: Callable[[], Plain | None],
    ask_campaigns: Callable[[], list[str]],
) -> Completions:
    line_start = code.rfind("\n", 0, cursor) + 1
    found = list(WORD.finditer(code, line_start, cursor))
    if any(word[0].startswith("#") for word in found):
        return Completions(cursor, [])
    typing = found.pop()[0] if found and found[-1].end() == cursor else ""
    before = [_bare(word[0]) for word in found]
    command, arguments = normalise(before[0]) if before else None, before[1:]
    offers = _named("command", commands) if command in (None, "help") and not arguments else []
    if command == "campaign":
        offers = (
            [] if arguments else [*_named("campaign", map(as_word, ask_campaigns())), Match("new", "option")]
        )
    elif command and (words := ask_words()):
        grammar = _Grammar(words, _added_names(code[:line_start]))
        offers += grammar.offers(command, arguments, normalise(_bare(typing)))
    stem = fold(_bare(typing)) + ("-" if typing.endswith(" ") else "")
    matches = {each.text: each for each in offers if _starts_with(each, stem)}
    return Completions(cursor - len(typing), list(matches.values()))


def word_at(code: str, cursor: int) -> list[str]:
    """The word under the cursor and the line's command, as far as there are any."""
    line_start, line_end = code.rfind("\n", 0, cursor) + 1, (code + "\n").find("\n", cursor)
    found = list(WORD.finditer(code, line_start, line_end))
    under = [_bare(word[0]) for word in found if word.start() <= cursor <= word.end()]
    parts = [part for word in under for part in reversed(word.split("=", 1)) if part]
    return list(dict.fromkeys([*parts, *(_bare(word[0]) for word in found[:1])]))


class _Grammar:
    """The arguments of each command, in a campaign's own words."""

    def __init__(self, words: Plain, added: Iterable[str]) -> None:
        self._words, self._vocabulary = words, words["vocabulary"]
        self._patients = [*_patient_words(words["patients"]), *_named("patient", map(as_word, added))]

    def offers(self, command: str, arguments: Sequence[str], typing: str) -> list[Match]:
        given = [normalise(word) for word in arguments]
        placed = [word for word in given if "=" not in word]
        if command in PATIENT_FIRST and not given:
            return self._patients
        if (subjects := self._subjects(command, placed)) is not None:
            return subjects
        options = self._options(command, placed)
        name, equals, _ = typing.partition("=")
        if equals:
            return [
                Match(f"{name}={each.text}", each.kind, f"{name}={each.name}")
                for each in options.get(f"{name}=", ())
            ]
        used = {"".join(word.partition("=")[:2]) for word in given}
        unnamed = [each for each in self._loose_words(command, placed) if fold(_bare(each.text)) not in used]
        return [*unnamed, *_named("option", (option for option in options if option not in used))]

    def _subjects(self, command: str, placed: Sequence[str]) -> list[Match] | None:
        """What must stand in this place, or None once the options have begun."""
        match command, len(placed):
            case "help", 0:
                return [Match(name, kind) for kind, names in self._words["topics"].items() for name in names]
            case "rules", 0:
                return _named("rule set", self._words["rulesets"])
            case "kind", 0:
                return _named("kind", map(as_word, self._words["kinds"]))
            case "owed", 0:
                return _named("option", ("play", "drop"))
            case "treat", 1:
                return _named("treatment", self._words["treatments"])
            case "do", 1:
                return _named("action", self._words["actions"])
            case "expose", 1:
                return _named("affliction", (each["id"] for each in self._vocabulary["afflictions"]))
            case ("add" | "wait" | "rest", 0) | ("hit" | "heal", 1):
                return []
        return None

    def _loose_words(self, command: str, placed: Sequence[str]) -> list[Match]:
        types = self._vocabulary["damage_types"]
        if command == "hit" and not any({each["id"], *each["aliases"]} & {*placed[2:]} for each in types):
            return _named("damage type", (each["id"] for each in types))
        return self._patients if command in ("combat", "near", "rest") else []

    def _options(self, command: str, placed: Sequence[str]) -> Mapping[str, list[Match]]:
        """Each flag, and each `name=` with its values."""
        vocabulary, patients = self._vocabulary, self._patients
        subject = placed[1] if len(placed) > 1 else ""
        stats: dict[str, list[Match]] = {
            stat["id"] + ("" if stat["is_flag"] else "="): [] for stat in vocabulary["stats"]
        }
        hp: dict[str, list[Match]] = {"hp=": []} if self._words["has_hp"] else {}
        match command:
            case "add":
                return hp | stats | {"kind=": _named("kind", map(as_word, self._words["kinds"]))}
            case "set":
                return hp | stats
            case "kind":
                return stats
            case "hit" | "heal" | "expose":
                return _fields(vocabulary[f"{command}_fields"])
            case "treat":
                help_ = {"assist=": patients, "assist-total=": []} if vocabulary["has_assistants"] else {}
                own = _fields(vocabulary["treatment_fields"].get(subject, ()))
                return {"by=": patients, "wound=": [], "total=": []} | help_ | own
            case "do":
                return {"wound=": []} | _fields(vocabulary["action_fields"].get(subject, ()))
            case "rest":
                nurse = {"nurse=": patients} if vocabulary["nursing"] else {}
                return nurse | _fields(vocabulary["rest_fields"]) | {"force": []}
            case "odds":
                treatments = _named("treatment", self._words["treatments"])
                periods: dict[str, list[Match]] = {f"{unit}s=": [] for unit in Unit}
                return periods | {"treat=": treatments, "by=": patients, "rest": []}
            case "wait" | "owed":
                return {"force": []}
            case "host":
                return {"dying": [], "rest": []}
        return {}


def _starts_with(match: Match, stem: str) -> bool:
    return any(fold(spelling).startswith(stem) for spelling in (_bare(match.text), match.name))


def _fields(fields: Iterable[Plain]) -> dict[str, list[Match]]:
    return {
        field["id"] + ("" if field["kind"] == "flag" else "="): _named(field["label"], field["choices"])
        for field in fields
        if field["offered"]
    }


def _named(kind: str, texts: Iterable[str]) -> list[Match]:
    return [Match(text, kind) for text in texts]


def _patient_words(patients: Mapping[str, str]) -> Iterator[Match]:
    """By name, or by id where the name would not reach them, as when tokens share it."""
    shared = Counter(map(fold, patients.values()))
    for patient, name in patients.items():
        if shared[fold(name)] == 1 and fold(_bare(as_word(name))) == fold(name):
            yield Match(as_word(name), "patient")
        else:
            yield Match(as_word(patient), f"patient {name}", name)


def _added_names(code: str) -> list[str]:
    """Those whom the cell's earlier lines are about to add."""
    with suppress(SutureError):
        return [line.arguments[0] for line in read_cell(code).lines_of("add") if line.arguments]
    return []


def _bare(word: str) -> str:
    """Without its quotes, closed or not."""
    for closing in ("", '"', "'"):
        with suppress(SutureError):
            return " ".join(split_words(word + closing))
    return word
