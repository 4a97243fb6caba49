"""A skip with too much falling due is refused early, and no other is.

Someone at rest who has lost HP has two things fall due a day: waking, and the day's end.
"""

import re

import pytest

from suture_engine.model.durations import DAY, parse_duration, say_duration
from suture_engine.time import skips
from tests.engine.table import Table


@pytest.fixture
def steps(monkeypatch):
    """Every step that is played, in a trial or in earnest."""
    played, advance = [], skips.Skip._advance
    monkeypatch.setattr(skips.Skip, "_advance", lambda *each: played.append(advance(*each)))
    return played


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(skips, "MOST_STEPS", 4000)
    monkeypatch.setattr(skips, "FIRST_FORECAST", 100)


def table_of(*groups):
    table = Table(seed=1)
    patients = (hp for how_many, hp in groups for _ in range(how_many))
    table.play("\n".join(f"add p{number} hp={hp}" for number, hp in enumerate(patients)))
    return table


@pytest.mark.parametrize(("patients", "days"), [(4, 36_500), (30, 36_500), (400, 365)])
def test_it_is_refused_after_a_thirtieth_of_the_steps(steps, patients, days):
    table = table_of((patients, "10/1000000"))
    advice = re.search(r"smaller parts, of up to (\d+)d\.", table.refused(f"rest {days}d"))
    assert 250_000 * 0.6 < patients * 2 * int(advice[1]) < 250_000
    assert len(steps) < 250_000 / 30
    assert table.hp("p0") == 10


@pytest.mark.usefixtures("small_limit")
def test_the_time_that_it_advises_goes_through():
    table = table_of((40, "10/100000"))
    advised = table.refused("rest 365d").split()[-1].removesuffix(".")
    assert f"{say_duration(parse_duration(advised))} of rest" in table.play(f"rest {advised}").texts


@pytest.mark.usefixtures("small_limit")
@pytest.mark.parametrize(
    ("groups", "days"),
    [
        ([(10, "10/100000")], 195),
        ([(3, "10/1000")], 36_500),
        ([(1, "10/100000"), (60, "10/20")], 1500),
    ],
    ids=["just under the limit", "well again long after the trial", "one invalid among many"],
)
def test_a_skip_that_stays_under_the_limit_is_played(groups, days):
    assert f"{say_duration(days * DAY)} of rest" in table_of(*groups).play(f"rest {days}d").texts


@pytest.mark.usefixtures("small_limit")
def test_a_skip_that_will_stop_for_the_party_in_time_is_played_until_then():
    table = table_of((150, "10/100000"))
    table.play("add Ann hp=50000\nhit Ann 5 pierce")
    assert "Is about to drop" in table.play("rest 365d").texts


@pytest.mark.usefixtures("small_limit")
def test_a_forecast_uses_none_of_the_tables_dice(monkeypatch):
    def outcome():
        table = table_of((20, "30"))
        table.play("\n".join(f"expose p{number} cholera" for number in range(20)))
        return table.play("rest 36500d force").lines

    with_forecast = outcome()
    monkeypatch.setattr(skips, "FIRST_FORECAST", 10**9)
    assert with_forecast == outcome()
