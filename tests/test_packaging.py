"""Suture as a stranger gets it: installed from a git URL, and run far from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
SOURCES = ("bridge", "engine", "foundry-module", "scripts", "pyproject.toml", "README.md", ".gitignore")


@pytest.fixture(scope="module")
def suture(tmp_path_factory):
    """From a repository of the working tree, so that what is not yet committed is tested too."""
    home = tmp_path_factory.mktemp("stranger")
    repository, environment = home / "repository", home / "environment"
    repository.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("node_modules"))
        else:
            shutil.copy(ROOT / name, repository)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for git in (["init", "--quiet"], ["add", "."], [*author, "commit", "--quiet", "--message", "Snapshot"]):
        subprocess.run(["git", *git], cwd=repository, check=True)

    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(environment)}))
    subprocess.run([scripts / "pip", "install", "--quiet", f"git+{repository.as_uri()}"], check=True)
    repository.rename(home / "out-of-reach")

    def run(*arguments):
        return subprocess.run([scripts / "suture", *arguments], cwd=home, capture_output=True, text=True)

    return run


def test_the_demo_plays_the_rulebooks_example(suture):
    demo = suture("demo")
    assert (demo.returncode, demo.stderr) == (0, "")
    told = demo.stdout
    for moment in (
        "ws://127.0.0.1:",
        "[HP 14 -> 4]",
        "[HP 4 -> 2]",
        "= 12 against 14",
        "[HP 2 -> 0]",
        "= 15 against 14",
    ):
        assert moment in told
        told = told[told.index(moment) :]


def test_the_wheel_carries_the_built_module(suture, tmp_path):
    (tmp_path / "Data").mkdir()
    assert suture("install-module", "--foundry-data", tmp_path).returncode == 0
    module = tmp_path / "Data" / "modules" / "suture"
    manifest = json.loads((module / "module.json").read_text(encoding="utf-8"))
    named = [*manifest["esmodules"], manifest["styles"][0]["src"], manifest["languages"][0]["path"]]
    assert manifest["id"] == "suture"
    assert all((module / name).stat().st_size > 1000 for name in named)
    assert (module / "icons" / "suture.svg").exists()


def test_a_folder_that_is_not_foundrys_is_refused(suture, tmp_path):
    refusal = suture("install-module", "--foundry-data", tmp_path)
    assert (refusal.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "User Data Path" in refusal.stderr
