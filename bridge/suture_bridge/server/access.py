"""Who may connect, and to which campaigns. Every connection shows a token, of one of three kinds.

- The *local* token is in connection.json, and is new at each start. It works only from this computer and
  without an Origin, so no web page can use it. It reaches every campaign.
- The GM screen's *key* is in its address, and is also new at each start. It works only from the screen's own
  Origin on this computer, and reaches every campaign.
- A browser gets its token by *pairing*: the GM types the short code that the daemon shows. The token works
  only from that Origin, and reaches only the campaigns that it has named with a code, or has created. Its
  hash is kept in pairings.json.
"""

import asyncio
import hashlib
import ipaddress
import json
import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from attrs import Factory, asdict, define, evolve, field, frozen
from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from suture_engine.model.errors import Refused
from suture_kernel.errors import NotAuthorised, PairingFailed, StorageError

from ..data_folder import campaign_file, write_private_json
from . import traffic

# Nothing that can be misread: no 0 or O, no 1, I or L.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
CODE_MINUTES = 15
WRONG_CODES_A_MINUTE = 10

MOST_CAMPAIGNS_CREATED = 200


@define
class PairingCodes:
    """The pairing code: one at a time, good once, and only for a while."""

    _show: Callable[[str], None]
    """Prints a code in the terminal."""
    _announce: Callable[[], None]
    """Tells the GM screen that it has changed."""
    _now: Callable[[], float]
    _wrong: deque[float] = Factory(lambda: deque(maxlen=WRONG_CODES_A_MINUTE))
    current: str | None = None
    _shown: str | None = None
    _expires: float = 0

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


@frozen
class Pairing:
    origin: str
    paired: int
    """When, in seconds since 1970."""
    campaigns: tuple[str, ...] = field(default=(), converter=tuple[str, ...])
    """Those that it created, or named when it gave a code."""


class Access:
    def __init__(self, data: Path, codes: PairingCodes) -> None:
        self.local_token = secrets.token_urlsafe(32)
        self.screen_token = secrets.token_urlsafe(32)
        self.screen_origins: tuple[str, ...] = ()
        self._screen_ticket: str | None = None
        self._data, self.codes = data, codes
        self._file = data / "pairings.json"
        self.pairings = self._read_pairings()
        """By the hash of each one's token."""
        self._paces: defaultdict[str, traffic.Pace] = defaultdict(traffic.Pace)
        self._sockets: WeakKeyDictionary[ServerConnection, str] = WeakKeyDictionary()

    def pair(self, code: str, origin: str | None, campaign: str, token: str | None) -> str:
        """Trade the code, once, for a token that only this origin can use, and that reaches `campaign`.

        A browser has one token for all the worlds at an address, so one that has a good `token` keeps it.
        """
        if origin is None or origin == "null":
            raise PairingFailed("Only a web page can pair. A program uses the token in connection.json.")
        self.codes.check(code)
        pairing = self.pairings.get(_hash(token or ""))
        if not token or pairing is None or pairing.origin != origin:
            token, pairing = secrets.token_urlsafe(32), Pairing(origin, int(time.time()))
        self._grant(token, pairing, campaign)
        self.codes.issue()
        return token

    def check(self, token: str, origin: str | None, address: str) -> bool:
        """Raises unless the token is good here. Returns whether it is the local one."""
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

    def check_campaign(self, token: str, campaign: str, *, create: bool) -> None:
        """For a token that has passed `check`. A new campaign becomes its creator's."""
        if _same(token, self.local_token) or _same(token, self.screen_token):
            return
        pairing = self.pairings[_hash(token)]
        if campaign in pairing.campaigns:
            return
        if not create or len(pairing.campaigns) >= MOST_CAMPAIGNS_CREATED or self._is_taken(campaign):
            raise NotAuthorised("This browser is not paired with that campaign. Type a pairing code.")
        self._grant(token, pairing, campaign)

    def pace(self, token: str) -> traffic.Pace:
        """Shared by a token's connections, so that opening more gains nothing."""
        return self._paces[_hash(token)]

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
        """Notes a token's connection, so that revoking the token ends it."""
        if len(self.sockets_of(_hash(token))) >= traffic.MOST_CONNECTIONS:
            raise Refused(f"One token may have {traffic.MOST_CONNECTIONS} connections at most. Close some.")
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

    def _is_taken(self, campaign: str) -> bool:
        promised = any(campaign in each.campaigns for each in self.pairings.values())
        return promised or campaign_file(self._data, campaign).exists()

    def _grant(self, token: str, pairing: Pairing, campaign: str) -> None:
        campaigns = tuple(dict.fromkeys((*pairing.campaigns, campaign)))
        self._keep({**self.pairings, _hash(token): evolve(pairing, campaigns=campaigns)})

    def _keep(self, pairings: dict[str, Pairing]) -> None:
        try:
            write_private_json(self._file, {key: asdict(each) for key, each in pairings.items()})
        except OSError as error:
            raise StorageError(f"{self._file.name} cannot be written: {error.strerror}.") from error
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
