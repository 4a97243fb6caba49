"""What a GM does in the form, as changes to the text of house rules.

What is typed goes into the text even if it is wrong: `twelve` becomes `stop_dl = "twelve"`. So nothing typed
is lost, and the checks of the file are the checks of the form.
"""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any, get_args, get_origin

from attrs import frozen

from suture_engine.model.dice import Formula
from suture_engine.model.durations import parse_duration
from suture_engine.model.errors import Refused
from suture_engine.model.names import fold, keyword, quote
from suture_engine.model.spans import Span, read_span, spans_of, totals_in
from suture_engine.rules.tables import ABSENT, LONGEST_LIST, Amount, Percent, Prose, Word, number_range

from .changes import parts
from .importing import LONGEST_NAME
from .places import Layers, Place, is_enum, is_record_shape
from .statements import Path, has_comments_under, plain_name, value_at, values_in, with_value, without

TEXTS = (str, Word, Prose)
YES, NO = "yes", "no"


class Deed(StrEnum):
    SET = "set"
    PUT_BACK = "put-back"
    ADD = "add"
    MOVE = "move"


@frozen
class RuleEdit:
    """One thing done in the form of house rules."""

    key: tuple[str, ...]
    """Of a `RuleField`."""
    deed: Deed = Deed.SET
    typed: tuple[str, ...] = ()
    """The value, or a list's items. To add an entry, its name. To move a row, its new rolls."""


def edited(text: str, edit: RuleEdit, layers: Layers, begun: str) -> tuple[str, Path]:
    """The new text, and the key of what was changed. `begun` is the text before any edit."""
    place = layers.under(text).nearest(edit.key)
    if not place.parent or len(place.key) < len(edit.key):
        raise Refused("That is no longer among the rules.")
    if len(edit.typed) > LONGEST_LIST:
        raise Refused(f"A list may have at most {LONGEST_LIST:,} items.")
    typed = edit.typed[0].strip() if edit.typed else ""
    match edit.deed:
        case Deed.PUT_BACK:
            return _put_back(text, place), place.key
        case Deed.SET if place.is_single or place.is_optional:
            return _set(_with_whole_rows(text, place), place, _read(place, edit.typed), begun), place.key
        case Deed.ADD if place.is_table:
            entry = place.entry(_new_name(place, typed))
            value = _first_value(entry, "" if place.has_rows or place.wording.numbered else typed)
            return _with_entry(_with_whole_rows(text, place), entry, value), entry.key
        case Deed.MOVE if place.parent.has_rows:
            row = place.parent.entry(read_span(typed))
            return _with_entry(without(text, place.path), row, _whole(place), moved=place), row.key
    raise Refused(f"That cannot be done to {quote(place.label)}.")


def _set(text: str, place: Place, value: object, begun: str) -> str:
    """Going back to the value beneath leaves no line behind, unless the text began with one."""
    is_nothing = value is None and (place.beneath is None or place.shape is bool)
    meant = value
    if place.is_time and isinstance(value, str):
        with suppress(Refused):
            meant = parse_duration(value)
    is_usual = type(meant) is type(place.beneath) and meant == place.beneath
    if is_nothing or (is_usual and value_at(values_in(begun), place.path) is ABSENT):
        return _put_back(text, place)
    return with_value(text, place.path, value)


def _put_back(text: str, place: Place) -> str:
    """The tables that it leaves empty go too, except one that is all there is of a new entry."""
    text = without(text, place.path)
    holder = place.parent
    while holder and value_at(values_in(text), holder.path) == {}:
        is_all = holder.is_new and (holder.is_entry or holder.default is ABSENT)
        if is_all or has_comments_under(text, holder.path):
            break
        text, holder = without(text, holder.path), holder.parent
    # An entry that was written only as `name.key = value` has just lost its last line.
    for each in place.lineage[:-1]:
        if each.is_entry and each.is_new and value_at(values_in(text), each.path) is ABSENT:
            text = with_value(text, each.path, {})
    return text if text.strip() else ""


# What was typed


