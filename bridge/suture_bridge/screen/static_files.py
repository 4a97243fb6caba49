"""Serving the page's files, and keeping every other page and computer away from the screen."""

import ipaddress
import re
from http import HTTPStatus
from importlib.resources import files

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ..server.listener import LOOPBACK

SCREEN_PATH = "/screen"
FILE_PATH = re.compile(r"/((?:icons/)?[a-z-]+\.(html|js|css|svg))")
MEDIA_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def own_origins(port: int) -> tuple[str, ...]:
    suffix = "" if port == 80 else f":{port}"
    return tuple(f"http://{name}{suffix}" for name in (LOOPBACK, "localhost"))


def answer_http(socket: ServerConnection, request: Request) -> Response | None:
    """None lets a websocket's handshake go on."""
    path = request.path.partition("?")[0]
    if "Upgrade" in request.headers and path != SCREEN_PATH:
        return None
    origins = own_origins(socket.local_address[1])
    # A site that points its own name at this computer still sends that name as the Host.
    origin = f"http://{','.join(request.headers.get_all('Host')).lower()}"
    if origin not in origins or not ipaddress.ip_address(socket.remote_address[0]).is_loopback:
        return _plain(HTTPStatus.FORBIDDEN, f"The GM screen opens only on its own computer, at {origins[0]}.")
    if path != SCREEN_PATH:
        return _file("/index.html" if path == "/" else path, origin)
    if request.headers.get_all("Origin") != [origin]:
        return _plain(HTTPStatus.FORBIDDEN, "Only the GM screen may connect here.")
    return None


def _file(path: str, origin: str) -> Response:
    found = FILE_PATH.fullmatch(path)
    if not found or not (file := files("suture_gm_screen") / found[1]).is_file():
        return _plain(HTTPStatus.NOT_FOUND, "There is no such page.")
    sources = (
        f"script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws{origin.removeprefix('http')}; "
    )
    return _response(HTTPStatus.OK, MEDIA_TYPES[found[2]], file.read_bytes(), sources)


def _plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, "text/plain", f"{text}\n".encode())


def _response(status: HTTPStatus, media_type: str, body: bytes, sources: str = "") -> Response:
    policy = f"default-src 'none'; {sources}base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    headers = {
        "Content-Type": f"{media_type}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "Content-Security-Policy": policy,
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
