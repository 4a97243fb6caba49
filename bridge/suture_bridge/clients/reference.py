"""Help, inspection and completion. Commands are known without the daemon; the rest is the live campaign's.

A half-typed line has no valid reading, so completion does not use the daemon's parser. It joins the words
that spell a known name, counts what has been given, and offers what the command takes next: a patient, then
a subject such as a treatment, and then options. The words themselves are the live campaign's `WordList`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from attrs import frozen

from suture_engine.model.errors import SutureError
from suture_engine.model.names import as_word, fold, normalise
from suture_engine.model.vocabulary import FieldKind, Stat
from suture_engine.odds.question import BEST, Unit
from suture_kernel.language.interpreter import COMMANDS
from suture_kernel.language.manual import COMMAND_PAGES, PAGES, Article, list_commands
from suture_kernel.language.syntax import MOST_WORDS
from suture_kernel.language.terms import runs
from suture_kernel.language.words import LONGEST_LINE, Word, read_words, scan
from suture_kernel.protocol.lookups import Articles, WordList
from suture_kernel.storage.record_store import ID_MARK

from ..data_folder import PRACTICE
from .campaigns import CampaignChoice, obvious_campaign
from .cells import read_cell
from .link import Link, Refusal, Reply
from .outputs import Note, as_record

TYPING_PATIENCE_SECONDS = 2.0

CAMPAIGN_PAGE = Article("campaign [[new] NAME]", "Lists the campaigns, plays in one, or makes a new one.")
OWN_PAGES = PAGES | {"campaign": CAMPAIGN_PAGE, "": list_commands(CAMPAIGN_PAGE)}
"""By topic: all that can be told without the daemon."""


PATIENT_FIRST = ("set", "near", "hit", "heal", "treat", "expose", "do", "nurse", "combat", "show", "odds")
PLAIN_WORD = re.compile(r"[A-Za-z0-9.:=-]+")
"""One that is read just as it is written, so that thousands of names need not be parsed."""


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


@frozen
class Reference:
    _link: Link
    _campaign: CampaignChoice

    def complete(self, code: str, cursor: int) -> Completions:
        return complete(code, cursor, [*COMMAND_PAGES, "campaign"], self._words, self._campaign_names)

    def inspect(self, code: str, cursor: int) -> Articles | None:
        """The word at the cursor, or else its line's command."""
        found = (self.help(word) for word in word_at(code, cursor) if word)
        return next((each for each in found if isinstance(each, Articles)), None)

    def help(self, topic: str) -> Articles | Note:
        """Never raises: it may follow commands that have been applied."""
        try:
            found = as_record(self._ask("help_request", topic=topic), Articles)
        except SutureError as error:
            if page := OWN_PAGES.get(normalise(topic)):
                return Articles([page])
            is_unknown = isinstance(error, Refusal) and error.ename == "UnknownName"
            return Note(f"{error} `help` lists them." if is_unknown else str(error), warning=True)
        # The daemon's contents begin with the commands, and lack the one that is the client's own.
        return found if topic else Articles([OWN_PAGES[""], *found.articles[1:]])

    def _ask(self, msg_type: str, **content: object) -> Reply:
        """Of the campaign that a command would go to, without choosing that one."""
        name = self._campaign.name or obvious_campaign(self._link.campaigns(TYPING_PATIENCE_SECONDS))
        with self._link.open(name, create=name == PRACTICE, patience=TYPING_PATIENCE_SECONDS) as channel:
            return channel.ask(msg_type, **content)

    def _words(self) -> WordList | None:
        with suppress(SutureError):
            return as_record(self._ask("words_request"), WordList)
        return None

    def _campaign_names(self) -> list[str]:
        with suppress(SutureError):
            return self._link.campaigns(TYPING_PATIENCE_SECONDS)
        return []


