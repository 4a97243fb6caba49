"""Reading a hit as it is said: `15 crush crit left leg`, `2d6+3 sl`, `arm CRIT 10 sl`.

A line is one amount, and any *phrases*, in any order. A phrase is a name for one `Setting`: a damage type, a
flag, a choice such as a body part, or an attack. Phrases come from the rule set's vocabulary, so no word of
any rule set is written here. At each word, the phrase that is meant is found like this:

1. The one that takes the most words: `left leg`, not `left`.
2. Of those, one that is spelt out goes before one that is cut short: `crush`, not `crushing`.
3. If several settings are still left, the word is `Unclear`. Nothing is guessed: `cr` is crush or crit.

A choice's last word is a phrase too. Where several share it, as with `arm`, a die picks among them.
"""

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from suture_engine.model.dice import MOST_DICE, Formula
from suture_engine.model.errors import Refused
from suture_engine.model.names import keyword, label, listed, quote, unknown
from suture_engine.model.records import Attack
from suture_engine.model.vocabulary import LONGEST_TEXT, Field, FieldKind, Vocabulary, whole_number

from .words import read_words

TYPE, PART, ATTACK = "type", "at", "with"
MOST_NAMED = 6
ASIDES = ("damage", "dmg", "hit", "points")
"""Words that are said and mean nothing."""
LINKS = ("a", "an", "the", "to", "at", "in", "on", "of", "for", "his", "her", "its", "their", "and")
"""The same, but only before another word. At the end of a line, `to` may be the start of `torso`."""

TERM = r"(?:[0-9]*d[0-9]+|[0-9]+)"
AMOUNT = re.compile(rf"{TERM}(?:[+-]{TERM})*")
GLUED = re.compile(rf"({AMOUNT.pattern})(?!d$|d[0-9%])([^\W\d_].*)")
"""An amount with a word typed hard against it, as in `10sl`."""
SPACED_SIGN = re.compile(r"(?<=[0-9])\s*([+\u2212-])\s*(?=d?[0-9])", re.IGNORECASE)
PUNCTUATION = re.compile(r"[,;](?![0-9])|(?<![0-9])[,;]|[.!]\s*$")


@frozen
class Setting:
    """What a phrase says."""

    slot: str
    """`TYPE`, `ATTACK`, or a field's id. A line fills each slot once."""
    values: tuple[str, ...]
    """Several if a die is to pick one. Empty for a number, which is the next word."""
    written: str
    """How to type it so that it has no other meaning."""
    said: str
    """How the preview says it."""
    group: str = ""
    """The label of its field, where that has choices."""
    offered: bool = True


@frozen
class SaidHit:
    terms: tuple[tuple[int, Formula], ...]
    """The amount: dice and numbers, each with its sign. Empty if there is none yet."""
    settings: dict[str, Setting]
    """By slot."""

    @property
    def formula(self) -> str:
        return "".join(f"{'-' if sign < 0 else '+'}{term}" for sign, term in self.terms).removeprefix("+")

    @property
    def has_dice(self) -> bool:
        return any(term.count for _, term in self.terms)


class Unclear(Refused):
    """A word has several meanings. `lines` has the whole line under each, by the words for that meaning."""

    ename = "Unclear"

    def __init__(self, word: str, lines: dict[str, str]) -> None:
        meanings = listed(list(lines), "or") if len(lines) <= MOST_NAMED else "many things"
        super().__init__(f"{quote(word)} could be {meanings}. Type more of it.")
        self.lines = lines


Phrase = tuple[tuple[str, ...], Setting]
"""A name, word by word, and what it says."""


def read_hit(line: str, vocabulary: Vocabulary, attacks: Sequence[Attack]) -> SaidHit:
    """Refuses a line with any word that is not understood."""
    if len(line) > LONGEST_TEXT:
        raise Refused(f"A hit may have at most {LONGEST_TEXT} characters.")
    words, known = _words_of(line), list(phrases(vocabulary, attacks))
    fields = {field.id: field for field in vocabulary.hit_fields}
    amount, settings, place = "", dict[str, Setting](), 0
    while place < len(words):
        word = words[place]
        if AMOUNT.fullmatch(word):
            if amount:
                raise Refused(
                    f"There are two amounts, {amount} and {word}. Keep one, or write {amount}+{word}."
                )
            amount, place = word, place + 1
            continue
        length, setting = _next_setting(words, place, known)
        place += length
        if setting and not setting.values:
            setting, place = _with_number(setting, fields[setting.slot], words[place : place + 1]), place + 1
        if setting and settings.setdefault(setting.slot, setting).values != setting.values:
            raise Refused(
                f"It cannot be both {settings[setting.slot].written} and {setting.written}. Keep one."
            )
    return SaidHit(_terms_of(amount), settings)


