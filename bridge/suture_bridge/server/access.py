"""Who may connect: programs on this computer, the GM screen, and browsers that were paired with a code."""

import asyncio
import hashlib
import ipaddress
import json
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from attrs import asdict, frozen
from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from ..errors import NotAuthorised, PairingFailed, StorageError
from .files import write_private_json

# Nothing that can be misread: no 0 or O, no 1, I or L.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
WRONG_CODES_A_MINUTE = 10


@frozen
class Pairing:
    origin: str
    paired: int
    """When, in seconds since 1970."""


class Access:
    def __init__(
        self, data: Path, show_code: Callable[[str], None], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.local_token = secrets.token_urlsafe(32)
        self.screen_token = secrets.token_urlsafe(32)
        self.screen_origins: tuple[str, ...] = ()
        self._screen_ticket: str | None = None
        self._file = data / "pairings.json"
        self.pairings = self._read_pairings()
        """By the hash of each one's token."""
        self._show_code, self._now = show_code, now
        self._wrong_codes: deque[float] = deque(maxlen=WRONG_CODES_A_MINUTE)
        self._code: str | None = None
        self._sockets: WeakKeyDictionary[ServerConnection, str] = WeakKeyDictionary()

    @property
    def code(self) -> str | None:
        return self._code and f"{self._code[:3]}-{self._code[3:]}"

    def issue_code(self) -> None:
        self._code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        self._show_code(str(self.code))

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
        self._keep({**self.pairings, _hash(token): Pairing(origin, int(time.time()))})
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
        if self._is_screen(token, self.screen_token, origin, address):
            return False
        pairing = self.pairings.get(_hash(token))
        if pairing is None or pairing.origin != origin:
            raise NotAuthorised("This token is not known for this address. Pair again.")
        return False

    def issue_screen_ticket(self) -> str:
        """Opens the screen once. It is for a browser's command line, which other users can read."""
        self._screen_ticket = secrets.token_urlsafe(32)
        return self._screen_ticket

    def check_screen(self, token: str, origin: str | None, address: str) -> None:
        if self._screen_ticket and self._is_screen(token, self._screen_ticket, origin, address):
            self._screen_ticket = None
        elif not self._is_screen(token, self.screen_token, origin, address):
            raise NotAuthorised("This is not the GM screen's key. It changes each time Suture starts.")

    def watch(self, token: str, socket: ServerConnection) -> None:
        """So that revoking a token also ends its connections."""
        self._sockets[socket] = _hash(token)

    def sockets_of(self, pairing: str) -> list[ServerConnection]:
        return [each for each, held in self._sockets.items() if held == pairing and each.state is State.OPEN]

    async def revoke(self, pairing: str) -> None:
        self._keep({key: each for key, each in self.pairings.items() if key != pairing})
        sockets = self.sockets_of(pairing)
        for socket in sockets:
            # Not a polite close, during which the browser could go on sending requests.
            socket.transport.abort()
        await asyncio.gather(*(socket.wait_closed() for socket in sockets))

    def _is_screen(self, token: str, secret: str, origin: str | None, address: str) -> bool:
        own = origin in self.screen_origins and ipaddress.ip_address(address).is_loopback
        return own and _same(token, secret)

    def _keep(self, pairings: dict[str, Pairing]) -> None:
        write_private_json(self._file, {key: asdict(each) for key, each in pairings.items()})
        self.pairings = pairings

    def _read_pairings(self) -> dict[str, Pairing]:
        try:
            return {key: Pairing(**each) for key, each in dict(json.loads(self._file.read_bytes())).items()}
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
