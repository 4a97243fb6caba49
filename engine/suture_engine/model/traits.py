"""What a sheet says that a creature is, and the flags that follow from that.

A *trait* is a word such as `undead`, `huge` or `immune-to-poison`. A patient's `sheet` has an entry for each:
`type:undead` for a creature type, and `is:huge` for any other. A rule set's tables list, for each flag, the
*grounds* on which it is set, of which one is enough:

    no-bleed = ["construct", "immune to bleeding", "plant and not character"]

The GM can also set stats for all creatures of a type. They are kept as a kind, whose id is the type's entry.

An entry such as `unable:paralysed` is no trait. It is a status that takes all their actions, and that someone
other than Suture has placed.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from attrs import frozen

from .names import label, normalise

TYPE, OTHER = "type:", "is:"
UNABLE = "unable:"
STABLE = "stable"
"""On a sheet at 0 HP, where the game system says that they are neither dying nor dead."""
OBJECT = "object"
"""The trait of whatever is no creature. Its type says what it is instead, such as a vehicle."""

Grounds = Mapping[str, Sequence[str]]
"""By flag."""


@frozen
class Inference:
    """Why a flag follows from a sheet."""

    traits: str
    """In words: "undead, immune to poison"."""


@frozen
class SheetReading:
    """All that a rule set makes of one sheet."""

    stats: Mapping[str, int]
    inferred: tuple[tuple[Inference, Mapping[str, int]], ...]
    """Each flag that its traits set, with the reason."""
    types: tuple[str, ...]
    unable: str | None = None
    """The status that keeps them from acting."""


def types_in(entries: Iterable[str]) -> tuple[str, ...]:
    return tuple(entry for entry in entries if entry.startswith(TYPE))


def unable_in(entries: Iterable[str]) -> str | None:
    return min((label(e.removeprefix(UNABLE)) for e in entries if e.startswith(UNABLE)), default=None)


def infer(grounds: Grounds, entries: Collection[str]) -> dict[str, Inference]:
    """The flags that follow from a sheet's entries, each by the first of its grounds that holds."""
    traits = {entry.partition(":")[2] for entry in entries if entry.startswith((TYPE, OTHER))}
    what_it_is = next(iter(types_in(entries)), OBJECT).removeprefix(TYPE)

    def holds(term: str) -> bool:
        return term.removeprefix("not-") not in traits if term.startswith("not-") else term in traits

    def in_words(terms: list[str]) -> str:
        named = [term for term in terms if term in traits] or terms
        return ", ".join(label(what_it_is if term == OBJECT else term) for term in named)

    found = {}
    # With nothing known of them, not even "not character" can be said.
    for flag, each in grounds.items() if traits else ():
        candidates = (normalise(ground).split("-and-") for ground in each)
        if terms := next((terms for terms in candidates if all(map(holds, terms))), None):
            found[flag] = Inference(in_words(terms))
    return found