def _read(place: Place, typed: tuple[str, ...]) -> object:
    if get_origin(place.shape) is tuple:
        return [_value(get_args(place.shape)[0], each.strip(), place) for each in typed if each.strip()]
    word = typed[0].strip() if typed else ""
    if place.is_optional and not word:
        return None
    if not place.is_single:
        return place.beneath if isinstance(place.beneath, Mapping) else _first_value(place)
    return _value(place.shape, word, place)


def _value(shape: Any, word: str, place: Place) -> object:
    if shape is bool:
        return word == YES
    if shape in TEXTS or is_enum(shape):
        return _chosen(word, place.choices) or word.replace("\r\n", "\n")
    plain = unicodedata.normalize("NFKC", word).removesuffix("%" if shape is Percent else "").strip()
    digits = fold(plain[:1]) + plain[1:].lstrip()
    return int(digits) if re.fullmatch(r"[-+]?[0-9]{1,15}", digits) and shape is not Formula else plain


def _chosen(typed: str, choices: Mapping[str, str]) -> str | None:
    """The choice that was typed, by its id or else its label, in any letter case."""
    known = {keyword(label): id for id, label in choices.items()} | {keyword(id): id for id in choices}
    return known.get(keyword(typed))


# New entries


def _new_name(table: Place, typed: str) -> str:
    if table.wording.numbered:
        return next(str(n) for n in range(1, len(table.children) + 2) if str(n) not in table.children)
    if table.has_rows:
        name: str = read_span(typed)
    else:
        word = keyword(typed)
        spelt = word if re.fullmatch(r"\w+(?:[-/+]\w+)*", word) else "-".join(re.findall(r"\w+", word))
        name = _chosen(typed, table.entry_names) or spelt[:LONGEST_NAME].strip("-")
    if not name:
        raise Refused("Give it a name first, with a letter or a digit in it.")
    if taken := table.children.get(plain_name(name)):
        raise Refused(f"{quote(taken.label)} is already here. Change that one, or type something else.")
    return name


def _first_value(place: Place, title: str = "") -> Any:
    """Something valid for all that a new entry must have, so that it works from the start."""
    shape, start = place.shape, place.wording.start
    if is_record_shape(shape):
        named = next((name for name in ("name", "label") if name in place.children), "")
        needed = (each for each in place.children.values() if each.default is ABSENT)
        values = {each.key[-1]: _first_value(each) for each in needed}
        if named and (title or named in values):
            values = {named: "", **values} | {named: title or _first_value(place.children[named], "Unnamed")}
        return values
    if place.is_table:
        die = place.parent and place.parent.children.get("die")
        first = f"1-{_first_value(die)}" if place.has_rows and die else "1"
        return {first: _first_value(place.entry(first))} if place.has_rows or place.wording.numbered else {}
    if start is not None:
        return start
    if get_origin(shape) is tuple:
        return []
    if shape in TEXTS or is_enum(shape):
        return next(iter(place.choices), title)
    if shape is bool:
        return False
    return "1" if shape is Formula else 1 if shape == Amount else max(0, number_range(shape, place.key)[0])


# Rows


def _with_entry(text: str, entry: Place, value: object, moved: Place | None = None) -> str:
    """A row takes its rolls from the text's other rows, as it does from those of the layers beneath."""
    assert entry.parent
    text = with_value(text, entry.path, value)
    taken = set(totals_in(Span(entry.key[-1]))) if entry.parent.has_rows else set()
    for row in entry.parent.children.values() if taken else ():
        rolls = set(totals_in(Span(row.key[-1])))
        if row is not moved and row.key != entry.key and row.given is not ABSENT and rolls & taken:
            for span in spans_of(rolls - taken):
                text = with_value(text, (*entry.parent.path, span), _whole(row))
            text = without(text, row.path)
    return text


def _with_whole_rows(text: str, place: Place) -> str:
    """What is left of a row beneath has no name there, so the text must give all of it to change any."""
    for row in place.lineage:
        is_left = row.parent and row.parent.has_rows and row.key[-1] not in parts(row.parent.values[-1])
        if is_left and row.given is ABSENT:
            text = with_value(text, row.path, _whole(row))
    return text


def _whole(place: Place) -> Any:
    """All that it holds, less what is so by default."""
    if place.is_single or place.is_off:
        return place.value
    return {each.key[-1]: _whole(each) for each in place.children.values() if not each.is_unused}