def complete(
    code: str,
    cursor: int,
    commands: Iterable[str],
    ask_words: Callable[[], WordList | None],
    ask_campaigns: Callable[[], list[str]],
) -> Completions:
    line_start = code.rfind("\n", 0, cursor) + 1
    line = code[line_start:cursor]
    found = list(scan(line)) if len(line) <= LONGEST_LINE else []
    end = found[-1].end if found else 0
    if line[end:].strip():
        # In a comment, or in a line that is too long to run.
        return Completions(cursor, [])
    typing = found.pop() if found and end == len(line) else Word("", "", len(line))
    command, arguments = normalise(found[0].text) if found else None, found[1:]
    offers = _named("command", commands) if command in (None, "help") and not arguments else []
    if command == "campaign":
        if not arguments:
            offers = [*_named("campaign", map(as_word, ask_campaigns())), Match("new", "option")]
    elif command and (words := ask_words()):
        grammar = _Grammar(words, _added_names(code[:line_start], words.vocabulary.stats))
        # A name with spaces may have begun some words back.
        for place in range(max(0, len(arguments) - MOST_WORDS), len(arguments)):
            begun = line[arguments[place].start :]
            if grammar.is_unfinished_name(begun):
                names = grammar.offers(command, arguments[:place], normalise(begun))
                if matches := _starting_with(begun, names):
                    return Completions(cursor - len(begun), matches)
        offers += grammar.offers(command, arguments, normalise(typing.text))
    return Completions(cursor - len(typing.typed), _starting_with(typing.text, offers))


def word_at(code: str, cursor: int) -> list[str]:
    """The word under the cursor and the line's command, as far as there are any."""
    line_start, line_end = code.rfind("\n", 0, cursor) + 1, (code + "\n").find("\n", cursor)
    found = list(scan(code[line_start:line_end]))
    under = [word.text for word in found if word.start <= cursor - line_start <= word.end]
    parts = [part for word in under for part in reversed(word.split("=", 1)) if part]
    return list(dict.fromkeys([*parts, *(word.text for word in found[:1])]))


class _Grammar:
    """The arguments of each command, in a campaign's own words."""

    def __init__(self, words: WordList, added: Sequence[str]) -> None:
        self._words, self._vocabulary, self._added = words, words.vocabulary, added
        self._names = {fold(name) for name in (*words.patients.values(), *added)}
        self._most_words = max((name.count("-") + 1 for name in self._names), default=1)

    @cached_property
    def _patients(self) -> list[Match]:
        return [*_patient_words(self._words.patients), *_named("patient", map(as_word, self._added))]

    def is_unfinished_name(self, text: str) -> bool:
        """Whether `text`, or its value if it is an option, begins a name. A whole one and a space do not."""
        name = text.rpartition("=")[2]
        if name[-1:].isspace() and fold(name) in self._names:
            return False
        stem = _stem(name)
        return any(each.startswith(stem) for each in self._names)

    def offers(self, command: str, arguments: Sequence[Word], typing: str) -> list[Match]:
        given = list(self._joined(arguments))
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

    def _joined(self, words: Sequence[Word]) -> Iterator[str]:
        """With each name as one word. Of two names that fit, the longer is taken."""
        place = 0
        while place < len(words):
            texts = dict(runs(words[place : place + self._most_words]))
            lengths = [n for n, text in texts.items() if fold(text.rpartition("=")[2]) in self._names]
            length = max(lengths, default=1)
            yield fold(texts[length])
            place += length

    def _subjects(self, command: str, placed: Sequence[str]) -> list[Match] | None:
        """What must stand in this place, or None once the options have begun."""
        match command, len(placed):
            case "help", 0:
                return [Match(name, kind) for kind, names in self._words.topics.items() for name in names]
            case "rules", 0:
                return _named("rule set", self._words.rulesets)
            case "kind", 0:
                return _named("kind", map(as_word, self._words.kinds))
            case "owed", 0:
                return _named("option", ("play", "drop"))
            case "treat", 1:
                return _named("treatment", self._words.treatments)
            case "do", 1:
                return _named("action", self._words.actions)
            case "expose", 1:
                return _named("affliction", (each.id for each in self._vocabulary.afflictions))
            case ("add" | "wait" | "rest" | "travel", 0) | ("hit" | "heal", 1):
                return []
        return None

    def _loose_words(self, command: str, placed: Sequence[str]) -> list[Match]:
        types = self._vocabulary.damage_types
        if command == "hit" and not any({each.id, *each.aliases} & {*placed[2:]} for each in types):
            return _named("damage type", (each.id for each in types))
        return self._patients if command in ("combat", "near", "patch-up", "rest") else []

    def _options(self, command: str, placed: Sequence[str]) -> dict[str, list[Match]]:
        """Each flag, and each `name=` with its values."""
        if command not in COMMANDS:
            return {}
        syntax, subject = COMMANDS[command].syntax, placed[1] if len(placed) > 1 else ""
        options = self._valued_options(command)
        for field in syntax.fields(self._vocabulary, subject) if syntax.fields else ():
            if field.offered:
                name = field.id if field.kind is FieldKind.FLAG else f"{field.id}="
                options[name] = _named(field.label, field.choices)
        return options | {flag: [] for flag in syntax.flags}

    def _valued_options(self, command: str) -> dict[str, list[Match]]:
        """Those that a command's `Syntax` does not list as fields or flags."""
        words, vocabulary = self._words, self._vocabulary
        match command:
            case "add" | "set" | "kind":
                hp = ["hp="] if words.has_hp and command != "kind" else []
                stats = (stat.id + ("" if stat.is_flag else "=") for stat in vocabulary.stats)
                kinds = {"kind=": _named("kind", map(as_word, words.kinds))} if command == "add" else {}
                return {name: [] for name in (*hp, *stats)} | kinds
            case "treat":
                assisted = (
                    {"assist=": self._patients, "assist-total=": []} if vocabulary.has_assistants else {}
                )
                return {"by=": self._patients, "wound=": [], "total=": []} | assisted
            case "do":
                return {"wound=": []}
            case "rest" if vocabulary.nursing:
                return {"nurse=": self._patients}
            case "nurse":
                return {"by=": self._patients}
            case "odds":
                treatments = _named("treatment", (*words.treatments, BEST))
                return {f"{unit}s=": [] for unit in Unit} | {"treat=": treatments, "by=": self._patients}
        return {}


