"""Laying places out as the pages of a form, and searching them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve

from suture_engine.model.names import keyword
from suture_engine.rules.tables import ABSENT

from .form_edits import YES
from .form_records import Control, RuleAdder, RuleField, RuleProblem
from .form_values import as_said, as_typed, choices_for, control_for, limits_of, summary_of
from .places import Layer, Place, is_enum, is_record_shape
from .presets import MOST_REPEATED

FEW_FIELDS = 8
"""A record with more has a page of its own, and folds away the fields that it does not use."""
LONGEST_SEARCH = 100
COPIED = "The file began as a copy, so its printed value gives way to the preset. Set it for one campaign."


def trail_of(places: list[Place]) -> str:
    return " › ".join(each.label for each in places)


def with_labels(text: str, place: Place) -> str:
    """With each key that it mentions, such as `edge_number`, as that field's label."""

    def label(key: re.Match[str]) -> str:
        names = tuple(key[0].strip("`").split("."))
        for holder in (place, *(each.parent for each in reversed(place.lineage))):
            if holder and len((found := holder.nearest(names)).key) == len(holder.key) + len(names):
                return f"“{found.label}”"
        return key[0]

    return re.sub(r"`\w+`|(?<![\"'\w])[a-z.]+_[a-z_]+", label, text) if place.key else text


def is_page(place: Place) -> bool:
    parent = place.parent
    if place.is_single or not parent:
        return not parent
    if not parent.parent:
        return True
    if is_record_shape(place.shape) and not place.is_optional and len(place.children) > FEW_FIELDS:
        return True
    is_crowded = len(parent.key) == 1 and not parent.is_table and len(parent.children) > FEW_FIELDS
    return is_crowded or (place.is_entry and not place.is_optional)


def page_of(place: Place) -> Place:
    return place if is_page(place) or not place.parent else page_of(place.parent)


def matches(root: Place, search: str) -> Iterator[Place]:
    """Those with every word in or above them, and one of their own. Labels come before help and values."""
    words = keyword(search[:LONGEST_SEARCH]).split("-")
    best, others = list[Place](), list[Place]()

    def look(holder: Place, above: str) -> None:
        for place in holder.children.values():
            label = keyword(f"{place.label} {place.key[-1]}")
            rest = keyword(" ".join((place.help, *(as_typed(place, place.value) if place.is_single else ()))))
            wanted = [word for word in words if word not in above]
            is_unused = place.is_unused and len(wanted) == len(words)
            if wanted and not is_unused and all(word in label or word in rest for word in wanted):
                is_name = place.key[-1] in ("name", "label") and holder.is_entry
                found = best if all(word in label for word in wanted) else others
                found += [] if is_name else [place]
            if not place.is_off:
                look(place, f"{above} {label}")

    look(root, "")
    return iter((*best, *others))


