"""Hearing of what is done elsewhere: in Foundry, on the GM screen or in another console."""

import threading
from contextlib import suppress

from suture_engine.model.errors import SutureError

from .link import Channel
from .outputs import Emit, Note, Played
from .session import Session

RETRY_SECONDS = 0.5


class Watcher:
    """Listens to one campaign on a thread of its own, through any restart of the daemon."""

    def __init__(self, session: Session, campaign: str, emit: Emit) -> None:
        self.campaign = campaign
        self._session, self._emit = session, emit
        self._stopped, self._tried = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_listening, daemon=True)
        self._thread.start()
        self._tried.wait(RETRY_SECONDS * 4)

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(RETRY_SECONDS)

    def _keep_listening(self) -> None:
        away = False
        while not self._stopped.is_set():
            with suppress(SutureError), self._session.link.open(self.campaign) as channel:
                if away:
                    self._emit(Note("Suture is back."))
                away = False
                self._tried.set()
                self._listen(channel)
            self._tried.set()
            if not away and not self._stopped.is_set():
                self._emit(Note("Suture has stopped. This console carries on when it is back.", warning=True))
            away = True
            self._stopped.wait(RETRY_SECONDS)

    def _listen(self, channel: Channel) -> None:
        while not self._stopped.is_set():
            if (message := channel.poll()) is None or self._stopped.is_set():
                continue
            if message.header.msg_type == "notice":
                self._session.tell([message.content["text"]], self._emit)
            elif message.header.msg_type == "changed":
                ours = str(message.parent_header.get("msg_id")).startswith(self._session.id)
                if not ours and any(step["story"]["passages"] for step in message.content["steps"]):
                    self._emit(Played(message.content["steps"]))
