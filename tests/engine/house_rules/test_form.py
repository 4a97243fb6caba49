"""House rules in a form. Printed values are the rulebooks'."""

import re
import tomllib
from importlib import import_module

import attrs
import pytest

from examples import scratches
from suture_engine.house_rules.form import fill_form, mistakes_in
from suture_engine.house_rules.form_edits import Deed, RuleEdit
from suture_engine.house_rules.form_records import FormDraft
from suture_engine.house_rules.labels import labels_of
from suture_engine.house_rules.overlay import editable_copy, read_house_text, with_own_rules
from suture_engine.house_rules.places import Layers
from suture_engine.house_rules.presets import with_preset
from suture_engine.rulesets import installed_rulesets

RULESETS = installed_rulesets()


class Editor:
    """A client. Keys are dotted. With `file`, it edits a campaign's own rules over that."""

    def __init__(self, ruleset="bleed-stun", text="", preset="as-printed", file=None):
        beneath = [RULESETS[ruleset], with_preset(RULESETS[ruleset], preset)]
        beneath += [] if file is None else [with_own_rules(beneath[1], file)]
        self.layers, self.begun, self.text = Layers(tuple(beneath)), text, text
        self.rulesets = {ruleset: beneath[0] if file is None else attrs.evolve(beneath[2], presets=())}

    def form(self, at="", **more):
        draft = FormDraft(self.text, self.begun, at=tuple(filter(None, at.split("."))), **more)
        form = fill_form(
            draft, self.layers, lambda text: mistakes_in(lambda: read_house_text(text, self.rulesets))
        )
        self.text = form.text
        return form

    def do(self, key, *typed, deed="set"):
        return self.form(key, edits=(RuleEdit(tuple(key.split(".")), Deed(deed), typed),))

    def field(self, key):
        return next(each for each in within(self.form(key).page) if ".".join(each.key) == key)

    @property
    def tables(self):
        return with_own_rules(self.layers.rules, self.text).tables


def within(field):
    yield field
    for each in field.fields:
        yield from within(each)


def test_a_number_is_changed_and_put_back():
    editor = Editor()
    field = editor.field("bleeding.stop_dl")
    assert (field.label, field.value, field.source, field.back) == (
        "DL to stop a bleed",
        ("10",),
        "printed",
        None,
    )
    editor.do("bleeding.stop_dl", "12")
    assert editor.text == "[bleed-stun.bleeding]\nstop_dl = 12\n"
    field = editor.field("bleeding.stop_dl")
    assert (field.value, field.source, field.back) == (("12",), "file", "10")
    assert editor.do("bleeding.stop_dl", deed="put-back").text == ""


def test_each_value_names_its_layer():
    own, file = "[bleed-stun.bleeding]\ntorn_rate = 3", "[bleed-stun.bleeding]\nstop_dl = 12\ntorn_rate = 2"
    page = Editor(text=own, preset="heroic", file=file).form("bleeding").page
    assert [(*each.value, each.source, each.back) for each in page.fields] == [
        ("12", "file", None),
        ("2", "printed", None),
        ("6 seconds", "preset", None),
        ("1", "printed", None),
        ("3", "campaign", "2"),
    ]


@pytest.mark.parametrize("typed", ["12", " 12 ", "+12", "012", "\uff11\uff12", "12\xa0"])
def test_a_number_as_people_type_it(typed):
    editor = Editor()
    assert editor.do("bleeding.stop_dl", typed).problems == ()
    assert editor.tables.bleeding.stop_dl == 12


def test_signs_times_dice_and_blanks():
    editor = Editor(preset="heroic")
    typed = {
        "downed.edge": "\u22123",
        "bleeding.clot_seconds": "1 Hour 30 min",
        "limits.step_percent": "30 %",
    }
    for key, text in {
        **typed,
        "limits.most_stun": "",
        "afflictions.cholera.stages.1.damage": "2D6 + 1",
    }.items():
        assert editor.do(key, text).problems == ()
    tables = editor.tables
    assert (tables.downed.edge, tables.bleeding.clot_seconds, tables.limits.step_percent) == (-3, 5400, 30)
    assert (tables.limits.most_stun, str(tables.afflictions["cholera"].stage(1).damage)) == (None, "2d6+1")


