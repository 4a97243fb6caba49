"""The example rule set, installed and played as docs/writing-a-rule-set.md says."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from examples import scratches
from suture_engine.glossary import explain
from suture_engine.rulesets import installed_rulesets

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "scratches"
PAGE = (ROOT / "docs" / "writing-a-rule-set.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_copying_its_folder_is_all_that_it_takes_to_play_it(tmp_path):
    engine = shutil.copytree(ROOT / "engine" / "suture_engine", tmp_path / "suture_engine")
    shutil.copytree(EXAMPLE, engine / "rulesets" / "my_rules")
    house_rules = tmp_path / "house-rules.toml"
    house_rules.write_text("[my-rules]\nloss_per_round = 2\n", encoding="utf-8")
    (game,) = blocks("suture")

    def run(script, *options):
        done = subprocess.run(
            [sys.executable, "-m", "suture_bridge", "run", "-", *options],
            input=script,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT / "bridge")])},
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    # 14 HP, less 6, less a turn's bleeding. The bandage then holds through the hour.
    bleeding, bandaged = map(json.loads, run(game, "--json").splitlines())
    assert (bleeding["hp"], bleeding["statuses"]) == (7, ["bleeding"])
    assert (bandaged["hp"], bandaged["statuses"]) == (7, [])
    assert json.loads(run(game, "--json", "--house-rules", str(house_rules)).splitlines()[-1])["hp"] == 6

    # Bob is the abler, so he tries first. His 8 + 2 meets DL 10.
    patched = run("rules my-rules\nadd Ann hp=14\nadd Bob medicine=2\nhit Ann 6\ndice 8\npatch-up")
    assert "Bleeding stopped (Bob)" in patched


def test_help_explains_it_with_its_own_numbers():
    (found,) = explain("bandage", scratches.RULES, scratches.RULES)
    assert "against DL 10." in found.text


def test_it_is_not_offered_as_a_rule_set():
    assert "scratches" not in installed_rulesets()


def test_the_page_quotes_the_example_as_it_is():
    source = "".join((EXAMPLE / name).read_text(encoding="utf-8") for name in ("__init__.py", "tables.toml"))
    quoted = blocks("python") + blocks("toml")
    assert quoted
    assert [block for block in quoted if block not in source] == []
