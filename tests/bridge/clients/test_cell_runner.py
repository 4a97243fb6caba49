"""Finding the daemon, choosing a campaign, and running each cell at most once."""

import json

import pytest
from websockets.exceptions import ConnectionClosedOK

from suture_bridge.clients import cell_runner, link
from suture_bridge.clients.cell_runner import CellRunner, Interrupted
from suture_bridge.clients.link import Channel, DaemonAbsent, Refusal
from suture_engine.model.errors import SutureError
from tests.bridge.clients.daemon import said


@pytest.fixture
def mishap(monkeypatch):
    """Breaks the next execute_request, before or after the daemon has had it. Returns what was sent."""

    def arrange(failure, *, delivered, then=lambda: None):
        execute, sent = Channel.execute, []

        def broken(channel, *request):
            monkeypatch.setattr(Channel, "execute", execute)
            sent.extend(request)
            if delivered:
                execute(channel, *request)
            then()
            raise failure

        monkeypatch.setattr(Channel, "execute", broken)
        return sent

    return arrange


def test_it_attaches_to_the_one_campaign_that_is_not_practice(daemon, runner):
    daemon.play("add Ann hp=5", "practice")
    assert said(runner, "show Ann").startswith("Campaign: tomb\nAnn: 14/14 HP")


def test_with_no_campaign_it_plays_at_the_practice_table_and_stays_there(empty, runner):
    assert said(runner, "add Ann hp=5").endswith("Campaign: practice\nDone.")
    empty.play("add Ann hp=14")
    said(runner, "hit Ann 1")
    assert (empty.hp("Ann", "practice"), empty.hp("Ann")) == (4, 14)


def test_among_several_campaigns_one_must_be_chosen(daemon, runner):
    daemon.play("add Ann hp=5", "Old Keep")
    with pytest.raises(SutureError, match='`campaign "Old Keep"`, `campaign tomb`'):
        said(runner, "hit Ann 1")
    said(runner, 'CAMPAIGN "old keep"\nhit Ann 1')
    assert (daemon.hp("Ann", "Old Keep"), daemon.hp("Ann")) == (4, 14)
    assert said(runner, "campaign") == '* "Old Keep"\n  tomb'


def test_a_mistyped_campaign_is_not_made_and_its_cell_does_not_run(daemon, runner):
    said(runner, "campaign tomb")
    with pytest.raises(
        Refusal, match=r"line 1: .*Did you mean 'tomb'\? You are still in 'tomb'.*campaign new"
    ):
        said(runner, "campaign tmob\nhit Ann 1")
    assert (runner.link.campaigns(), daemon.hp("Ann")) == (["tomb"], 14)


def test_a_new_campaign_is_made_only_under_a_new_name(daemon, runner):
    with pytest.raises(Refusal, match="exists already"):
        said(runner, "campaign new TOMB")
    said(runner, "campaign new crypt\nadd Ann hp=3")
    assert daemon.hp("Ann", "crypt") == 3


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("hit Bob 1", "Unknown patient"),
        ("hepl", "Did you mean 'help'"),
        ("campaign tomb", "one campaign"),
        ('show "A', "quot"),
    ],
)
def test_a_failure_names_the_cells_own_line_and_changes_nothing(daemon, runner, last, cause):
    with pytest.raises(Refusal, match=f"^line 6: .*{cause}"):
        said(runner, f"\ufeffcampaign tomb\r\n\r\nhelp hit\n# a comment\nhit Ann 1\n{last}")
    assert daemon.hp("Ann") == 14


def test_a_cell_too_large_for_a_frame_is_refused_before_it_is_sent(daemon, runner):
    with pytest.raises(Refusal, match="A cell may have at most"):
        said(runner, "hit Ann 1\n" * 110_000)


def test_an_absent_daemon_is_named_and_found_when_it_is_back(daemon, runner):
    said(runner, "hit Ann 1")
    daemon.stop()
    with pytest.raises(DaemonAbsent, match=r"not running .*Start `suture`.*Nothing was changed"):
        said(runner, "hit Ann 1")
    assert "hit NAME N" in said(runner, "help hit")
    daemon.start()
    assert "[HP 13 -> 12]" in said(runner, "hit Ann 1")