@pytest.mark.parametrize(
    ("key", "typed", "mistake"),
    [
        ("bleeding.torn_rate", "twelve", 'Expected a whole number from 1 to 1,000,000, not "twelve".'),
        ("bleeding.torn_rate", "1,000", 'Expected a whole number from 1 to 1,000,000, not "1,000".'),
        ("bleeding.torn_rate", "", "Type a whole number from 1 to 1,000,000."),
        ("bleeding.clot_seconds", "0", "Expected a time from 1s to 10 years, not 0."),
        ("natural_healing.with_sleep", "0", "It must be at least “HP a day, without sleep”."),
    ],
)
def test_a_mistake_stands_beside_its_field_with_what_was_typed(key, typed, mistake):
    editor = Editor(text="# Ours\n")
    form = editor.do(key, typed)
    assert (editor.field(key).value, editor.field(key).mistakes) == ((typed,), (mistake,))
    assert [(each.line, ".".join(each.key)) for each in form.problems] == [(4, key)]
    assert [each.key[0] for each in form.sections if each.mistakes] == [key.split(".")[0]]


def test_a_mistake_with_no_field_has_a_line():
    (misspelt,) = Editor(text="\n[bleed-stun.bleeding]\nstop_dll = 1").form().problems
    assert (misspelt.line, misspelt.key) == (3, None)
    form = Editor(text="\n\nstop dl").form()
    assert (form.page, [each.line for each in form.problems]) == (None, [3])


def test_a_disease_is_added_and_given_a_second_stage():
    editor = Editor()
    form = editor.do("afflictions", "Witch's <b>Pox</b>", deed="add")
    assert (form.page.label, form.problems) == ("Witch's <b>Pox</b>", ())
    key = ".".join(form.page.key)
    editor.do(f"{key}.stages", deed="add")
    editor.do(f"{key}.stages.2.damage", "1d4")
    editor.do(f"{key}.stages.2.conditions", "blinded", "")
    assert editor.do(f"{key}.stages.2.edge", "All rolls", deed="add").problems == ()
    stage = editor.tables.afflictions[form.page.key[1]].stage(2)
    assert (str(stage.damage), stage.conditions, stage.edge) == ("1d4", ("blinded",), {"all-rolls": -1})
    assert "already here" in editor.do("afflictions", " CHOLERA", deed="add").refusal
    assert editor.do(key, deed="put-back").text == ""


def test_a_new_row_takes_its_rolls_from_the_others_and_a_row_is_moved():
    editor, rows = Editor(), "wound_tables.scars.rows"

    def names():
        assert editor.form().problems == ()
        return {span: row.name for span, row in editor.tables.wound_tables["scars"].rows.items()}

    editor.do("wound_tables", "Scars", deed="add")
    editor.do(f"{rows}.1-20.name", "Nick")
    editor.do(rows, "05 \u2013 06", deed="add")
    editor.do(f"{rows}.5-6.name", "Limp")
    assert names() == {"1-4": "Nick", "5-6": "Limp", "7-20": "Nick"}
    editor.do(f"{rows}.5-6", "1-9", deed="move")
    assert names() == {"1-9": "Limp", "10-20": "Nick"}
    editor.do("wound_tables.scars.die", "12")
    editor.do(f"{rows}.10-20", "10-12", deed="move")
    assert names() == {"1-9": "Limp", "10-12": "Nick"}


def test_what_is_left_of_the_files_row_is_changed_without_losing_its_values():
    file = '[bleed-stun.wound_tables.scars]\ndie = 6\nrows.1-6 = { name = "Nick", days = 2 }'
    editor = Editor(file=file)
    editor.do("wound_tables.scars.rows", "1", deed="add")
    assert editor.do("wound_tables.scars.rows.2-6.speed_loss", "1").problems == ()
    row = editor.tables.wound_tables["scars"].rows["2-6"]
    assert (row.name, row.days, row.speed_loss) == ("Nick", 2, 1)


def test_an_optional_part_of_a_row_is_switched_off_and_on():
    editor, cycle = Editor("wound-tables"), "damage_types.frost.rows.10.cycle"
    editor.do(cycle, "")
    assert editor.tables.damage_types["frost"].rows["10"].cycle is None
    assert editor.do(cycle, "yes").text == ""
    (problem,) = editor.do("damage_types.frost.rows.1.cycle", "yes").problems
    assert problem.text == "List at least one condition."


def test_a_search_finds_labels_first_and_narrows_by_what_lies_above():
    editor = Editor()
    assert editor.form(search="STOP bleed").page.fields[0].key == ("bleeding", "stop_dl")
    (found,) = editor.form(search="cholera severity").page.fields
    assert (found.trail, found.value) == ("Diseases and poisons › Cholera", ("6",))
    assert editor.form(search="zzz").page.fields == ()


