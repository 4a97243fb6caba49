"""The kinds of thing that a command takes. `syntax.py` says how they are put together.

A term is a function. Given the words that are left, it yields a `Meaning` for each run of them, from the
first, that it can stand for. Where it can stand for none, it yields a `Miss`. The line's `Scope` says
whom a name stands for.

A run of several words is read as it was typed, quotation marks and all. So `Tom "Red" Smith` needs no more
of them, and a word in quotes joins its neighbours only in a name that holds the same quotes.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from attrs import frozen

from suture_engine.model.durations import LONGEST_DURATION, may_be_in_duration, parse_duration
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import as_word, fold, in_quotes, keyword, quote, spelling, unknown
from suture_engine.model.vocabulary import Vocabulary, whole_number
from suture_engine.rules.tables import near_miss

from ..history.campaign import Campaign
from .words import CLOSERS, Word


class Scene:
    """The patients in front of whoever typed, each with the names that they go by there."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self._spelt: dict[str, dict[str, None]] = {}
        self._folded: dict[str, dict[str, None]] = {}
        for patient, own in names.items():
            for name in own:
                self._spelt.setdefault(spelling(name), {})[patient] = None
                self._folded.setdefault(fold(name), {})[patient] = None
        self._in_order = sorted(self._folded)

    def named(self, name: str) -> list[str]:
        return list(self._spelt.get(spelling(name)) or self._folded.get(fold(name), {}))

    def begins_a_name(self, text: str) -> bool:
        head = fold(text)
        place = bisect_left(self._in_order, head)
        return any(name.startswith(head) for name in self._in_order[place : place + 1])


@frozen
class Scope:
    """A line, in its campaign. A name on the scene outranks the same one elsewhere."""

    words: Sequence[Word]
    campaign: Campaign
    scene: Scene

    @property
    def vocabulary(self) -> Vocabulary:
        return self.campaign.rules.vocabulary

    def meant_by(self, name: str) -> list[str]:
        return self.scene.named(name) or self.campaign.store.meant_by(name)

    def begins_a_name(self, text: str) -> bool:
        return self.scene.begins_a_name(text) or self.campaign.store.begins_a_name(text)

    def find(self, name: str) -> str:
        """The id of the one patient who is meant."""
        return self.campaign.store.only_one(name, self.meant_by(name))


@frozen
class Meaning:
    """What the next `length` words can stand for."""

    length: int
    value: str
    written: str
    """How to type it so that it has no other meaning."""
    option: str = ""
    """The option that it is the value of, if any."""
    is_flag: bool = False
    is_keyword: bool = False
    """Whether it is one of the rule set's ids, on which the options that follow may depend."""


@frozen
class Miss:
    """Why the next words are not this term. Most misses are never told, so the error is made on demand."""

    reach: float
    """How many of the words made sense."""
    explain: Callable[[], SutureError]


Meanings = Iterable[Meaning | Miss]
Term = Callable[[Scope, Sequence[Word]], Meanings]
Titles = Iterable[str] | Mapping[str, Iterable[str]]
"""Ids, alone or each with its other names."""

SECOND_BEST = -0.5
"""Added to a miss's reach, so that it is told only if no other reading got as far."""


def runs(words: Sequence[Word]) -> Iterator[tuple[int, str]]:
    """The first word, then the first two, and so on."""
    yield 1, words[0].text
    text = words[0].typed
    for length, word in enumerate(words[1:], start=2):
        text += f" {word.typed}"
        yield length, text


def patient(scope: Scope, words: Sequence[Word]) -> Meanings:
    found, tried = False, ""
    for length, tried in runs(words):
        typed = words[0].typed if length == 1 else tried
        # It may be one of a list with commas, or have quotation marks of its own.
        forms = (tried, tried.removesuffix(","), *((typed, typed[1:-1]) if typed != tried else ()))
        if name := next((form for form in forms if form and scope.meant_by(form)), None):
            found = True
            yield Meaning(length, name, in_quotes(name))
        if length == len(words) or not scope.begins_a_name(f"{typed}-"):
            break
    if not found:
        yield Miss(0, partial(scope.campaign.store.unknown_patient, tried))


def new_name(scope: Scope, words: Sequence[Word]) -> Meanings:
    """One word in quotes, or all the words before the first stat."""
    stats = scope.vocabulary.stats
    flags = [stat.id for stat in stats if stat.is_flag]
    if "=" in words[0].text and words[0].typed[0] not in CLOSERS:
        yield Miss(0, lambda: Refused(f"A name is missing before {quote(words[0].text)}."))
        return
    length = 1
    while length < len(words) and not words[0].is_quoted:
        if "=" in words[length].text or any(keywords(flags, words[length:])):
            break
        if slip := _mistyped_stat(words[length:], ["hp", *(stat.id for stat in stats)], flags):
            cause = f"{quote(words[length].text)} is not understood here. Did you mean {slip}?"
            yield Miss(length, partial(Refused, f"{cause} If it is part of the name, put that in quotes."))
            return
        length += 1
    name = dict(runs(words[:length]))[length]
    yield Meaning(length, name, in_quotes(name))


def _mistyped_stat(words: Sequence[Word], stats: Sequence[str], flags: Sequence[str]) -> str | None:
    """The stat that words such as `hp 14` or `minon` were probably meant for, lest they join a new name."""
    text = fold(" ".join(word.typed for word in words[:2]))
    if found := re.match(r"([a-z-]*?):?-?([0-9]+(/[0-9]+)?)(-|$)", text):
        stat = found[1] or ("hp" if found[3] else "")
        if stat in stats:
            return f"{stat}={found[2]}"
    return near_miss(fold(words[0].typed), flags)


