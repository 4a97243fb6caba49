"""Which nights count, for rules that pay once a night.

A night is 8 unbroken hours of rest. It counts if it ends at least a `gap` after the last one that counted,
so going to bed early loses nothing. One that would end sooner counts once the same rest has lasted that
long. Within one rest, nights are a day apart.

A rule set keeps `since` in its state: the seconds since a night last counted, or None once that is too long
ago to matter. It is the patient's own time, so it works where the world's clock never moves.
"""

from suture_engine.model.durations import DAY, say_duration, spell_duration
from suture_engine.model.events import because

from .context import AnyContext, Rest


def until_night(rest: Rest, since: int | None, gap: int, not_before: int = 0) -> int:
    """Seconds of this rest until a night counts."""
    if since is not None and since < rest.elapsed:
        return max(until_forgotten(since, gap), not_before)
    wait = max(rest.sleep - rest.elapsed, 0 if since is None else gap - since, not_before)
    return wait if wait > 0 else rest.until_waking


def until_forgotten(since: int, gap: int) -> int:
    """Seconds until the last night no longer matters: a day after it, or as many days as the gap needs."""
    return max(1, max(1, -(-gap // DAY)) * DAY - since)


def age(since: int | None, seconds: int, gap: int) -> int | None:
    """What `since` becomes once `seconds` have passed."""
    return None if since is None or seconds >= until_forgotten(since, gap) else since + seconds


def ends_too_soon(rest: Rest, seconds: int, until: int) -> bool:
    """Whether a rest's first sleep ends after `seconds`, with a night that counts still `until` away."""
    return rest.sleep - rest.elapsed == seconds < until


def tell_too_soon(seconds_short: int, gap: int, ctx: AnyContext) -> None:
    step = f"It counts if the rest goes on for another {say_duration(seconds_short, at_least=True)}."
    assumption = f"A night is unbroken, and ends at least {spell_duration(gap)} after the last that counted."
    reason = because("Rest", step, assumption=assumption)
    ctx.tell_gm("too-soon", "Too soon for another night's sleep", reason)
