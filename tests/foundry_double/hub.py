"""The server's end of every page's socket: writes, presence, module messages and queries."""

import asyncio
import contextlib
import copy
import json
from urllib.parse import parse_qs, urlsplit

import attrs
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from .records import Write
from .store import RefusedError


@attrs.define(eq=False)
class Tab:
    user: dict
    received: list[str] = attrs.Factory(list)


class HeldWrites:
    """Writes that have reached the server and wait to be applied."""

    def __init__(self):
        self.queue = []
        self.reversed = False
        self._arrived = asyncio.Event()

    @property
    def operations(self):
        return [frame["operation"] for _, frame in self.queue]

    def add(self, connection, frame):
        self.queue.append((connection, frame))
        self._arrived.set()

    async def wait_for(self, count, of=None):
        """With `of`, only writes to that type of document count."""
        try:
            async with asyncio.timeout(15):
                while sum(of in (None, each["type"]) for each in self.operations) < count:
                    self._arrived.clear()
                    await self._arrived.wait()
        except TimeoutError:
            raise TimeoutError(f"Expected {count} held writes, got {self.operations}") from None

    def reverse(self):
        """Apply the last to arrive first."""
        self.reversed = True


class Hub:
    def __init__(self, store, setup):
        self.store = store
        self.setup = setup
        self.tabs = []
        self.writes = []
        self.faults = []
        self.traffic = 0
        self._held = None
        self._online = {}
        self._tab_of = {}
        self._queries = {}

    def add_user(self, name, role):
        users = self.store.documents["User"]
        # Ids rise, so the first GM to be added is the active one.
        user = {"_id": f"user{len(users) + 1:012}", "name": name, "role": role, "flags": {}}
        user["character"] = None
        users.append(user)
        event = {"type": "User", "action": "create", "parent": None, "options": {}, "userId": user["_id"]}
        self._send(self._online, {"kind": "written", **event, "data": [user], "roots": [user]})
        return user

    @contextlib.contextmanager
    def holding_writes(self):
        if self._held:
            raise RuntimeError("Writes are already being held")
        held = self._held = HeldWrites()
        try:
            yield held
        finally:
            self._held = None
            for connection, frame in reversed(held.queue) if held.reversed else held.queue:
                self._write(connection, frame)

    async def serve(self, connection):
        tab = self.tabs[int(parse_qs(urlsplit(connection.request.path).query)["tab"][0])]
        self._tab_of[connection] = tab
        self._announce(tab.user, active=True)
        self._online[connection] = tab.user["_id"]
        world = {"documents": self.store.documents, "online": list(self._online.values())}
        self._send([connection], {"kind": "world", "userId": tab.user["_id"], **world, **self.setup})
        try:
            async for text in connection:
                self._receive(connection, json.loads(text))
        except ConnectionClosed:
            pass
        except Exception as fault:
            self.faults.append(fault)
        finally:
            del self._online[connection]
            self._announce(tab.user, active=False)

    def _announce(self, user, active):
        if user["_id"] not in self._online.values():
            self._send(self._online, {"kind": "presence", "userId": user["_id"], "active": active})

    def _receive(self, connection, frame):
        match frame["kind"]:
            case "ping":
                broadcast([connection], json.dumps({"kind": "reply", "request": frame["request"]}))
            case "write" if self._held:
                self._held.add(connection, frame)
            case "write":
                self._write(connection, frame)
            case "emit":
                self._relay(connection, frame)
            case "query":
                self._query(connection, frame)
            case "answer":
                if asker := self._queries.pop(frame["query"], None):
                    self._send([asker[0]], {**frame, "kind": "reply", "request": asker[1]})
            case unknown:
                raise ValueError(f"Unknown frame kind {unknown!r}")

    def _write(self, connection, frame):
        user = self._tab_of[connection].user
        try:
            *earlier, event = self.store.apply(user, frame["operation"])
        except RefusedError as refusal:
            self._send([connection], {"kind": "reply", "request": frame["request"], "error": str(refusal)})
            return
        for each in earlier:
            self._publish(user, each, self._online)
        self._send([connection], {"kind": "written", "request": frame["request"], **event})
        self._publish(user, event, [other for other in self._online if other is not connection])

    def _publish(self, user, event, connections):
        if event["data"]:
            data = copy.deepcopy(event["data"])
            self.writes.append(
                Write(event["type"], event["action"], user["name"], data, event["parent"], event["options"])
            )
            self._send(connections, {"kind": "written", **event})

    def _relay(self, sender, frame):
        manifest = self.setup["manifest"]
        with_socket = self.setup["modules"] + [manifest["id"]] * bool(manifest.get("socket"))
        if frame["name"] not in [f"module.{each}" for each in with_socket]:
            return
        recipients = None if self.store.quirks.socket_ignores_recipients else frame.get("recipients")
        listeners = [
            connection
            for connection, user_id in self._online.items()
            if connection is not sender and (recipients is None or user_id in recipients)
        ]
        message = {"name": frame["name"], "data": frame.get("data"), "senderId": self._online[sender]}
        self._send(listeners, {"kind": "emitted", **message})

    def _query(self, asker, frame):
        query = f"{asker.id}:{frame['request']}"
        self._queries[query] = (asker, frame["request"])
        tabs = [connection for connection, user_id in self._online.items() if user_id == frame["userId"]]
        self._send(tabs, {"kind": "queried", "query": query, **frame["question"]})

    def _send(self, connections, frame):
        text = json.dumps(frame, ensure_ascii=False)
        connections = [connection for connection in connections if connection in self._online]
        for connection in connections:
            self._tab_of[connection].received.append(text)
        self.traffic += 1
        broadcast(connections, text)
