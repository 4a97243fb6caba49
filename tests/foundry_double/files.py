"""Static files: the page, the module under test and the core icons."""

import shutil
import subprocess
from functools import cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Response

from .icons import ICONS

PAGE = Path(__file__).parent / "page"
TOOLS = Path(__file__).parents[2] / "foundry-module" / "node_modules" / ".bin"
CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}


@cache
def page_script():
    """The page's seventy files as one, since fetching each costs more than running them all."""
    esbuild = [shutil.which("esbuild", path=TOOLS), "--bundle", "--format=esm", "--log-level=error"]
    # An application's hooks are named for its class.
    return subprocess.check_output([*esbuild, "--keep-names", "main.js"], cwd=PAGE)


class Files:
    def __init__(self, module_id, module_dir):
        self.folders = {f"/modules/{module_id}/": module_dir.resolve(), "/double/": PAGE.resolve()}

    def respond(self, connection, request):
        """Answer an HTTP request, or return None to let the page's socket through."""
        path = unquote(urlsplit(request.path).path)
        if path == "/socket":
            return None
        if path == "/game":
            path = "/double/index.html"
        body = self._read(path)
        if body is None:
            return connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
        headers = {
            "Cache-Control": "max-age=3600" if path in ICONS else "no-cache",
            "Connection": "close",
            "Content-Length": str(len(body)),
            "Content-Type": CONTENT_TYPES.get(Path(path).suffix, "application/octet-stream"),
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)

    def _read(self, path):
        if path == "/double/main.js":
            return page_script()
        if path in ICONS:
            return ICONS[path].encode()
        for prefix, folder in self.folders.items():
            if path.startswith(prefix):
                file = (folder / path.removeprefix(prefix)).resolve()
                if file.is_relative_to(folder) and file.is_file():
                    return file.read_bytes()
        return None