class Drawing:
    """Makes fields of the places under one root."""

    def __init__(self, root: Place, problems: Sequence[RuleProblem]) -> None:
        self._root, self._problems = root, [each for each in problems if each.key is not None]
        repeated = (each for each in self._given(root) if each.is_single and _is_printed(each))
        is_file = root.layers.edited is Layer.FILE
        self._is_copy = is_file and len(list(islice(repeated, MOST_REPEATED + 1))) > MOST_REPEATED
        """Whether the printed values in the text were merely left alone. See `held_as_printed`."""

    def _given(self, holder: Place) -> Iterator[Place]:
        """Each value that the text gives, and each entry that it adds."""
        for place in holder.children.values():
            if place.given is not ABSENT:
                is_whole = place.is_single or place.is_new or place.is_off
                yield from [place] if is_whole else self._given(place)

    def changed(self, holder: Place) -> Iterator[Place]:
        return (each for each in self._given(holder) if not self._is_left_alone(each))

    def _is_left_alone(self, place: Place) -> bool:
        return self._is_copy and place.is_single and _is_printed(place)

    def sections(self) -> tuple[RuleField, ...]:
        root = self._root
        singles = [each for each in root.children.values() if each.is_single]
        changes = sum(each.given is not ABSENT for each in singles)
        general = [RuleField((), Control.LINK, root.label, changes=changes)] if singles else []
        return (*general, *(self.link(each) for each in root.children.values() if not each.is_single))

    def way_to(self, page: Place) -> tuple[RuleField, ...]:
        return tuple(self.link(each) for each in page.lineage[:-1] if is_page(each))

    def found(self, place: Place) -> RuleField:
        field = self._single(place) if place.is_single else self.link(place)
        return evolve(field, trail=trail_of(place.lineage[:-1]), spare=False)

    def link(self, place: Place) -> RuleField:
        depth = len(place.key)
        mistakes = tuple(each.text for each in self._problems if (each.key or ())[:depth] == place.key)
        help = summary_of(place) if place.is_entry else ""
        return evolve(self._field(place, Control.LINK), help=help, mistakes=mistakes)

    def group(self, place: Place) -> RuleField:
        field, wording = self._field(place, Control.GROUP), place.wording
        inner = (
            [] if place.is_off else [each for each in place.children.values() if place.key or each.is_single]
        )
        inner.sort(key=lambda each: each.key[-1] != "name" or place.is_table)
        field = evolve(field, fields=tuple(map(self._any, inner)))
        if place.is_optional:
            return evolve(field, value=("" if place.is_off else YES,))
        if place.is_table and wording.add:
            ask = "Rolls, such as 7 or 1-3" if place.has_rows else "" if wording.numbered else wording.ask
            names = tuple(each for each in place.entry_names.items() if each[0] not in place.children)
            is_closed = bool(place.entry_names) and not wording.open
            add = RuleAdder(wording.add, ask) if names or not is_closed else None
            return evolve(field, add=add, choices=names, only_choices=is_closed)
        is_own_row = place.parent and place.parent.has_rows and place.is_new
        return evolve(field, rolls=place.key[-1] if is_own_row else None)

    def _any(self, place: Place) -> RuleField:
        if place.is_single:
            return self._single(place)
        return self.link(place) if is_page(place) else self.group(place)

    def _field(self, place: Place, control: Control) -> RuleField:
        is_inside_new = place.parent is not None and place.parent.is_new
        changes = len(list(self.changed(place))) if not (place.is_single or place.is_new) else 0
        is_removable = place.is_entry and place.is_new
        is_large = place.parent is not None and len(place.parent.children) > FEW_FIELDS
        mistakes = tuple(each.text for each in self._problems if each.key == place.key)
        # A record's values may come from several layers, so it names only one that added the whole of it.
        is_whole = place.is_single or (place.is_entry and place.values[0] is ABSENT and place.given is ABSENT)
        return RuleField(
            place.key,
            control,
            place.label,
            with_labels(place.help, place),
            source=place.source if (is_whole or is_removable) and not is_inside_new else None,
            assumed=any(each.wording.assumed for each in place.lineage),
            back="" if changes else None,
            removable=is_removable,
            spare=is_large and place.is_unused and not (place.wording.main or mistakes),
            changes=changes,
            mistakes=mistakes,
        )

    def _single(self, place: Place) -> RuleField:
        note = ""
        if self._is_left_alone(place):
            note = "" if place.given == place.beneath or place.beneath is None else COPIED
            place = evolve(place, given=ABSENT)
        value, choices = as_typed(place, place.value), choices_for(place)
        is_closed = bool(choices) and (is_enum(place.shape) or not place.wording.open)
        if is_closed:
            choices |= {each: each for each in value if each not in choices}
        field = self._field(place, control_for(place, is_closed))
        is_changed = place.given is not ABSENT and not place.is_new
        return evolve(
            field,
            help=f"{field.help} {note}".strip(),
            value=value,
            said=as_said(place, place.value),
            limits=limits_of(place),
            choices=tuple(choices.items()),
            only_choices=is_closed,
            back=as_said(place, place.beneath) if is_changed else None,
        )


def _is_printed(place: Place) -> bool:
    printed = evolve(place, values=place.values[:1], given=ABSENT)
    return not printed.is_new and printed.value == place.value