def known_kind(scope: Scope, words: Sequence[Word]) -> Meanings:
    kinds = {kind.id: (kind.name,) for kind in scope.campaign.store.kinds()}
    found: Meanings = list(keywords(kinds, words))
    return found or [Miss(0, lambda: unknown("kind", words[0].text, (name for (name,) in kinds.values())))]


def any_kind(scope: Scope, words: Sequence[Word]) -> Meanings:
    """A new kind's name, or that of a known one, which may hold a word such as `minion`."""
    (new,) = new_name(scope, words)
    names = {kind.name: () for kind in scope.campaign.store.kinds()}
    known = [each for each in keywords(names, words) if isinstance(new, Miss) or each.length > new.length]
    yield from (Meaning(each.length, each.value, in_quotes(each.value)) for each in known)
    yield new


def known_attack(scope: Scope, words: Sequence[Word]) -> Meanings:
    names = [attack.name for attack in scope.campaign.store.attacks()]
    found: Meanings = [
        Meaning(each.length, each.value, in_quotes(each.value)) for each in keywords(names, words)
    ]
    return found or [Miss(0, lambda: unknown("attack", words[0].text, names))]


def any_attack(scope: Scope, words: Sequence[Word]) -> Meanings:
    """One word in quotes, or all the words before the first thing that it carries."""
    carried = {each.id: (each.label,) for each in scope.vocabulary.afflictions} | {"nothing": ()}
    for length, name in runs(words):
        rest = words[length:]
        if words[0].is_quoted or not rest or "=" in rest[0].text or any(keywords(carried, rest)):
            yield Meaning(length, name, in_quotes(name))
            return


def duration(scope: Scope, words: Sequence[Word]) -> Meanings:
    found, miss = False, None
    for length, text in runs(words):
        last = words[length - 1].text
        fits = may_be_in_duration(last) and len(text) <= LONGEST_DURATION
        try:
            seconds = parse_duration(text, scope.vocabulary.round_seconds)
        except Refused as error:
            # After a whole duration, only another number is taken for a slip in it.
            if length == 1 or (fits and (not found or last[0].isdigit())):
                miss = Miss(length + SECOND_BEST, partial(Refused, str(error)))
        else:
            found, miss = True, None
            yield Meaning(length, str(seconds), in_quotes(text))
        if not fits:
            break
    if miss:
        yield miss


def amount(what: str) -> Term:
    def read(_: Scope, words: Sequence[Word]) -> Meanings:
        try:
            yield Meaning(1, str(whole_number(what, words[0].text)), words[0].text)
        except Refused as error:
            yield Miss(0, partial(Refused, str(error)))

    return read


def damage_type(scope: Scope, words: Sequence[Word]) -> Meanings:
    types, word = scope.vocabulary.damage_types, words[0].text
    if found := list(keywords({each.id: (each.label, *each.aliases) for each in types}, words)):
        yield from found
    elif re.fullmatch(r"[+-]?[0-9.,]+", word):
        # In `hit Goblin 3 5`, the fault is less likely in the 5 than in there being no Goblin 3.
        name = " ".join(each.text for each in scope.words[1:] if each.start < words[0].start)
        lead = f"{quote(word)} is not a damage type."
        yield Miss(SECOND_BEST, lambda: Refused(f"{lead} {scope.campaign.store.unknown_patient(name)}"))
    else:
        yield Miss(0, lambda: unknown("damage type", word, (each.id for each in types if each.offered)))


def one_of(what: str, titles: Callable[[Scope], Titles], plural: str = "") -> Term:
    def read(scope: Scope, words: Sequence[Word]) -> Meanings:
        known = titles(scope)
        if not known:
            return [Miss(0, lambda: Refused(f"{scope.campaign.rules.title} has no {plural or what + 's'}."))]
        found: Meanings = list(keywords(known, words))
        return found or [Miss(0, lambda: unknown(what, words[0].text, known))]

    return read


def any_word(titles: Titles = ()) -> Term:
    """One of `titles`, or else one word, which the command will judge."""
    return lambda _, words: list(keywords(titles, words)) or [Meaning(1, words[0].text, words[0].typed)]


def keywords(titles: Titles, words: Sequence[Word]) -> Iterator[Meaning]:
    """The ids that the words spell, as `stop bleeding` spells `stop-bleeding`."""
    named = titles.items() if isinstance(titles, Mapping) else ((each, ()) for each in titles)
    ids, longest = _index(tuple((each, *others) for each, others in named))
    for length, text in runs(words):
        if len(key := keyword(text)) > longest or (length > 1 and any(w.is_quoted for w in words[:length])):
            break
        if found := ids.get(fold(text), ids.get(key)):
            yield Meaning(length, found, as_word(found), is_keyword=True)


@lru_cache(maxsize=256)
def _index(titles: tuple[tuple[str, ...], ...]) -> tuple[dict[str, str], int]:
    """Each id by all its names, and the length of the longest. An id outranks another's title."""
    ids = {keyword(name): names[0] for names in reversed(titles) for name in names}
    ids |= {fold(names[0]): names[0] for names in titles}
    return ids, max(map(len, ids), default=0)
