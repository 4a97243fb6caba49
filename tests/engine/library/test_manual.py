"""The library's manual, its example, and what importing it costs."""

import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import suture_engine
from suture_engine import Patient, Table

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "examples" / "compare_house_rules.py"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    "text",
    ["\n".join(re.findall(r"```py\w*\n(.*?)```", PAGE, re.DOTALL)), suture_engine.__doc__],
    ids=["manual", "docstring"],
)
def test_the_code_prints_what_it_says(text):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python", None, 0))
    assert results.attempted
    assert not results.failed


def test_every_public_name_exists_and_is_in_the_manual():
    members = [name for shape in (Table, Patient) for name in vars(shape) if not name.startswith("_")]
    assert [name for name in (*suture_engine.__all__, *members) if not re.search(rf"`{name}\b", PAGE)] == []
    assert all(getattr(suture_engine, name).__name__ == name for name in suture_engine.__all__)


def test_the_example_reports_a_difference_and_its_error_as_the_manual_shows():
    report = python(EXAMPLE, "--fights", "500")
    assert f"$ python examples/{EXAMPLE.name} --fights 500\n{report}```" in PAGE
    (first, error), (second, _), (difference, _) = (
        map(float, row) for row in re.findall(r"([-+]?[\d.]+)%? +\+/- ([\d.]+)", report)
    )
    assert 0 < first < 100
    assert difference == pytest.approx(second - first)
    assert error == pytest.approx(1.96 * (first * (100 - first) / 499) ** 0.5, abs=0.05)


def test_the_example_finds_no_difference_between_a_rule_and_itself(monkeypatch, capsys):
    example = runpy.run_path(EXAMPLE)
    first, second = house_rules = example["HOUSE_RULES"]
    house_rules[second] = house_rules[first]
    monkeypatch.setattr(sys, "argv", ["example", "--fights", "50"])
    example["main"]()
    assert "+0.0  +/- 0.0 points: too close to call" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import suture_engine", "suture_engine."),
        ("from suture_engine import *; Table().add('Ann')", "suture_bridge"),
    ],
)
def test_an_import_loads_only_what_it_needs(code, unwanted):
    loaded = python("-c", f"{code}; import sys; print(*sys.modules)").split()
    assert "suture_engine" in loaded
    assert [module for module in loaded if module.startswith(unwanted)] == []
