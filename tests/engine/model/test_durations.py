from random import Random

import pytest

from suture_engine.model.durations import format_duration, parse_duration, say_duration
from suture_engine.model.errors import Refused


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("30s", 30), ("10m", 600), ("8H", 28_800), ("7d", 604_800), ("1h30m", 5400), ("0s", 0)],
)
def test_a_duration_is_read_in_any_letter_case(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1h 30m", 5400),
        ("1.5h", 5400),
        (".5h", 1800),
        ("0.125h", 450),
        ("8 Hours", 28_800),
        (" 8\xa0hrs. ", 28_800),
        ("1 week", 604_800),
        ("1 month", 30 * 86_400),
        ("100 years", 36_500 * 86_400),
        ("3 rounds", 18),
        ("1m 2 rounds", 72),
        ("1 hour and 30 minutes", 5400),
        ("1 day, 2 hours, and 5 secs", 93_605),
        ("an hour", 3600),
        ("for a day", 86_400),
        ("half an hour", 1800),
        ("a half hour", 1800),
        ("an hour and a half", 5400),
        ("two and a half hours", 9000),
        ("a day and a half hour", 88_200),
        ("twenty-four hours", 86_400),
        ("forty five minutes", 2700),
        ("sixteen seconds", 16),
    ],
)
def test_54_a_duration_is_read_in_words_and_in_parts(text, seconds):
    assert parse_duration(text, round_seconds=6) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,5h", "decimals or thousands"),
        ("1,500s", "decimals or thousands"),
        ("1.500s", "decimals or thousands"),
        ("10", "10 has no unit"),
        ("1h30", "30 has no unit"),
        ("1 500s", "1 has no unit"),
        ("1:30", "minutes and seconds"),
        ("1.5s", "whole seconds"),
        ("3 rounds", "length of a round"),
    ],
)
def test_what_has_two_meanings_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_duration(text)


@pytest.mark.parametrize(
    "text",
    ["", "h", "-5m", "am", "5ms", "1h and", "3 turns", "1.2.3h", "٣s", "9" * 13 + "s", "1s" * 5000],
    ids=len,
)
def test_anything_else_is_refused_with_examples(text):
    with pytest.raises(Refused, match=r"is not a duration\. .*Write it like 30s"):
        parse_duration(text)


def test_every_printed_duration_is_read_back():
    random = Random(54)
    for seconds in (random.randrange(10 ** random.randint(1, 10)) for _ in range(2000)):
        assert parse_duration(format_duration(seconds)) == seconds
        assert abs(parse_duration(say_duration(seconds)) - seconds) <= seconds / 8
        assert seconds <= parse_duration(say_duration(seconds, at_least=True)) <= seconds * 1.25


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0s"), (60, "1m"), (3605, "1h 5s"), (90_061, "1d 1h 1m 1s")]
)
def test_a_duration_is_written_without_empty_units(seconds, text):
    assert format_duration(seconds) == text


@pytest.mark.parametrize(
    ("exact", "said"),
    [
        ("1s", "1 second"),
        ("42s", "42 seconds"),
        ("1m", "1 minute"),
        ("90s", "90 seconds"),
        ("2m24s", "2 and a half minutes"),
        ("12m6s", "12 minutes"),
        ("59m54s", "1 hour"),
        ("1h30m", "90 minutes"),
        ("1h59m54s", "2 hours"),
        ("4h50m", "5 hours"),
        ("23h59m1s", "1 day"),
        ("1d12h", "36 hours"),
        ("9d23h59m54s", "10 days"),
        ("10d6s", "10 days"),
        ("1095d", "3 years"),
    ],
)
def test_a_time_is_rounded_as_people_say_it(exact, said):
    assert say_duration(parse_duration(exact)) == said
