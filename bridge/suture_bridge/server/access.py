"""Who may connect: programs on this computer, and browsers that were paired with a code."""

import hashlib
import ipaddress
import json
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from websockets.asyncio.server import ServerConnection

from ..errors import NotAuthorised, PairingFailed, StorageError
from .files import write_private_json

# Nothing that can be misread: no 0 or O, no 1, I or L.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
WRONG_CODES_A_MINUTE = 10


class Access:
    def __init__(
        self, data: Path, show_code: Callable[[str], None], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.local_token = secrets.token_urlsafe(32)
        self._file = data / "pairings.json"
        self._origins = self._read_pairings()
        self._show_code, self._now = show_code, now
        self._wrong_codes: deque[float] = deque(maxlen=WRONG_CODES_A_MINUTE)
        self._code: str | None = None
        self._sockets: WeakKeyDictionary[ServerConnection, str] = WeakKeyDictionary()

    def issue_code(self) -> None:
        self._code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        self._show_code(f"{self._code[:3]}-{self._code[3:]}")

    def pair(self, code: str, origin: str | None) -> str:
        """Trade the code, once, for a token that only this origin can use."""
        if origin is None or origin == "null":
            raise PairingFailed("Only a web page can pair. A program uses the token in connection.json.")
        if len(self._wrong_codes) == WRONG_CODES_A_MINUTE and self._now() - self._wrong_codes[0] < 60:
            raise PairingFailed("Too many wrong codes. Wait a minute, then try again.")
        typed = "".join(letter for letter in code.upper() if letter.isalnum())
        if self._code is None or not _same(typed, self._code):
            self._wrong_codes.append(self._now())
            raise PairingFailed("That is not the pairing code. Type the latest one that the daemon shows.")
        token = secrets.token_urlsafe(32)
        origins = {**self._origins, _hash(token): origin}
        write_private_json(self._file, origins)
        self._origins = origins
        self.issue_code()
        return token

    def check(self, token: str, origin: str | None, address: str) -> bool:
        """Returns whether it is the local token, which needs no lease."""
        if _same(token, self.local_token):
            if origin is not None or not ipaddress.ip_address(address).is_loopback:
                raise NotAuthorised(
                    "The token in connection.json is for programs on this computer, not pages."
                )
            return True
        if origin is None or self._origins.get(_hash(token)) != origin:
            raise NotAuthorised("This token is not known for this address. Pair again.")
        return False

    def watch(self, token: str, socket: ServerConnection) -> None:
        """So that revoking a token also ends its connections."""
        self._sockets[socket] = _hash(token)

    def _read_pairings(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._file.read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError) as error:
            raise StorageError(
                f"{self._file} is damaged. Delete it, and pair your browsers again."
            ) from error


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
