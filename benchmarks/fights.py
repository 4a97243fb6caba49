"""The example's fights under today's library and under an earlier commit's, by turns in one run.

Run it in a clone with: python benchmarks/fights.py [--fights N] [--against COMMIT]
"""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "8c57da3"
BATCHES = 4
"""The two libraries take turns, so that a change in the computer's load falls on both."""


def play(engine: Path, fights: int, seed: int) -> tuple[float, str]:
    """The CPU seconds that the example takes, start-up included, and what it prints."""
    example = [sys.executable, str(ROOT / "examples/compare_house_rules.py")]
    before = os.times()
    printed = subprocess.check_output(
        [*example, f"--fights={fights}", f"--seed={seed}"],
        env=os.environ | {"PYTHONPATH": str(engine)},
        text=True,
    )
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system,
        printed,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--fights", type=int, default=10_000, help="for each of the example's two house rules"
    )
    parser.add_argument("--against", default=FIRST_RELEASE, metavar="COMMIT")
    options = parser.parse_args()
    batch = options.fights // BATCHES
    if batch < 2:
        parser.error(f"--fights must be at least {2 * BATCHES}")

    today, earlier, agree = 0.0, 0.0, True
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", options.against, "engine"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for seed in range(BATCHES):
            old_seconds, old_answer = play(Path(folder, "engine"), batch, seed)
            seconds, answer = play(ROOT / "engine", batch, seed)
            today, earlier, agree = today + seconds, earlier + old_seconds, agree and answer == old_answer
    print(f"{batch * BATCHES:,} fights for each house rule, Python {platform.python_version()}, in CPU time")
    print(f"At {options.against}: {earlier:.1f} s. Today: {today:.1f} s, {today / earlier:.2f} × as long.")
    print(
        "Both print the same chances." if agree else "They print different chances, so the work differs too."
    )


if __name__ == "__main__":
    main()
