"""A rule set's tables as a tree of *places*, each with its words and with what every layer gives it.

The text that is being edited may have mistakes, and a form must still show them. So it is never read into
records here. Its raw values are laid beside the records of the layers beneath it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, StrEnum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs
from attrs import define, frozen

from suture_engine.model.chart import ICONS
from suture_engine.model.dice import Formula
from suture_engine.model.errors import Refused
from suture_engine.model.spans import Span, giving_way, read_span, totals_in
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.tables import ABSENT, Amount, field_shapes, starting_values

from .changes import difference, parts
from .labels import Wording, comments_of, in_words, wording_of
from .statements import Path, plain_name, value_at, values_in


class Layer(StrEnum):
    """Where a value comes from."""

    PRINTED = "printed"
    PRESET = "preset"
    FILE = "file"
    CAMPAIGN = "campaign"


@frozen
class Layers:
    """What a text of house rules lies over."""

    beneath: tuple[AnyRuleSet, ...]
    """The rule set as it is after each `Layer` below the text's own."""

    @property
    def rules(self) -> AnyRuleSet:
        return self.beneath[-1]

    @property
    def edited(self) -> Layer:
        return list(Layer)[len(self.beneath)]

    def under(self, text: str) -> "Place":
        """The root of the tree. Raises `TableMistakes` if the text does not parse."""
        tables = tuple(each.tables for each in self.beneath)
        given = value_at(values_in(text), (self.rules.id,))
        return Place(self, None, (), type(self.rules.tables), Wording("General", ""), tables, given, ABSENT)


@cache
def _present(shape: Any) -> Any:
    """`int` for `int | None`."""
    if shape != Amount and get_origin(shape) in (Union, UnionType):
        return next(each for each in get_args(shape) if each is not NoneType)
    return shape


def is_record_shape(shape: Any) -> bool:
    return isinstance(shape, type) and attrs.has(shape) and shape is not Formula


def is_enum(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, Enum)


