"""The report of a rest or a journey: who is fit when, as a timeline, and the little else that cannot wait.

It is made from the step's *courses* (`suture_engine/play/courses.py`). Each patient has one for the GM and
one for the table, and the caller's events say who is reading: a player's hold only the table's.
"""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from suture_engine.model.courses import Phase, Stretch
from suture_engine.model.durations import DAY, say_duration
from suture_engine.model.events import Audience, Event, hp_span
from suture_engine.play.patch_up_summary import SUPPLIES
from suture_engine.play.travel import PAUSED, SUMMED_UP
from suture_engine.time.skips import STOPPED

from ..history.replay import by_patient

NEWS = {
    STOPPED,
    PAUSED,
    SUPPLIES,
    "warning",
    "patched",
    "save-pending",
    "symptoms",
    "worsened",
    "cured",
    "dying",
    "dead",
}
"""The kinds of event that the report says outright. The rest are left to the reasons."""
MOST_NOTES = 6
MOST_MARKS = 7
DAYS_BETWEEN_MARKS = (1, 2, 3, 5, 7, 10, 15, 30, 60, 100, 200, 365, 1000, 2000, 10_000)


@frozen
class Band:
    """One stretch of a row's bar."""

    phase: Phase
    share: float
    """Of the bar's width."""
    label: str


@frozen
class RestRow:
    patient: str
    name: str
    hp: tuple[int, int] | None
    outcome: str
    """Such as "Fit on day 6" or "13 days to go"."""
    phase: Phase
    """At the end."""
    bands: tuple[Band, ...]
    """Empty where the time was too short for a bar to say anything."""
    news: tuple[str, ...]


@frozen
class Mark:
    """A day on the scale over the bars."""

    label: str
    at: float
    """Its middle, as a share of the width."""


@frozen
class RestReport:
    heading: str
    marks: tuple[Mark, ...]
    rows: tuple[RestRow, ...]
    notes: tuple[str, ...]
    """What concerns everyone, or someone who has no row."""


def rest_report(events: Sequence[Event], name_of: Callable[[str], str]) -> RestReport | None:
    """None for any other step, and for a rest that was played before courses were kept."""
    courses = [event for event in events if event.course]
    if not courses:
        return None
    told = by_patient(event for event in events if not event.course)
    audience = Audience.GM if any(each.audience is Audience.GM for each in courses) else Audience.TABLE
    # A game system's rest can reach us in parts.
    parts = by_patient(each for each in courses if each.audience is audience)
    stretches = {
        who: [each for part in theirs for each in part.course] for who, theirs in parts.items() if who
    }
    seconds = max(sum(each.seconds for each in course) for course in stretches.values())
    rows = tuple(
        _row(who, name_of(who), course, parts[who][-1].text, told.get(who, []), seconds)
        for who, course in stretches.items()
    )
    general = told.get(None, [])
    times = [each.text for each in general if each.kind == "time"]
    heading = times[-1] if times else f"After {say_duration(seconds)}"
    notes = [each.text for each in general if each.kind not in ("time", "patch-up") and not each.is_detail]
    for who in (each for each in told if each and each not in stretches):
        notes += (f"{name_of(who)}: {text}" for text in _news(told[who]))
    return RestReport(heading, tuple(_marks(seconds)), rows, tuple(notes[:MOST_NOTES]))


def _row(
    patient: str, name: str, course: list[Stretch], ahead: str, told: list[Event], seconds: int
) -> RestRow:
    last, since = course[-1].phase, _since(course)
    outcome = f"{ahead} {_when(since, seconds)}" if since and last in (Phase.FIT, Phase.DEAD) else ahead
    bands = tuple(_bands(course, seconds)) if seconds > DAY else ()
    return RestRow(patient, name, hp_span(told), outcome, last, bands, _news(told))


def _since(course: list[Stretch]) -> int:
    """When their last phase began."""
    last_other = max(
        (index for index, each in enumerate(course) if each.phase != course[-1].phase), default=-1
    )
    return sum(each.seconds for each in course[: last_other + 1])


def _when(time: int, seconds: int) -> str:
    return f"on day {_day(time)}" if seconds > DAY else f"after {say_duration(time)}"


def _day(time: int) -> int:
    """The day that has run up to that time. The first is 1."""
    return -(-time // DAY)


def _bands(course: list[Stretch], seconds: int) -> Iterator[Band]:
    time = 0
    for each in course:
        if each.seconds:
            first, last = _day(time + 1), _day(time + each.seconds)
            days = f"Day {first}" if first == last else f"Days {first} to {last}"
            what = ", ".join(each.statuses) or each.phase.capitalize()
            yield Band(each.phase, each.seconds / seconds, f"{days}: {what}")
        time += each.seconds


def _marks(seconds: int) -> Iterator[Mark]:
    if seconds <= DAY:
        return
    days = seconds / DAY
    step = next(each for each in DAYS_BETWEEN_MARKS if days / each <= MOST_MARKS)
    for day in range(step, round(days) + 1, step):
        yield Mark(f"Day {day}" if day == step else str(day), (day - 0.5) / days)


def _news(told: list[Event]) -> tuple[str, ...]:
    """Each warning and each spending once, and of any other kind the latest."""
    news = (each for each in told if each.kind in NEWS and not each.is_detail)
    latest = {each.text if each.kind in ("warning", SUPPLIES) else each.kind: each.text for each in news}
    # If anything follows, the rest went on, and that night may have counted after all.
    happened = [each for each in told if each.kind not in SUMMED_UP and not each.is_detail]
    return (*latest.values(), *(each.text for each in happened[-1:] if each.kind == "too-soon"))
