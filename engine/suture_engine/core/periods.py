"""Things that come round again and again, counted as the seconds since the last time.

A GM may shorten a period below what has already elapsed. It then falls due once, a second later.
"""


def until_next(elapsed: int, period: int) -> int:
    return max(1, period - elapsed)


def advance(elapsed: int, period: int, seconds: int) -> tuple[int, int]:
    """How many times it falls due within `seconds`, and what has then elapsed since the last."""
    first = until_next(elapsed, period)
    if seconds < first:
        return 0, elapsed + seconds
    more, elapsed = divmod(seconds - first, period)
    return 1 + more, elapsed