@define(eq=False, slots=False)
class Place:
    """One value, a record of them, or a table of named *entries*."""

    layers: Layers
    parent: "Place | None"
    key: Path
    """Within the rule set."""
    declared: Any
    """Its type in its record."""
    wording: Wording
    """An entry has its table's."""
    values: tuple[object, ...]
    """In each layer beneath the text."""
    given: Any
    """By the text, unchecked."""
    default: object
    """Its record's, if it has one."""

    @cached_property
    def shape(self) -> Any:
        return _present(self.declared)

    @property
    def is_optional(self) -> bool:
        return bool(self.shape != self.declared)

    @cached_property
    def is_table(self) -> bool:
        return get_origin(self.shape) is Mapping

    @cached_property
    def is_single(self) -> bool:
        """A list counts as one value, since house rules replace it whole."""
        return not (self.is_table or is_record_shape(self.shape))

    @property
    def is_entry(self) -> bool:
        return self.parent is not None and self.parent.is_table

    @property
    def is_time(self) -> bool:
        """Whether it is in seconds, and so may be typed as a duration."""
        return self.is_single and "seconds" in self.key[-1] and self.shape is not str

    @property
    def has_rows(self) -> bool:
        return self.is_table and get_args(self.shape)[0] is Span

    @property
    def path(self) -> Path:
        """From the top of the text."""
        return (self.layers.rules.id, *self.key)

    @property
    def lineage(self) -> list["Place"]:
        """From its section down to itself."""
        return [*self.parent.lineage, self] if self.parent else []

    @property
    def beneath(self) -> Any:
        """What it would hold without the text, as plain data."""
        value = self.default if self.values[-1] is ABSENT else self.values[-1]
        return value if value is ABSENT else difference(value)

    @property
    def value(self) -> Any:
        """What a single place holds with the text, as plain data. None if that is nothing."""
        value = self.beneath if self.given is ABSENT else self.given
        return None if value is ABSENT or (value is False and self.shape is not bool) else value

    @property
    def is_new(self) -> bool:
        """Whether only the text has it."""
        return self.values[-1] is ABSENT

    @property
    def is_unused(self) -> bool:
        """Whether every layer has left it at its default."""
        is_untouched = self.given is ABSENT and (self.is_new or self.values[-1] == self.default)
        return is_untouched and self.default is not ABSENT

    @property
    def is_off(self) -> bool:
        """Whether it is a record that may be left out, and is."""
        return self.is_optional and not self.is_single and self.value is None

    @property
    def source(self) -> Layer:
        if self.given is not ABSENT or self.is_new:
            return self.layers.edited
        changing = (n for n in range(1, len(self.values)) if self.values[n] != self.values[n - 1])
        return list(Layer)[max(changing, default=0)]

    @cached_property
    def label(self) -> str:
        if not (self.parent and self.is_entry):
            return self.wording.label
        id, entry = self.key[-1], self.wording.entry
        named = self.children.get("name") or self.children.get("label")
        name = str(named.value or "") if named and named.is_single else ""
        if self.parent.has_rows or entry:
            return ": ".join(filter(None, ((entry or "{}").format(id.replace("-", "\u2013")), name)))
        return name or self.parent.entry_names.get(id) or in_words(id)

    @property
    def help(self) -> str:
        if self.is_entry or not self.key:
            return ""
        own = self.wording.help
        return comments_of(self.layers.rules.package).on(self.key) if own is None else own

    @cached_property
    def children(self) -> dict[str, "Place"]:
        """By `plain_name`."""
        if self.is_single:
            return {}
        return {
            plain_name(each.key[-1]): each for each in (self._entries() if self.is_table else self._fields())
        }

    def _fields(self) -> Iterator["Place"]:
        layers, package = [parts(each) for each in self.values], self.layers.rules.package
        for name, default in starting_values(self.shape, self.default).items():
            values = tuple(each.get(name, ABSENT) for each in layers)
            wording, given = wording_of(package, self.shape, name), value_at(self.given, (name,))
            shape = field_shapes(self.shape)[name]
            yield Place(self.layers, self, (*self.key, name), shape, wording, values, given, default)

    def _entries(self) -> Iterator["Place"]:
        old = {str(name): str(name) for name in parts(self.values[-1])}
        given = list(self.given) if isinstance(self.given, Mapping) else []
        if not self.has_rows:
            known = set(map(plain_name, old))
            return (self.entry(name) for name in (*old, *(each for each in given if each not in known)))
        spans = dict[Span, str]()
        for name in given:
            with suppress(Refused):
                spans[read_span(name)] = name
        # What is left of a row that the text partly covers still has that row's values.
        rows = giving_way({Span(name): name for name in old}, spans)
        return (self.entry(span, rows[span]) for span in sorted(rows, key=lambda each: totals_in(each).start))

    def entry(self, name: str, name_beneath: str | None = None) -> "Place":
        """Also one that does not exist yet."""
        values = tuple(parts(each).get(name_beneath or name, ABSENT) for each in self.values)
        shape, given = get_args(self.shape)[1], value_at(self.given, (name,))
        return Place(self.layers, self, (*self.key, name), shape, self.wording, values, given, ABSENT)

    def nearest(self, key: Path) -> "Place":
        """The place with that key under this one, or else the last on the way to it."""
        child = self.children.get(plain_name(key[0])) if key else None
        return child.nearest(key[1:]) if child else self

    @cached_property
    def entry_names(self) -> dict[str, str]:
        """What the entries of this table may be called, with their labels, if that is known."""
        names, entries = get_args(self.shape)
        return self._choices(
            names, self.wording.choices if is_record_shape(entries) else {}, self.wording.names
        )

    @property
    def choices(self) -> dict[str, str]:
        """What a single place, or each item of its list, may hold, with their labels, if that is known."""
        item = get_args(self.shape)[0] if get_origin(self.shape) is tuple else self.shape
        return self._choices(item, self.wording.choices, self.wording.among)

    def _choices(self, shape: Any, worded: Mapping[str, str], sources: Sequence[str]) -> dict[str, str]:
        if is_enum(shape):
            return {each.value: worded.get(each.value) or in_words(each.value) for each in shape}
        return {**worded, **{id: name for each in sources for id, name in self._named_by(each).items()}}

    def _named_by(self, source: str) -> dict[str, str]:
        if source == "icons":
            return {each: in_words(each) for each in ICONS}
        if source in ("stats", "flags"):
            stats = self.layers.rules.vocabulary.stats
            return {each.id: each.label for each in stats if each.is_flag == (source == "flags")}
        root = self.lineage[0].parent
        assert root
        place = root.nearest(tuple(source.removesuffix(".*").split(".")))
        if place.is_table and not source.endswith(".*"):
            return {each.key[-1]: each.label for each in place.children.values()}
        lists = [each.value for each in place.children.values()] or [place.value]
        return {str(item): in_words(str(item)) for each in lists if isinstance(each, list) for item in each}
