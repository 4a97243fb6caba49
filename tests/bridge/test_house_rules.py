import json
import re
import shlex
from pathlib import Path

import pytest

from suture_bridge.house_rules import load_house_rules
from suture_engine.house_rules.overlay import MOST_CHARACTERS
from suture_engine.rules.tables import table_text
from suture_engine.rulesets import installed_rulesets
from tests.command import run_suture

SAMPLE = "# Zoë's table\n[bleed-stun.house]\ndefault_hp = 33\n"
MANUAL = Path(__file__).parents[2] / "docs" / "house-rules-file.md"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def suture(command, stdin=""):
    return run_suture(*shlex.split(command), stdin=stdin)


def saved(content):
    file = Path("house-rules.toml")
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def test_rules_lists_every_rule_set_with_its_summary():
    lines = suture("rules").stdout.splitlines()
    for line, rules in zip(lines, installed_rulesets().values(), strict=True):
        assert (line.split()[0], line.endswith(rules.summary)) == (rules.id, True)


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_an_editable_copy_keeps_the_comments_passes_the_checks_and_changes_nothing(ruleset):
    copy = suture(f"rules show {ruleset.upper()}").stdout
    comments = re.findall("#.*", table_text(f"suture_engine.rulesets.{ruleset.replace('-', '_')}"))
    assert re.findall("#.*", copy)[-len(comments) :] == comments
    assert load_house_rules(saved(copy)).overlay == ""
    assert "nothing differs" in suture("rules check house-rules.toml").stdout


def test_all_the_copies_fit_in_one_file():
    copies = "".join(suture(f"rules show {ruleset}").stdout for ruleset in installed_rulesets())
    assert load_house_rules(saved(copies)).overlay == ""


def test_saving_a_copy_never_overwrites_a_file():
    assert suture("rules show bleed-stun --save mine.toml").returncode == 0
    again = suture("rules show bleed-stun --save mine.toml")
    assert (again.returncode, again.stderr.startswith("suture: Cannot create mine.toml")) == (1, True)
    assert Path("mine.toml").read_text("utf-8") == suture("rules show bleed-stun").stdout


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_file_reads_the_same_however_an_editor_saved_it(mark, line_end):
    file = saved(mark + SAMPLE.replace("\n", line_end))
    assert json.loads(load_house_rules(file).overlay) == {"bleed-stun": {"house": {"default_hp": 33}}}


def test_no_break_spaces_from_a_web_page_read_as_spaces():
    assert load_house_rules(saved(SAMPLE.replace(" ", "\xa0"))) == load_house_rules(saved(SAMPLE))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read house-rules.toml"),
        (SAMPLE.encode("utf-16"), "choosing UTF-8"),
        ("#" * (MOST_CHARACTERS + 1), "at most 250,000 characters"),
        (SAMPLE + "gritty = True", "line 4, 'gritty = True': Invalid value. Text and dice go in"),
        (SAMPLE + "default_hp = 3\n", "line 4, 'default_hp = 3': Cannot overwrite a value. A heading or"),
        (SAMPLE + "parts = [\n\n", "line 4, 'parts = ['"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "9" * 5000, "thousands of digits"),
        ("[house]\ndefault_hp = 3", "house: Unknown rule set 'house'."),
        (SAMPLE + '"\\u001b[2J" = 1\nround_seconds = 0.5', "2 mistakes:\n  bleed-stun.house."),
    ],
    ids=lambda value: ascii(value)[-30:],
)
@pytest.mark.parametrize("command", ["rules check", "run - --house-rules"])
def test_a_broken_file_is_explained_on_standard_error_before_anything_is_played(command, content, cause):
    if content:
        saved(content)
    done = suture(f"{command} house-rules.toml", "add Ann\nshow Ann")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "\x1b" not in done.stderr


def test_a_run_plays_by_the_house_rules_and_says_so_except_in_json():
    saved(SAMPLE)
    text, data = (
        suture(f"run - --house-rules house-rules.toml {option}", "add Ann\nshow Ann").stdout
        for option in ("", "--json")
    )
    assert text.startswith("House rules from house-rules.toml apply")
    assert json.loads(data)["hp"] == 33


def examples():
    """In the manual, a `toml` block is the file, and a `console` block after it is what that file does."""
    return re.findall(r"```toml\n(.*?)```.*?```console\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)


def test_every_example_in_the_manual_does_what_it_shows():
    assert len(examples()) == MANUAL.read_text("utf-8").count("```toml") > 0
    for content, shown in examples():
        saved(content)
        command, _, output = shown.partition("\n")
        done = suture(command.removeprefix("$ suture "))
        assert done.stdout + done.stderr == output


def test_the_manuals_wound_table_plays_as_its_comments_say():
    (game,) = re.findall(r"```suture\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    saved(next(content for content, _ in examples() if "lingering" in content))
    told = suture("run - --house-rules house-rules.toml", stdin=game).stdout
    assert [comment in told for comment in re.findall("# (.*)", game)] == [True, True]