def phrases(vocabulary: Vocabulary, attacks: Sequence[Attack]) -> Iterator[Phrase]:
    def named(setting: Setting, *names: str) -> Iterator[Phrase]:
        return ((tuple(keyword(name).split("-")), setting) for name in names)

    for kind in vocabulary.damage_types:
        setting = Setting(TYPE, (kind.id,), label(kind.id), kind.label.lower(), offered=kind.offered)
        yield from named(setting, kind.id, kind.label, *kind.aliases)
    every_choice = [choice for field in vocabulary.hit_fields for choice in field.choices]
    for field in vocabulary.hit_fields:
        if field.kind is not FieldKind.CHOICE:
            value = ("yes",) if field.kind is FieldKind.FLAG else ()
            setting = Setting(field.id, value, label(field.id), field.label.lower(), offered=field.offered)
            yield from named(setting, field.id, field.label)
        for name, values in _choices_by_name(field).items():
            is_shared = every_choice.count(name) > 1
            written = label(f"{field.id} {name}" if is_shared else name)
            setting = Setting(
                field.id, values, written, _said(field, name, values), field.label, field.offered
            )
            yield from named(setting, name, "-".join(reversed(name.split("-"))), f"{field.id} {name}")
    for attack in attacks:
        said = f"{ATTACK} {attack.name}"
        yield from named(Setting(ATTACK, (attack.name,), said, said, "Attack"), said)


def _choices_by_name(field: Field) -> dict[str, tuple[str, ...]]:
    """Each choice, and each last word with all the choices that end in it."""
    endings = {choice.rpartition("-")[2] for choice in field.choices}.difference(field.choices)
    return {choice: (choice,) for choice in field.choices} | {
        ending: tuple(each for each in field.choices if each.endswith(f"-{ending}"))
        for ending in sorted(endings)
    }


def _said(field: Field, name: str, values: tuple[str, ...]) -> str:
    chosen = label(values[0])
    if len(values) > 1:
        sides = " or ".join(label(each.removesuffix(f"-{name}")) for each in values)
        chosen = f"{sides} {name} (a die picks)"
    return f"to the {chosen}" if field.id == PART else f"{field.label.lower()}: {chosen}"


def _words_of(line: str) -> list[str]:
    """In lower case. `at=left-leg` is `at left leg`, so the command language's options are read too."""
    found: list[str] = []
    plain = PUNCTUATION.sub(" ", SPACED_SIGN.sub(r"\1", line)).replace("=", " ")
    # This line has no comments, in which words could go unread.
    for word in read_words(plain.replace("#", "\\#")):
        text = keyword(word.text)
        if glued := GLUED.fullmatch(text):
            found.append(glued[1])
            text = glued[2]
        found += [text] if re.match(r"[+-]?d?[0-9]", text) else filter(None, text.split("-"))
    return found


def _next_setting(words: Sequence[str], place: int, known: Sequence[Phrase]) -> tuple[int, Setting | None]:
    """How many words are read from that place, and what they say, if anything."""
    left, word = words[place:], words[place]
    fits = [
        ((len(name), tuple(left[: len(name)]) == name), setting)
        for name, setting in known
        if len(name) <= len(left) and all(map(_begins, name, left))
    ]
    length, is_spelt_out = best = max((rank for rank, _ in fits), default=(1, False))
    if not is_spelt_out and (word in ASIDES or (word in LINKS and len(left) > 1)):
        return 1, None
    # Half of a phrase, such as `left`, is never enough, but says what is missing.
    begun = [setting for name, setting in known if len(name) > 1 and _begins(name[0], word)]
    candidates = [setting for rank, setting in fits if rank == best] or begun
    meant = list({(each.slot, each.values): each for each in reversed(candidates)}.values())[::-1]
    if not meant:
        raise _not_understood(word, known)
    if len(meant) == 1 and fits:
        return length, meant[0]
    if len(meant) == 1:
        raise Refused(f"{quote(word)} is not enough. Write {meant[0].written}.")
    before, after = words[:place], left[length:]
    lines = {each.written: " ".join((*before, each.written, *after)) for each in meant}
    raise Unclear(" ".join(left[:length]), lines)


def _begins(name: str, word: str) -> bool:
    """`cr/pi` begins `crush/pierce`, and `crush` does not."""
    whole, typed = name.split("/"), word.split("/")
    return len(whole) == len(typed) and all(map(str.startswith, whole, typed))


def _not_understood(word: str, known: Sequence[Phrase]) -> Refused:
    if re.match(r"[+-]?[0-9]|d[0-9%]", word):
        return Refused(f"{quote(word)} is not an amount. Write a whole number, or dice such as 2d6+3.")
    names = (" ".join(name) for name, each in known if len(name) == 1 or " ".join(name) == each.written)
    return Refused(str(unknown("word", word, names)))


def _with_number(setting: Setting, field: Field, following: Sequence[str]) -> Setting:
    if not following:
        raise Refused(f"{field.label} needs a number, as in {setting.written} 12.")
    number = field.read(following[0])
    return Setting(field.id, (number,), f"{setting.written} {number}", f"{setting.said} {number}")


def _terms_of(amount: str) -> tuple[tuple[int, Formula], ...]:
    terms = []
    for sign, term in re.findall(rf"([+-]?)({TERM})", amount):
        try:
            formula = Formula.parse(term) if "d" in term else Formula(0, 1, whole_number("Damage", term))
        except ValueError as error:
            raise Refused(f"{quote(term)} cannot be rolled: {error}.") from None
        terms.append((-1 if sign == "-" else 1, formula))
    if sum(term.count for _, term in terms) > MOST_DICE:
        raise Refused(f"A hit may roll at most {MOST_DICE} dice.")
    whole_number("Damage", sum(term.count * term.sides + term.bonus for sign, term in terms if sign > 0))
    return tuple(terms)
