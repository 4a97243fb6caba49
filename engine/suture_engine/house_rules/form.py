"""House rules as a form: one page of fields, each with its value, where that comes from, and its mistakes.

Nothing is kept between requests. The client holds the text, sends it with what has just been done, and gets
back the new text and the page that it wants. A page is a section or an entry, what a search finds, or all
that the text changes. It is saved as any other text of house rules is.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.model.names import keyword
from suture_engine.rules.tables import ABSENT, Mistake, TableMistakes

from .form_edits import YES, Deed, edited
from .form_records import Control, FormDraft, RuleAdder, RuleField, RuleProblem, RulesForm
from .form_values import as_said, as_typed, choices_for, control_for, limits_of, summary_of
from .places import Layer, Layers, Place, is_enum, is_record_shape
from .presets import MOST_REPEATED
from .statements import Path, line_of, plain_name, value_at, values_in

MOST_EDITS = 500
MOST_FOUND = 40
MOST_PROBLEMS = 50
FEW_FIELDS = 8
"""A record with more has a page of its own, and folds away the fields that it does not use."""
LONGEST_SEARCH = 100
COPIED = "The file began as a copy, so its printed value gives way to the preset. Set it for one campaign."


def fill_form(draft: FormDraft, layers: Layers, check: Callable[[str], Sequence[Mistake]]) -> RulesForm:
    """`check` finds a text's mistakes. It is asked for every page, so it should remember them."""
    if len(draft.edits) > MOST_EDITS:
        raise Refused(f"At most {MOST_EDITS} edits can be made at once.")
    rules, text, at, last, refusal = layers.rules, draft.text, draft.at, tuple[str, ...](), None
    title, preset = layers.beneath[1].title, rules.preset.title if rules.preset else ""
    if not _parses(text):
        problems = tuple(_unplaced(*each) for each in check(text))
        return RulesForm(text, title, preset, problems, problems[0].text if draft.edits else None)
    begun, clashes = draft.begun if _parses(draft.begun) else "", dict[Path, RuleField]()
    for edit in draft.edits:
        try:
            after, last = edited(text, edit, layers, begun)
            values_in(after)
            text, at = after, last if edit.deed in (Deed.ADD, Deed.MOVE) else at
        except Refused as error:
            refusal, last = str(error), edit.key
        path = (rules.id, *last)
        if draft.overtaken and value_at(values_in(begun), path) != value_at(values_in(draft.text), path):
            theirs = layers.under(draft.text)
            clashes[last] = _Drawing(theirs, []).found(theirs.nearest(last))
    root = layers.under(text)
    problems = tuple(_problem(*each, root, text) for each in check(text))
    drawing, page = _Drawing(root, problems), _page_of(root.nearest(at))
    sections = drawing.sections()
    if draft.search.strip() or draft.only_changes:
        places = _matches(root, draft.search) if draft.search.strip() else drawing.changed(root)
        found = tuple(map(drawing.found, islice(places, MOST_FOUND + 1)))
        shown, way = RuleField((), Control.GROUP, "", fields=found[:MOST_FOUND]), tuple[RuleField, ...]()
    else:
        found, page = (), page if page.key else root.nearest(sections[0].key)
        shown, way = (
            drawing.group(page),
            tuple(drawing.link(each) for each in page.lineage[:-1] if _is_page(each)),
        )
    more = len(found) > MOST_FOUND
    return RulesForm(
        text, title, preset, problems, refusal, (*clashes.values(),), sections, way, shown, last, more
    )


def _parses(text: str) -> bool:
    with suppress(TableMistakes, RecursionError):
        return values_in(text) is not None
    return False


# Mistakes


def mistakes_in(check: Callable[[], object]) -> tuple[Mistake, ...]:
    try:
        check()
    except TableMistakes as error:
        return error.mistakes[:MOST_PROBLEMS]
    return ()


def _unplaced(where: str, cause: str, line: int | None = None) -> RuleProblem:
    numbered = re.match(r"line (\d+)", where)
    in_text = f"line {line}, {where}: {cause}" if line else f"{where}: {cause}"
    return RuleProblem(cause, in_text, int(numbered[1]) if numbered else line, None)


def _problem(dotted: str, cause: str, root: Place, text: str) -> RuleProblem:
    path = tuple(each.strip('"') for each in re.findall(r'"[^"]*"|[^.]+', re.sub(r"\[\d+]", "", dotted)))
    problem = _unplaced(dotted, cause, line_of(text, path))
    place = root.nearest(path[1:])
    if (
        plain_name(path[0]) != root.path[0]
        or not place.key
        or cause.startswith(("Unknown key", "Given twice"))
    ):
        return problem
    # A form has no quotes, and shows no keys.
    cause = re.sub(r",? (without|in) quotes", "", cause)
    cause = re.sub(r'Expected (.*), not ""\.$', r"Type \1.", cause)
    cause = re.sub(r' from -[\d,]+ to [\d,]*\d(?=, not "|\.)', "", cause)
    if place.is_time and cause.startswith(("Type", "Expected")):
        cause = re.sub(r"a whole number from (\d+) to [\d,]*\d", r"a time from \1s to 10 years", cause)
    return evolve(problem, text=_with_labels(cause, place), key=place.key, where=_trail(place.lineage))


def _trail(places: list[Place]) -> str:
    return " › ".join(each.label for each in places)


def _with_labels(text: str, place: Place) -> str:
    """With each key that it mentions, such as `edge_number`, as that field's label."""

    def label(key: re.Match[str]) -> str:
        names = tuple(key[0].strip("`").split("."))
        for holder in (place, *(each.parent for each in reversed(place.lineage))):
            if holder and len((found := holder.nearest(names)).key) == len(holder.key) + len(names):
                return f"“{found.label}”"
        return key[0]

    return re.sub(r"`\w+`|(?<![\"'\w])[a-z.]+_[a-z_]+", label, text) if place.key else text


# Pages


def _is_page(place: Place) -> bool:
    parent = place.parent
    if place.is_single or not parent:
        return not parent
    if not parent.parent:
        return True
    if is_record_shape(place.shape) and not place.is_optional and len(place.children) > FEW_FIELDS:
        return True
    is_crowded = len(parent.key) == 1 and not parent.is_table and len(parent.children) > FEW_FIELDS
    return is_crowded or (place.is_entry and not place.is_optional)


def _page_of(place: Place) -> Place:
    return place if _is_page(place) or not place.parent else _page_of(place.parent)


def _matches(root: Place, search: str) -> Iterator[Place]:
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


class _Drawing:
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

    def found(self, place: Place) -> RuleField:
        field = self._single(place) if place.is_single else self.link(place)
        return evolve(field, trail=_trail(place.lineage[:-1]), spare=False)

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
        return (
            self._single(place)
            if place.is_single
            else self.link(place)
            if _is_page(place)
            else self.group(place)
        )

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
            _with_labels(place.help, place),
            source=place.source if (is_whole or is_removable) and not is_inside_new else None,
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