def test_a_stale_or_damaged_connection_file_is_explained(daemon, tmp_path):
    file = tmp_path / "connection.json"
    file.write_text(
        json.dumps({**json.loads((daemon.data / file.name).read_text()), "token": "of-last-week"})
    )
    with pytest.raises(DaemonAbsent, match="not running"):
        said(CellRunner(tmp_path), "show Ann")
    file.write_text("{")
    with pytest.raises(DaemonAbsent, match="damaged"):
        said(CellRunner(tmp_path), "show Ann")


@pytest.mark.parametrize("delivered", [True, False])
def test_a_restart_in_the_middle_of_a_cell_applies_it_once(daemon, runner, mishap, delivered):
    mishap(ConnectionResetError, delivered=delivered, then=daemon.restart)
    assert "[HP 14 -> 11]" in said(runner, "hit Ann 3")
    assert daemon.hp("Ann") == 11


@pytest.mark.parametrize(("delivered", "verdict"), [(True, ", was applied"), (False, ", was not applied")])
def test_a_cell_left_in_doubt_is_safe_to_run_again(daemon, runner, mishap, monkeypatch, delivered, verdict):
    monkeypatch.setattr(cell_runner, "RESTART_SECONDS", 0.1)
    mishap(ConnectionResetError, delivered=delivered, then=daemon.stop)
    with pytest.raises(DaemonAbsent, match="may or may not have been applied"):
        said(runner, "hit Ann 3")
    daemon.start()
    assert verdict in said(runner, "# Once more\nHit Ann 3")
    assert daemon.hp("Ann") == 11
    said(runner, "hit Ann 3")
    assert daemon.hp("Ann") == 8


def test_an_interrupt_that_comes_too_late_says_so(daemon, runner, mishap):
    mishap(KeyboardInterrupt, delivered=True)
    with pytest.raises(Interrupted, match="already been applied"):
        said(runner, "hit Ann 3")
    assert daemon.hp("Ann") == 11


def test_an_interrupted_cell_cannot_arrive_late(daemon, runner, mishap):
    sent = mishap(KeyboardInterrupt, delivered=False)
    with pytest.raises(Interrupted, match="Nothing was changed"):
        said(runner, "hit Ann 3")
    with pytest.raises(Refusal, match="already used"), runner.link.open("tomb") as channel:
        channel.execute(*sent)
    assert daemon.hp("Ann") == 14


def test_hp_history_leaves_out_what_was_undone_and_follows_only_a_current_chart(daemon, runner):
    text = said(runner, "hit Ann 3\nshow Ann\nhit Ann 4\nundo\nheal Ann 1\nshow Ann")
    assert [line for line in text.split("\n") if "HP history" in line] == ["  HP history: 14, 11, 12"]
    assert text.index("Ann: 11/14") < text.index("Ann: 12/14") < text.index("HP history")


def test_a_mistake_in_the_house_rules_is_told_once(daemon, runner):
    (daemon.data / "house-rules.toml").write_text("[bleed-stun.bleeding]\nstop_dl = 'ten'\n")
    daemon.restart()
    assert ["stop_dl" in said(runner, "show Ann") for _ in range(2)] == [True, False]


def test_54_a_campaigns_name_needs_no_quotes_and_outranks_new(daemon, runner):
    said(runner, "campaign new New Dawn\ncampaign tomb\ncampaign new dawn")
    assert (runner.campaign.name, sorted(runner.link.campaigns())) == ("New Dawn", ["New Dawn", "tomb"])


def test_a_connection_is_shared_for_a_moment_and_never_after_a_failure(daemon, runner, monkeypatch):
    monkeypatch.setattr(link, "LINGER_SECONDS", 60)
    with runner.link.open("tomb") as first:
        pass
    with pytest.raises(Refusal), runner.link.open("tomb") as second:
        second.execute("1", "hit Bob 1")
    monkeypatch.setattr(link, "LINGER_SECONDS", 0)
    with runner.link.open("tomb") as third:
        assert second is first is not third
    with pytest.raises(ConnectionClosedOK):
        third.socket.recv(30)
