"""Two ways to reach a campaign with msgpack frames: over a websocket, or straight into a kernel."""

from contextlib import ExitStack
from itertools import count
from random import Random
from uuid import uuid4

import msgpack
from websockets.sync.client import connect

from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_engine.model.errors import SutureError
from suture_kernel.kernel import Kernel
from suture_kernel.lease import Lease
from suture_kernel.local import carry_out
from suture_kernel.session import Session


class Link:
    def __init__(self):
        self._ids = count(1)
        self._changes = []

    def ask(self, name, content, *, twice=False):
        """Returns the reply's content. With `twice`, the first reply is lost and the frame is sent again."""
        header = {"msg_id": f"request-{next(self._ids)}", "msg_type": f"{name}_request", "version": "1.0"}
        message = {"channel": "shell", "header": header, "parent_header": {}, "content": content}
        frame = msgpack.packb(message)
        if twice:
            self._exchange(frame)
        return self._exchange(frame)

    def changes(self):
        """The `changed` broadcasts since this was last called."""
        changes, self._changes = self._changes, []
        return changes


class KernelLink(Link):
    """The daemon's own session and kernel, with no socket and no disk."""

    def __init__(self):
        super().__init__()
        self._kernel, dice = Kernel(None), SuppliedFaces(random_faces(Random(1)))
        self._session = Session(self, Lease(), needs_lease=False, dice=dice)

    def _exchange(self, frame):
        reply, *broadcasts = carry_out(self._session.receive(frame), self._kernel)
        if reply.error and not isinstance(reply.error, SutureError):
            raise reply.error
        self._changes += [each.changed for each in broadcasts]
        return msgpack.unpackb(reply.frame())["content"]

    def close(self):
        self._kernel.close()


class SocketLink(Link):
    """A new campaign on a running daemon."""

    def __init__(self, url, token):
        super().__init__()
        self._stack = ExitStack()
        self._socket = self._stack.enter_context(connect(url, proxy=None, max_size=None))
        reply = self.ask("connect", {"token": token, "campaign": uuid4().hex})
        assert reply["status"] == "ok", reply

    def _exchange(self, frame):
        self._socket.send(frame)
        while (message := msgpack.unpackb(self._socket.recv(timeout=60)))["channel"] != "shell":
            if message["header"]["msg_type"] == "changed":
                self._changes.append(message["content"])
        return message["content"]

    def changes(self):
        # A broadcast follows its reply, so it has arrived once another request has been answered.
        self.ask("lease", {"tab": "the-gm"})
        return super().changes()

    def close(self):
        self._stack.close()
