"""The floor: a websocket that unpacks a frame, commits it to SQLite as durably as Suture does, and echoes it.

It imports nothing of Suture's, so that its memory is that of the libraries alone.
"""

import asyncio
import json
import sqlite3
import sys
from pathlib import Path

import msgpack
from websockets.asyncio.server import ServerConnection, serve


async def main(folder: Path) -> None:
    database = sqlite3.connect(folder / "echo.sqlite", isolation_level=None)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE frames (data BLOB)")

    async def echo(socket: ServerConnection) -> None:
        async for frame in socket:
            assert isinstance(frame, bytes)
            message = msgpack.unpackb(frame)
            database.execute("INSERT INTO frames VALUES (?)", (frame,))
            await socket.send(msgpack.packb(message | {"content": {"status": "ok"}}))

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        (folder / "connection.json").write_text(json.dumps({"url": f"ws://127.0.0.1:{port}", "token": ""}))
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