def _stem(typed: str) -> str:
    """What a folded word must begin with. A space that has been typed counts."""
    return fold(typed) + ("-" if typed[-1:].isspace() else "")


def _starting_with(typed: str, offers: Iterable[Match]) -> list[Match]:
    stem = _stem(typed)
    fitting = {}
    for each in offers:
        if fold(_bare(each.text)).startswith(stem) or (each.name and fold(each.name).startswith(stem)):
            fitting[each.text] = each
    return list(fitting.values())


def _named(kind: str, texts: Iterable[str]) -> list[Match]:
    return [Match(text, kind) for text in texts]


def _patient_words(patients: Mapping[str, str]) -> Iterator[Match]:
    """By name, or by id where the name would not reach them, as when tokens share it."""
    folded = {patient: fold(name) for patient, name in patients.items()}
    shared = Counter(folded.values())
    for patient, name in patients.items():
        word = as_word(name)
        read_back = _bare(word)
        if shared[folded[patient]] == 1 and (read_back == name or fold(read_back) == folded[patient]):
            yield Match(word, "patient")
        else:
            by_id = ID_MARK + patient if fold(patient) in shared else patient
            yield Match(as_word(by_id), f"patient {name}", name)


def _added_names(code: str, stats: Iterable[Stat]) -> list[str]:
    """Those whom the cell's earlier lines are about to add."""
    flags, names = {stat.id for stat in stats if stat.is_flag}, []
    with suppress(SutureError):
        for line in read_cell(code).lines_of("add"):
            more = takewhile(lambda word: "=" not in word and fold(word) not in flags, line.arguments[1:])
            names.append(" ".join([*line.arguments[:1], *more]))
    return list(filter(None, names))


def _bare(word: str) -> str:
    """As the daemon would read it."""
    if PLAIN_WORD.fullmatch(word):
        return word
    with suppress(SutureError):
        return " ".join(each.text for each in read_words(word))
    return word
