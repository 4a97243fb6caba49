"""The manual's examples and links."""

import re
from pathlib import Path

import pytest

from suture_kernel.language.interpreter import COMMANDS
from tests.playing import Table

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS_PAGE = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_languages_example_plays():
    (example,) = re.findall(r"```suture\n(.*?)```", COMMANDS_PAGE, re.DOTALL)
    with Table() as table:
        (vincent,) = table.play(example).results
    assert (vincent["hp"], vincent["bleeding"]) == (2, 0)


def test_every_command_is_described():
    assert [name for name in COMMANDS if not re.search(rf"`{name}[ `]", COMMANDS_PAGE)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_it(page):
    def anchors(target):
        headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(target, anchor) for target, anchor in links if anchor not in anchors(target or page.name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_file_that_is_named_exists(page):
    sources = [
        path.as_posix()
        for folder in ("engine", "bridge", "foundry-module/src", "scripts", "tests", "benchmarks", "examples")
        for path in (ROOT / folder).rglob("*.*")
    ]
    named = re.findall(r"`([\w/-]+\.(?:py|ts))`", page.read_text(encoding="utf-8"))
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in sources)] == []


def test_the_pictures_are_those_that_the_script_takes_and_each_is_described():
    script = (ROOT / "tests" / "browser" / "pictures.py").read_text(encoding="utf-8")
    taken = {ROOT / "docs" / "pictures" / name for name in re.findall(r'take\("(.+?)"', script)}
    shown = [
        (description, page.parent / target)
        for page in PAGES
        for description, target in re.findall(r"!\[(.*?)\]\((.+?)\)", page.read_text(encoding="utf-8"))
    ]
    assert {picture for _, picture in shown} == taken == set((ROOT / "docs").rglob("*.png"))
    assert [picture for description, picture in shown if not description] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / target for target in re.findall(r"\]\(([^)#]+)", PAGES[0].read_text(encoding="utf-8"))}
    assert [page for page in PAGES[1:] if page not in listed] == []
