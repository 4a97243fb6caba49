"""The benchmarks still run. Their figures are not judged here."""

import subprocess
import sys
from pathlib import Path


def test_every_speed_row_gives_its_ratios(tmp_path):
    command = [sys.executable, "-m", "benchmarks.speed", "--smoke", "--folder", tmp_path]
    root = Path(__file__).parents[1]
    run = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    rows = [line.split(" | ") for line in run.stdout.splitlines() if line.startswith("| ")][1:]
    targets = [row[5].partition(",")[0] for row in rows]
    assert targets == ["3", "reported", "1.5", "3", "12", "12", "10", "10", "2", "2"]
    file, _, test = run.stdout.split()[-1].partition("::")
    assert f"def {test}(" in (root / file).read_text(encoding="utf-8")
