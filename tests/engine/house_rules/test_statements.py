"""Editing TOML that a person wrote. Each expected text is the given one with the one change typed in."""

import random
import re
import tomllib

import pytest

from suture_engine.house_rules.overlay import editable_copy
from suture_engine.house_rules.statements import line_of, values_in, with_value, without
from suture_engine.rulesets import installed_rulesets

MINE = """\
# Our table's rules.
[Bleed_Stun.Bleeding]   # since the tomb
  STOP-DL   =   12   # Ann's idea

# Parts
[bleed-stun.wounds]
parts = [
  "head",   # ouch
  "torso",  # the "big" one ]
]

[bleed-stun.wound_tables.lingering]
die = 20
rows.01-05 = { name = "Limp # not a comment",   days = 3 } # from the book
rows.6-20.name = '''Scar
[not.a.heading]'''"""

DL, PARTS = ("bleed-stun", "bleeding", "stop_dl"), ("bleed-stun", "wounds", "parts")
ROWS = ("bleed-stun", "wound_tables", "lingering", "rows")


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (DL, 14, "=   12 ", "=   14 "),
        ((*DL[:2], "torn_rate"), 2, "idea\n", "idea\ntorn_rate = 2\n"),
        (PARTS, ["head", "torso", "tail"], "one ]\n", 'one ]\n  "tail",\n'),
        (PARTS, ["skull", "torso"], '"head"', '"skull"'),
        ((*ROWS, "1-5", "days"), 4, "days = 3", "days = 4"),
        ((*ROWS, "6-20", "days"), 4, "]'''", "]'''\nrows.6-20.days = 4\n"),
        (("bleed-stun", "shock", "treat_dl"), 9, "]'''", "]'''\n\n[bleed-stun.shock]\ntreat_dl = 9\n"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_value_changes(path, value, old, new, line_end):
    edited = with_value(MINE.replace("\n", line_end), path, value)
    assert edited == MINE.replace(old, new).replace("\n", line_end)


def test_the_comment_of_a_removed_line_stays():
    assert without(MINE, DL) == MINE.replace("  STOP-DL   =   12   ", "")


def test_a_value_is_found_on_its_line_and_a_missing_one_at_its_holder():
    paths = (DL, PARTS, (*ROWS, "1-5", "days"), (*ROWS[:3], "on"), ("old-school",))
    assert [line_of(MINE, path) for path in paths] == [3, 7, 14, 12, None]


def test_text_stays_text():
    hostile = 'a" \\\n[x]\ny = 1 # \x7f\u2028 \x00'
    assert values_in(with_value("", ("a", "b c", "name"), hostile)) == {"a": {"b-c": {"name": hostile}}}
    assert tomllib.loads(with_value("a = { b = 1 }", ("a", "b"), hostile)) == {"a": {"b": hostile}}


def leaves(table, path=()):
    for name, value in table.items():
        yield from leaves(value, (*path, name)) if isinstance(value, dict) else [((*path, name), value)]


LAYOUTS = (
    MINE,
    "\ufeff" + MINE,
    "a.b.c = 1 # one\na.d = { e.f = 2, e.g = 3, h = { i = 4 } } # two",
    "[a.b.c.d]\ne = 1 # one\n[x.y]\nz = 1\n[a.b.c]\nf\xa0=\xa02 # two\n[a]\ng.h = 3\n",
    *(editable_copy(rules) for rules in installed_rulesets().values()),
)


@pytest.mark.parametrize("seed", range(len(LAYOUTS)))
def test_any_edits_give_just_those_values_and_keep_every_comment(seed):
    chance, text = random.Random(seed), LAYOUTS[seed]
    comments = re.findall(r"(?<!Limp )# [^\n]*", text)
    for _ in range(60 if len(text) < 1000 else 10):
        before = dict(leaves(values_in(text)))
        path = chance.choice([*before, ("a", "z")])
        if chance.random() < 0.25:
            text, expected = without(text, path), {key: each for key, each in before.items() if key != path}
        else:
            if chance.random() < 0.6:
                new = (f"new{chance.randrange(10**6)}", "inner")[: chance.randint(1, 2)]
                path = (*path[: chance.randrange(1, len(path))], *new)
            value = chance.choice([7, "x", True])
            text, expected = with_value(text, path, value), before | {path: value}
        assert dict(leaves(values_in(text))) == expected
    assert [each for each in comments if each not in text] == []
