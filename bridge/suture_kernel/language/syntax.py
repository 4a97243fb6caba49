"""Finding the one reading of a line that is a valid command.

A name, a duration or a treatment may take several words with no quotes, so a line has many ways to divide:
`hit Goblin 1 5` begins with `Goblin` or with `Goblin 1`. The words used here:

- A *term* is a kind of argument, such as a patient. Given the words that are left, it yields a `Meaning` for
  each run of them that it can stand for, or a `Miss` that says why it cannot.
- A command's `Syntax` has *places*, the terms that must come first and in order. Options and any *extra*
  terms follow, in any order.
- A *reading* is a chain of meanings, from the start of the line to some word.
- A reading's *stage* is all that decides what may follow it, such as how many places it has filled.

We go through the words from left to right, and extend every reading that has reached a word by each meaning
that may begin there. With patients called Goblin and Goblin 1:

    hit  [Goblin]  [1]  5      a miss at the last word, since 5 is no damage type
    hit  [Goblin 1]  [5]       uses up the line

- If one reading uses up the line, that is the command.
- If two do, the line is refused with both. Nothing is preferred for being longer, or first.
- If none does, the error is that of the miss that got furthest.

Valid means that every word is understood. Whether the rules allow the command is asked afterwards, so the
state of a patient never decides who is meant.

Readings that reach one word at the same stage have the same future. Two are enough to show that a line is
ambiguous, so only two are kept, and the work grows in line with the number of words.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from attrs import Factory, frozen

from suture_engine.model.errors import Refused
from suture_engine.model.names import fold, quote
from suture_engine.model.vocabulary import LONGEST_TEXT, Field, FieldKind, Vocabulary

from .terms import Meaning, Meanings, Miss, Scope, Term, any_word, keywords, patient
from .words import Word

OPTIONS = " [OPTION…]"
"""In a command's usage, where the rule set's own options go."""
MOST_WORDS = LONGEST_TEXT // 2
"""In one term: a name of single letters."""


@frozen
class Syntax:
    """What one command takes."""

    usage: str
    places: Mapping[str, Term] = Factory(dict)
    """What must follow the command, in order, each under the words for it in an error."""
    extra: Term | None = None
    """What may then stand among the options. It outranks a flag that is spelt the same."""
    extra_repeats: bool = False
    flags: tuple[str, ...] = ()
    fields: Callable[[Vocabulary, str], Sequence[Field]] | None = None
    """The rule set's options, given what stands in the last place. With None, only `flags` are options."""
    values: Mapping[str, Term] = Factory(dict)
    """For options whose value may take several words. One that ends in `:` has a patient before its `=`."""


@frozen
class Line(Scope):
    """A line that has been read: the value of each place, of each extra term, and of each option."""

    placed: list[str]
    extra: list[str]
    options: dict[str, str]
    """A flag reads `yes`."""

    @property
    def patient(self) -> str:
        """The id of whoever is named in the first place."""
        return self.find(self.placed[0])

    def take_flag(self, name: str) -> bool:
        return name in self.options and bool(Field.flag(name, name).read(self.options.pop(name)))

    def take_patient(self, name: str) -> str | None:
        return self.find(self.options.pop(name)) if name in self.options else None

    def take_health(self) -> tuple[str | None, str | None]:
        """The two numbers of `hp=9/14`, as far as they are given."""
        if "hp" not in self.options:
            return None, None
        hp, slash, max_hp = self.options.pop("hp").partition("/")
        return hp, max_hp if slash else None


class _Stage(NamedTuple):
    placed: int = 0
    """How many places are filled."""
    subject: str = ""
    """What stands in the last place, where options may depend on it."""
    has_extra: bool = False


class _Reading(NamedTuple):
    """A linked list, so that readings share their beginnings."""

    earlier: "_Reading | None"
    last: Meaning

    def meanings(self) -> list[Meaning]:
        found, reading = [self.last], self.earlier
        while reading:
            found.append(reading.last)
            reading = reading.earlier
        return found[::-1]


def read_arguments(syntax: Syntax, scope: Scope) -> Line:
    """Refuses a line that has no reading, or more than one."""
    words = scope.words
    # The readings that have used that many words, by their stage. The first word is the command.
    reached: dict[int, dict[_Stage, list[_Reading]]] = defaultdict(dict)
    reached[1][_Stage()] = [_Reading(None, Meaning(1, "", words[0].text))]
    whole: list[_Reading] = []
    misses: list[tuple[tuple[float, int], Miss]] = []
    for used in range(1, len(words) + 1):
        for stage, readings in reached.pop(used, {}).items():
            if used == len(words) and stage.placed == len(syntax.places):
                whole += readings
                continue
            for found, next_stage in _continuations(syntax, scope, stage, words[used : used + MOST_WORDS]):
                if isinstance(found, Miss):
                    misses.append(((used + found.reach, stage.placed), found))
                else:
                    kept = reached[used + found.length].setdefault(next_stage, [])
                    kept += (_Reading(each, found) for each in readings[: 2 - len(kept)])
    if not whole:
        _, furthest = max(misses, key=itemgetter(0))
        raise furthest.explain()
    if len(whole) > 1:
        one, other = (" ".join(meaning.written for meaning in each.meanings()) for each in whole[:2])
        raise Refused(f"This can be read in more than one way. Write `{one}` or `{other}`.")
    return _gather(scope, whole[0].meanings()[1:], len(syntax.places))


