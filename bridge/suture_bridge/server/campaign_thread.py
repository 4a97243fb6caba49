"""A thread that does jobs for the event loop, one at a time and in order.

An executor would do, but its locks and its second future add 0.1 ms to every request.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

V = TypeVar("V")


class CampaignThread:
    def __init__(self) -> None:
        self._loop, self._is_stopped = asyncio.get_running_loop(), False
        self._jobs = SimpleQueue[tuple[Callable[[], object], asyncio.Future[Any]] | None]()
        Thread(target=self._work, daemon=True).start()

    def run(self, job: Callable[[], V]) -> asyncio.Future[V]:
        """Cancelling it drops the job, unless that has begun."""
        if self._is_stopped:
            raise RuntimeError("The campaign's thread has been stopped.")
        result = self._loop.create_future()
        self._jobs.put((job, result))
        return result

    def stop(self) -> None:
        """After the jobs that are waiting."""
        self._is_stopped = True
        self._jobs.put(None)

    def _work(self) -> None:
        # No job is named here, or its result would stay in memory until the next.
        while self._do_next():
            pass

    def _do_next(self) -> bool:
        if (waiting := self._jobs.get()) is None:
            return False
        job, result = waiting
        if not result.cancelled():
            try:
                self._hand_back(result, result.set_result, job())
            except StopIteration as error:
                # A future refuses it, and would never be done.
                self._hand_back(result, result.set_exception, RuntimeError(repr(error)))
            except BaseException as error:
                self._hand_back(result, result.set_exception, error)
        return True

    def _hand_back(self, result: asyncio.Future[Any], settle: Callable[[Any], None], value: object) -> None:
        # The loop may have been closed meanwhile.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: None if result.cancelled() else settle(value))
