"""Setting Python up so that one campaign's long skip puts no pause into another's turn."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

SWITCH_SECONDS = 0.00001
"""A turn gives up the interpreter's lock several times in each of its 50 queries, and can wait this long to
get it back. Python's own 5 ms would add up to a second.
"""
MINOR_COLLECTIONS_TO_A_FULL_ONE = 1000
"""Python's own 10 would stop every thread to go through a skip's events, again and again."""
FULL_COLLECTION_SECONDS = 300
"""By the clock instead, or what closed connections leave behind would pile up."""


@contextmanager
def sharing_the_interpreter() -> Iterator[None]:
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*thresholds[:2], MINOR_COLLECTIONS_TO_A_FULL_ONE)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
