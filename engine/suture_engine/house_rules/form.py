"""House rules as a form: one page of fields, each with its value, where that comes from, and its mistakes.

Nothing is kept between requests. The client holds the text, sends it with what has just been done, and gets
back the new text and the page that it wants. A page is a section or an entry, what a search finds, or all
that the text changes. It is saved as any other text of house rules is.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.rules.tables import Mistake, TableMistakes

from .form_edits import Deed, edited
from .form_pages import Drawing, matches, page_of, trail_of, with_labels
from .form_records import Control, FormDraft, RuleField, RuleProblem, RulesForm
from .places import Layers, Place
from .statements import Path, line_of, plain_name, value_at, values_in

MOST_EDITS = 500
MOST_FOUND = 40
MOST_PROBLEMS = 50


def fill_form(draft: FormDraft, layers: Layers, check: Callable[[str], Sequence[Mistake]]) -> RulesForm:
    """`check` finds a text's mistakes. It is asked for every page, so it should remember them."""
    if len(draft.edits) > MOST_EDITS:
        raise Refused(f"At most {MOST_EDITS} edits can be made at once.")
    preset = layers.rules.preset
    form = RulesForm(draft.text, layers.beneath[1].title, preset.title if preset else "", ())
    if not _parses(draft.text):
        problems = tuple(_unplaced(*each) for each in check(draft.text))
        return evolve(form, problems=problems, refusal=problems[0].text if draft.edits else None)
    form = _with_edits(form, draft, layers)
    root = layers.under(form.text)
    problems = tuple(_problem(*each, root, form.text) for each in check(form.text))
    drawing = Drawing(root, problems)
    form = evolve(form, problems=problems, sections=drawing.sections())
    if draft.search.strip() or draft.only_changes:
        places = matches(root, draft.search) if draft.search.strip() else drawing.changed(root)
        found = tuple(map(drawing.found, islice(places, MOST_FOUND + 1)))
        listed = RuleField((), Control.GROUP, "", fields=found[:MOST_FOUND])
        return evolve(form, page=listed, more=len(found) > MOST_FOUND)
    is_new = draft.edits and draft.edits[-1].deed in (Deed.ADD, Deed.MOVE) and not form.refusal
    page = page_of(root.nearest(form.last_edited if is_new else draft.at))
    page = page if page.key else root.nearest(form.sections[0].key)
    return evolve(form, page=drawing.group(page), way=drawing.way_to(page))


def _with_edits(form: RulesForm, draft: FormDraft, layers: Layers) -> RulesForm:
    begun, keys, is_whole = draft.begun if _parses(draft.begun) else "", dict[Path, None](), True
    for edit in draft.edits:
        try:
            text, key = edited(form.text, edit, layers, begun)
            values_in(text)
            form = evolve(form, text=text, last_edited=key)
            keys[key] = None
        except Refused as error:
            form = evolve(form, refusal=str(error), last_edited=edit.key)
            is_whole &= edit.deed is Deed.ADD
    # If the other editor removed a disease that was being edited, the GM must choose between whole texts.
    if not (draft.overtaken and is_whole):
        return form

    def clashes(key: Path) -> bool:
        old, theirs, mine = (
            value_at(values_in(each), (layers.rules.id, *key)) for each in (begun, draft.text, form.text)
        )
        return theirs not in (old, mine)

    root = layers.under(draft.text)
    return evolve(
        form, clashes=tuple(Drawing(root, ()).found(root.nearest(key)) for key in keys if clashes(key))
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
    return evolve(problem, text=with_labels(cause, place), key=place.key, where=trail_of(place.lineage))
