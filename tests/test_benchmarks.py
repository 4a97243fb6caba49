"""The benchmarks still run. Their figures are not judged here."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import odds as benchmark

ROOT = Path(__file__).parents[1]


def run(name, *options):
    """What it prints, and the target of each row."""
    command = [sys.executable, "-m", f"benchmarks.{name}", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    rows = [line.split(" | ") for line in done.stdout.splitlines() if line.startswith("| ")][1:]
    return done.stdout, [row[5].partition(",")[0] for row in rows]


@pytest.mark.slow
def test_every_speed_row_gives_its_ratios(tmp_path):
    printed, targets = run("speed", "--smoke", "--folder", tmp_path)
    assert targets == ["3", "reported", "reported", "1.5", "3", "12", "12", "10", "10", "2", "2"]
    file, _, test = printed.split()[-1].partition("::")
    assert f"def {test}(" in (ROOT / file).read_text(encoding="utf-8")


@pytest.mark.slow
def test_every_cost_row_gives_its_ratios(tmp_path):
    _, targets = run("cost", "--quick", "--folder", tmp_path)
    assert targets == ["1.5", "1.5", "3", "3", "1", "1", *["15"] * 5, "1", "1.5", "1.5", "1", "1"]


def test_three_bleeds_over_ten_rounds():
    ours = benchmark.prepare_suture()()
    assert 0 < ours < 1
    assert ours == benchmark.icepool_on_the_same_model() == benchmark.icepool_on_a_reduced_model()


@pytest.mark.slow
def test_every_interface_gives_its_ratios(tmp_path):
    printed, targets = run("interfaces", "--smoke", "--folder", tmp_path)
    assert targets == ["reported"] * 24
    for interface in ("`suture run`", "Console", "A cell", "Completing", "GM screen"):
        assert f"| {interface}" in printed


@pytest.mark.browser
def test_the_turn_in_the_browser_gives_its_ratio(tmp_path):
    _, targets = run("browser", "--smoke", "--folder", tmp_path)
    assert targets == ["1.5"]
