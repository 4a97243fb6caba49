"""The pairing code: one at a time, good once, and only for a while."""

import secrets
from collections import deque
from collections.abc import Callable

from suture_kernel.errors import PairingFailed

# Nothing that can be misread: no 0 or O, no 1, I or L.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
CODE_MINUTES = 15
WRONG_CODES_A_MINUTE = 10


class PairingCodes:
    def __init__(
        self, show: Callable[[str], None], announce: Callable[[], None], now: Callable[[], float]
    ) -> None:
        """`show` prints a code in the terminal. `announce` tells the GM screen that it has changed."""
        self._show, self._announce, self._now = show, announce, now
        self._wrong: deque[float] = deque(maxlen=WRONG_CODES_A_MINUTE)
        self.current: str | None = None
        self._shown: str | None = None
        self._expires = 0.0

    def issue(self) -> None:
        self._replace()
        self._show_once()

    def expire(self) -> None:
        """The terminal is left alone until someone tries to pair, or it would fill with codes."""
        if self.current and self._now() >= self._expires:
            self._replace()

    def check(self, typed: str) -> None:
        if len(self._wrong) == WRONG_CODES_A_MINUTE and self._now() - self._wrong[0] < 60:
            raise PairingFailed("Too many wrong codes. Wait a minute, then try again.")
        self.expire()
        if not self.current or not secrets.compare_digest(_letters(typed), _letters(self.current)):
            self._wrong.append(self._now())
            self._show_once()
            raise PairingFailed(
                f"That is not the pairing code. Each works once, and expires after {CODE_MINUTES} minutes."
                " Type the latest one that the daemon shows."
            )

    def _replace(self) -> None:
        letters = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        self.current, self._expires = f"{letters[:3]}-{letters[3:]}", self._now() + CODE_MINUTES * 60
        self._announce()

    def _show_once(self) -> None:
        if self.current and self.current != self._shown:
            self._shown = self.current
            self._show(self.current)


def _letters(code: str) -> bytes:
    return "".join(letter for letter in code.upper() if letter.isalnum()).encode()
