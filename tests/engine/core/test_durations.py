import pytest

from suture_engine.core.durations import format_duration, format_time_left, parse_duration
from suture_engine.core.errors import Refused


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("30s", 30), ("10m", 600), ("8H", 28_800), ("7d", 604_800), ("1h30m", 5400), ("0s", 0)],
)
def test_a_duration_is_read_in_any_letter_case(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "10", "h", "-5m", "1.5h", "3w", "5 m", "٣s", "9" * 5000 + "s"], ids=len)
def test_anything_else_is_refused_with_examples(text):
    with pytest.raises(Refused, match=r"is not a duration\. Write it like 30s"):
        parse_duration(text)


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0s"), (60, "1m"), (3605, "1h 5s"), (90_061, "1d 1h 1m 1s")]
)
def test_a_duration_is_written_without_empty_units(seconds, text):
    assert format_duration(seconds) == text


@pytest.mark.parametrize(
    ("left", "text"),
    [
        ("0s", "1s"),
        ("59m54s", "59m 54s"),
        ("1h", "1h"),
        ("1h1s", "1h 1m"),
        ("23h59m1s", "1d"),
        ("1d1s", "1d 1h"),
        ("9d23h59m54s", "10d"),
    ],
)
def test_time_left_is_rounded_up_to_two_units(left, text):
    assert format_time_left(parse_duration(left)) == text
