"""Reaching the daemon of a data folder.

A daemon that starts again has a new token, and may have a new port. So each connection
reads connection.json anew, and to reconnect is only to try again, which `Link.keep_trying` does.

Connecting costs several times what a command does. So a connection lingers for a moment after use, and lines
that come close together, from a pipe or a notebook, share one. It is never kept for long, since nobody reads
what the daemon broadcasts to it meanwhile.
"""

import json
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from attrs import Factory, define, fields
from websockets.exceptions import WebSocketException
from websockets.protocol import State
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from suture_engine.model.errors import SutureError
from suture_kernel.protocol import wire

from ..data_folder import Address, connection_file
from ..screen.static_files import SCREEN_PATH

V = TypeVar("V")
Reply = dict[str, Any]

PATIENCE_SECONDS = 10.0
POLL_SECONDS = 0.1
RETRY_SECONDS = 0.25
LINGER_SECONDS = 0.25

_connect = partial(
    connect, proxy=None, compression=None, max_size=None, ping_interval=None, close_timeout=0.2
)


class DaemonAbsent(SutureError):
    """The daemon cannot be reached, or went away before it answered."""

    ename = "DaemonAbsent"


class Refusal(SutureError):
    """An error reply. `line` counts from the top of the code that was sent."""

    def __init__(self, ename: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.ename, self.cause, self.line = ename, cause, line


@define
class Channel:
    """One connection. The notices that arrive before a reply gather in `notices`."""

    socket: ClientConnection
    _token: str
    patience: float
    notices: list[str] = Factory(list)

    def greet(self, msg_type: str, **content: object) -> Reply:
        return self.ask(msg_type, token=self._token, **content)

    def ask(self, msg_type: str, **content: object) -> Reply:
        return self._exchange(uuid.uuid4().hex, msg_type, content, time.monotonic() + self.patience)

    def execute(self, command_id: str, code: str) -> Reply:
        """Waits for as long as the daemon works."""
        return self._exchange(command_id, "execute_request", {"code": code}, float("inf"))

    def poll(self) -> wire.Message | None:
        # In short waits, since Windows delivers Ctrl+C only between them.
        try:
            return wire.decode(self.socket.recv(POLL_SECONDS))
        except TimeoutError:
            return None

    def _exchange(self, msg_id: str, msg_type: str, content: Mapping[str, object], deadline: float) -> Reply:
        self.socket.send(wire.encode("shell", msg_type, content, msg_id=msg_id))
        while (message := self.poll()) is None or message.channel != "shell":
            if message and message.header.msg_type == "notice":
                self.notices.append(message.content["text"])
            if time.monotonic() > deadline:
                raise TimeoutError
        reply: Reply = message.content
        if reply["status"] != "ok":
            line = reply.get("line")
            raise Refusal(reply["ename"], reply["evalue"].removeprefix(f"line {line}: "), line)
        return reply


@define
class Link:
    """The way to a data folder's daemon, whether or not one is running."""

    data: Path
    _lingering: dict[str, tuple[Channel, threading.Timer]] = Factory(dict)

    def campaigns(self, patience: float = PATIENCE_SECONDS) -> list[str]:
        with self._explaining_absence(), ExitStack() as stack:
            return list(self._new_channel(stack, patience).greet("campaigns_request")["campaigns"])

    @contextmanager
    def open(
        self, campaign: str, *, create: bool = False, patience: float = PATIENCE_SECONDS
    ) -> Iterator[Channel]:
        """Raises `DaemonAbsent` if the daemon is away, or goes away meanwhile."""
        with self._explaining_absence(), ExitStack() as stack:
            channel = self._take_lingering(campaign)
            if channel and channel.socket.state is State.OPEN:
                channel.patience = patience
                stack.callback(channel.socket.close)
            else:
                channel = self._new_channel(stack, patience)
                channel.greet("connect_request", campaign=campaign, create=create)
            yield channel
            # Only now, because after any failure a reply may still be on its way.
            stack.pop_all()
            self._linger(campaign, channel)

    def keep_trying(
        self, campaign: str, work: Callable[[Channel], V], on_failure: Callable[[SutureError], None]
    ) -> V:
        """Does `work` on a new connection after each failure, until it returns or `on_failure` raises."""
        while True:
            try:
                with self.open(campaign) as channel:
                    return work(channel)
            except SutureError as error:
                on_failure(error)
            time.sleep(RETRY_SECONDS)

    def ask_as_screen(self, msg_type: str, **content: object) -> Reply:
        """Sends one of the GM screen's own requests, and waits for as long as the daemon works."""
        address = self.address()
        origin, _, key = address.screen.partition("/#")
        try:
            with _connect(address.url + SCREEN_PATH, origin=Origin(origin)) as socket:
                channel = Channel(socket, key, patience=float("inf"))
                channel.greet("open_request")
                return channel.ask(msg_type, **content)
        except (OSError, WebSocketException) as error:
            raise SutureError(
                f"The running Suture did not answer ({error}). Stop it, and try again."
            ) from error

    def _new_channel(self, stack: ExitStack, patience: float) -> Channel:
        address = self.address()
        socket = stack.enter_context(_connect(address.url, open_timeout=patience))
        return Channel(socket, address.token, patience)

    def _linger(self, campaign: str, channel: Channel) -> None:
        def close() -> None:
            if idle := self._take_lingering(campaign):
                idle.socket.close()

        # Another thread may have left one.
        close()
        timer = threading.Timer(LINGER_SECONDS, close)
        timer.daemon = True
        self._lingering[campaign] = channel, timer
        timer.start()

    def _take_lingering(self, campaign: str) -> Channel | None:
        """One step of a dict, so that no two threads get the same one."""
        channel, timer = self._lingering.pop(campaign, (None, None))
        if timer:
            timer.cancel()
        return channel

    @contextmanager
    def _explaining_absence(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            url = self.address().url
            raise DaemonAbsent(f"Suture does not answer at {url}. Look at its window.") from error
        except (OSError, WebSocketException) as error:
            raise self._absence() from error
        except Refusal as refusal:
            # A daemon that was killed leaves its file behind, and another may have its port by now.
            if refusal.ename == "NotAuthorised":
                raise self._absence() from refusal
            raise

    def address(self) -> Address:
        file = connection_file(self.data)
        try:
            written = json.loads(file.read_bytes())
            address = Address(*(str(written[each.name]) for each in fields(Address)))
        except FileNotFoundError as error:
            raise self._absence() from error
        except OSError as error:
            raise DaemonAbsent(f"Cannot read {file}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError) as error:
            raise DaemonAbsent(f"{file} is damaged. Start `suture` again, which writes it anew.") from error
        if not address.is_of(self.data):
            raise DaemonAbsent(
                f"Suture is not running with its campaigns in {self.data}, which was copied or moved from "
                f"{address.data}. Start `suture` with this folder as its --data, then try again."
            )
        return address

    def _absence(self) -> DaemonAbsent:
        return DaemonAbsent(
            f"Suture is not running with its campaigns in {self.data}. Start `suture`, then try again."
        )