def _continuations(
    syntax: Syntax, scope: Scope, stage: _Stage, words: Sequence[Word]
) -> Iterator[tuple[Meaning | Miss, _Stage]]:
    """What the next words may be, each with the stage that it leads to."""
    if stage.placed < len(syntax.places):
        what, term = list(syntax.places.items())[stage.placed]
        missing = Miss(0, lambda: Refused(f"{what} is missing. Write: {syntax.usage.replace(OPTIONS, '')}"))
        for found in term(scope, words) if words else [missing]:
            subject = found.value if isinstance(found, Meaning) and found.is_keyword else ""
            yield found, _Stage(stage.placed + 1, subject)
        return
    fields = syntax.fields(scope.vocabulary, stage.subject) if syntax.fields else ()
    extras = list(syntax.extra(scope, words)) if syntax.extra and not stage.has_extra else []
    taken = {each.length for each in extras if isinstance(each, Meaning)}
    options = list(_options(syntax, scope, fields, words))
    # An extra term outranks an option of the same words, and its miss is told only if no option was tried.
    yield from ((each, stage) for each in options if isinstance(each, Miss) or each.length not in taken)
    after_extra = stage._replace(has_extra=not syntax.extra_repeats)
    yield from ((each, after_extra) for each in extras if isinstance(each, Meaning) or not options)
    if not options and not extras:
        yield Miss(0, partial(_not_understood, words[0], syntax, fields)), stage


def _options(syntax: Syntax, scope: Scope, fields: Sequence[Field], words: Sequence[Word]) -> Meanings:
    """The words as a flag, or as `name=value`. Nothing if they look like neither."""
    flags = [*syntax.flags, *(field.id for field in fields if field.kind is FieldKind.FLAG)]
    for flag in keywords(flags, words):
        yield Meaning(flag.length, "yes", flag.value, option=flag.value, is_flag=True)
    prefix = fold(words[0].text.partition(":")[0]) + ":"
    if ":" in words[0].text and prefix in syntax.values:
        yield from _option_for_patient(prefix, syntax.values[prefix], scope, words)
    elif "=" in words[0].text:
        name = fold(words[0].text.partition("=")[0])
        choices = next((field.choices for field in fields if field.id == name), ())
        if syntax.fields or name in flags:
            term = syntax.values.get(name, any_word(choices))
            yield from _option(name, name, term, scope, words, words[0].after("="))


def _option(
    name: str, written: str, term: Term, scope: Scope, words: Sequence[Word], value: Word, lead: int = 0
) -> Meanings:
    """One option's value, read as `term`. It begins with `value`, which follows the `=` in `words[lead]`."""
    if not name or not value.text:
        advice = "Write name=value, with no spaces around the =."
        yield Miss(lead, lambda: Refused(f"{quote(words[lead].text)} is incomplete. {advice}"))
        return
    for found in term(scope, [value, *words[lead + 1 :]]):
        if isinstance(found, Miss):
            yield Miss(lead + found.reach, found.explain)
        else:
            yield Meaning(lead + found.length, found.value, f"{written}={found.written}", option=name)


def _option_for_patient(prefix: str, term: Term, scope: Scope, words: Sequence[Word]) -> Meanings:
    """An option with a patient in its name, as in `nurse:Old Tom=Ann`. Either name may hold a `=` too."""
    rest = [words[0].after(":"), *words[1:]]
    found, tried = False, None
    for lead, end, value in ((n, *halves) for n, word in enumerate(rest) for halves in word.divisions("=")):
        name = [*rest[:lead], end]
        for each in patient(scope, name):
            if isinstance(each, Meaning) and each.length == len(name):
                found = True
                yield from _option(
                    prefix + each.value, prefix + each.written, term, scope, words, value, lead
                )
        tried = " ".join(word.text for word in name)
        if not scope.begins_a_name(f"{tried}="):
            break
    if tried is not None and not found:
        yield Miss(0, partial(scope.campaign.store.unknown_patient, tried))


def _not_understood(word: Word, syntax: Syntax, fields: Sequence[Field]) -> Refused:
    spelt = (
        f" [{each.id}]" if each.kind is FieldKind.FLAG else f" [{each.id}=…]"
        for each in fields
        if each.offered
    )
    usage = syntax.usage.replace(OPTIONS, "".join(spelt))
    return Refused(f"{quote(word.text)} is not understood here. Write: {usage}")


def _gather(scope: Scope, meanings: Sequence[Meaning], places: int) -> Line:
    options: dict[str, str] = {}
    for meaning in meanings:
        if meaning.option and not meaning.is_flag:
            if meaning.option in options:
                raise Refused(f"{meaning.option}= is given twice.")
            options[meaning.option] = meaning.value
    flags = {meaning.option: meaning.value for meaning in meanings if meaning.is_flag}
    values = [meaning.value for meaning in meanings if not meaning.option]
    return Line(scope.words, scope.campaign, scope.scene, values[:places], values[places:], flags | options)