def test_in_a_copy_of_the_tables_only_what_differs_counts_as_a_change():
    copy = editable_copy(RULESETS["bleed-stun"])
    editor = Editor(text=copy, preset="heroic")
    assert editor.do("bleeding.stop_dl", "12").text == copy.replace("\nstop_dl = 10", "\nstop_dl = 12")
    assert [each.key for each in editor.form(only_changes=True).page.fields] == [("bleeding", "stop_dl")]
    assert editor.field("limits.step_percent").source == "preset"
    assert editor.do("bleeding.stop_dl", "10").text == copy


def test_edits_are_made_again_on_anothers_text_and_only_the_same_value_clashes():
    editor = Editor()
    editor.text = "[bleed-stun.bleeding]\nstop_dl = 9 # theirs\ntorn_rate = 2\n"
    edits = (RuleEdit(("bleeding", "stop_dl"), typed=("12",)), RuleEdit(("shock", "successes"), typed=("4",)))
    form = editor.form(edits=edits, overtaken=True)
    assert [(each.label, each.said) for each in form.clashes] == [("DL to stop a bleed", "9")]
    assert tomllib.loads(form.text)["bleed-stun"] == {
        "bleeding": {"stop_dl": 12, "torn_rate": 2},
        "shock": {"successes": 4},
    }


def test_the_same_change_is_no_clash_and_an_edit_in_what_the_other_removed_is_refused():
    editor = Editor(text='[bleed-stun.afflictions.pox]\nseverity = 1\nstages.1.name = "Spots"')
    editor.text = "[bleed-stun.shock]\nsuccesses = 4\n"
    form = editor.form(edits=(RuleEdit(("shock", "successes"), typed=("4",)),), overtaken=True)
    assert (form.clashes, form.refusal) == ((), None)
    form = editor.form(edits=(RuleEdit(("afflictions", "pox", "severity"), typed=("2",)),), overtaken=True)
    assert (form.clashes, form.refusal) == ((), "That is no longer among the rules.")


def test_a_rule_set_with_no_labels_has_a_form_from_its_keys_and_comments():
    rules = scratches.RULES
    edit = RuleEdit(("bandage_dl",), typed=("12",))
    form = fill_form(FormDraft("", edits=(edit,)), Layers((rules, rules)), lambda _: ())
    assert form.text == "[scratches]\nbandage_dl = 12\n"
    assert [(each.label, each.changes) for each in form.sections] == [
        ("General", 1),
        ("Gaps in the rulebook", 0),
    ]
    field = form.page.fields[2]
    assert (field.label, field.help, field.back) == (
        "Bandage DL",
        "What a d20 plus Medicine must reach.",
        "10",
    )


def every_place(place):
    for each in place.children.values():
        # One entry stands for its like.
        if not each.is_entry or each is next(iter(place.children.values())):
            yield each
            yield from () if each.is_off else every_place(each)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_field_is_in_plain_words_and_takes_back_what_it_shows(ruleset):
    editor = Editor(ruleset, file="")
    for place in (each for each in every_place(editor.layers.under("")) if each.is_single):
        key = ".".join(place.key)
        field = editor.field(key)
        assert not re.search(r"[_`]|\bfalse\b", f"{field.label} {field.help}"), key
        form = editor.do(key, *field.value)
        assert (form.problems, form.refusal, form.text) == ((), None, ""), key


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whatever_can_be_added_is_valid_or_says_what_it_needs_and_can_be_removed(ruleset):
    editor = Editor(ruleset, file="")
    for table in (each for each in every_place(editor.layers.under("")) if each.is_table):
        field = editor.field(".".join(table.key))
        if field.add:
            name = field.choices[0][0] if field.choices else "1-2" if table.has_rows else "77"
            form = editor.do(".".join(table.key), name, deed="add")
            assert form.refusal is None
            assert [each.text for each in form.problems if not each.key or "Missing" in each.text] == []
            assert editor.do(".".join(form.last_edited), deed="put-back").text == ""


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_label_names_a_field(ruleset):
    package = RULESETS[ruleset].package
    records = vars(import_module(f"{package}.tables"))
    for record, fields in labels_of(package).items():
        assert set(fields) <= set(attrs.fields_dict(records[record]))
