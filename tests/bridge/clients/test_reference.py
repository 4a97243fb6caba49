"""Completion, inspection and help."""

import pytest

from suture_bridge.clients.cell_runner import CellRunner
from suture_bridge.clients.outputs import as_text
from suture_kernel.language.manual import COMMAND_PAGES
from tests.bridge.clients.daemon import said, started


@pytest.fixture(scope="module")
def party(tmp_path_factory):
    with started(tmp_path_factory.mktemp("data")) as daemon:
        daemon.play('add Ann\nadd "Old Tom"\nadd "O\'Hara"\nkind Goblin con=8')
        yield CellRunner(daemon.data)


def completed(runner, code):
    """Each way to finish the code, whose cursor is at | or else at its end."""
    head, _, tail = code.partition("|")
    found = runner.reference.complete(head + tail, len(head))
    return [head[: found.start] + match.text + tail for match in found.matches]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("H", ["host", "hit", "heal", "help"]),
        ("hit o", ['hit "Old Tom"', 'hit "O\'Hara"']),
        ('hit "Old ', ['hit "Old Tom"']),
        ("show Ann\nhit A| 3\nnext", ["show Ann\nhit Ann 3\nnext"]),
        ("add Zed\nshow z", ["add Zed\nshow Zed"]),
        ("hit Ann ", []),
        ("hit Old T", ['hit "Old Tom"']),
        ("hit Old ", ['hit "Old Tom"']),
        ("hit Old Tom 5 pi", ["hit Old Tom 5 pierce"]),
        ("hit «Old", ['hit "Old Tom"']),
        ("treat O'Hara stitch by=Old T", ['treat O\'Hara stitch by="Old Tom"']),
        ("add Big Zed minion\nshow b", ['add Big Zed minion\nshow "Big Zed"']),
        ("hit Ann 5 pi", ["hit Ann 5 pierce"]),
        ("hit Ann 5 fire cr", ["hit Ann 5 fire crit"]),
        ("hit Ann 5 crit at=left-f", ["hit Ann 5 crit at=left-foot"]),
        ("treat Ann st", ["treat Ann stop-bleeding", "treat Ann stitch"]),
        ('treat "Old Tom" stitch by=ol', ['treat "Old Tom" stitch by="Old Tom"']),
        ("treat Ann first-aid m", ["treat Ann first-aid mishap"]),
        ("treat Ann stitch by=Ann b", []),
        ("expose Ann c", ["expose Ann cholera", "expose Ann cyanide"]),
        ("add Bo con", ["add Bo con=", "add Bo conditioning="]),
        ("add Bo kind=g", ["add Bo kind=Goblin"]),
        ("do Ann add-b", ["do Ann add-bleed"]),
        ("do Ann add-bleed r", ["do Ann add-bleed rate="]),
        ("odds Ann rounds=5 treat=stop", ["odds Ann rounds=5 treat=stop-bleeding"]),
        ("rest 8h wa", ["rest 8h warm"]),
        ("combat Ann a", []),
        ("rules old", ["rules old-school"]),
        ("campaign t", ["campaign tomb"]),
        ("help dy", ["help dying", "help dysentery"]),
        ("next # sh", []),
    ],
)
def test_completion(party, code, expected):
    assert completed(party, code) == expected


def test_completion_follows_the_rules_in_force(daemon, runner):
    daemon.play("rules old-school")
    assert completed(runner, "treat Ann st") == ["treat Ann stabilize"]


def test_without_a_daemon_commands_still_complete(tmp_path):
    assert (completed(CellRunner(tmp_path), "sh"), completed(CellRunner(tmp_path), "show ")) == (["show"], [])


def test_patients_who_share_a_name_complete_as_ids(daemon, runner):
    goblins = [
        {"patient": f"Token.{id}", "name": "Goblin", "party": False, "hidden": False, "hp": 7, "max_hp": 7}
        for id in "ab"
    ]
    with runner.link.open("tomb") as channel:
        channel.ask("report_request", readings=goblins)
    assert completed(runner, "hit Gob") == ["hit Token.a", "hit Token.b"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("hit Ann 5 pier|cing", "Effect of each step: Bleed, Bleed, Stun"),
        ("hit A|nn 5", "hit NAME N"),
        ("next\nodds Ann treat=stop-bleeding|", "DL 10, plus 2"),
        ("expose Ann |cholera", "Severity: 6"),
        ("downed|", "conscious is DL 10"),
    ],
)
def test_inspection(party, code, expected):
    found = party.reference.inspect(code.replace("|", ""), code.index("|"))
    assert expected in " ".join(as_text(found).split())


def test_help_quotes_house_rules_and_says_so(daemon, runner):
    (daemon.data / "house-rules.toml").write_text("[bleed-stun.bleeding]\nstop_dl = 13\n")
    daemon.restart()
    text = said(runner, "help Stop Bleeding")
    assert "DL 13, plus 2" in text
    assert "House rule: Changes bleeding.stop_dl from 10 to 13" in text


def test_help_lists_commands_and_topics_and_suggests(party):
    assert all(page.text for page in COMMAND_PAGES.values())
    assert all(word in said(party, "help") for word in ("campaign [[new] NAME]", "grave-rot", "stitch"))
    assert "Did you mean 'cholera'?" in said(party, "help colera")
