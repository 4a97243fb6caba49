"""A long wait on a chart is not counted out to the second."""

import pytest


@pytest.mark.parametrize(
    ("rules", "harm", "wording"),
    [
        ("bleed-stun", "do Ann add-wound at=head", "Heals in 10 days."),
        ("bleed-stun", "dice 20\nexpose Ann cholera", "Shows in 12 hours."),
        ("injury-bands", "hit Ann 1", "Their day ends in 1 day."),
        ("old-school", "hit Ann 1", "Recuperation Check in 1 day "),
        ("wound-levels", "do Ann add-wound level=moderate", "tested in 1 day."),
    ],
)
def test_a_round_later_the_chart_still_says_the_whole_time(table, rules, harm, wording):
    table.play(f"rules {rules}\nadd Ann\n{harm}\nwait 6s")
    sections = table.chart("ann")["sections"]
    assert wording in " ".join(f"{each['text']} {each['detail']}" for s in sections for each in s["findings"])


def test_time_that_passes_is_rounded_and_its_reason_stays_exact(table):
    told = table.play("add Ann\nwait 9d23h59m54s")
    assert told.line("time")["text"] == "10 days passed"
    assert told.why("time").endswith("Exactly 9d 23h 59m 54s.")
