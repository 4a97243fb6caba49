"""One browser tab."""

import contextlib
import re

from playwright.async_api import Error as PlaywrightError

from .gestures import Gestures
from .pf2e_play import Pf2ePlay
from .staging import Staging
from .system_play import SystemPlay

# Chromium and Firefox each log such a line themselves; no script can prevent it.
REFUSED_SOCKET = re.compile(
    r"WebSocket connection to '.*' failed"
    r"|Firefox can.t establish a connection to the server at wss?:"
    r"|The connection to wss?:\S+ was interrupted while the page was loading"
)
# The double's frames are text, and the daemon's are binary.
DELAY_FRAMES = """(ms) => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    if (ms && typeof frame === "string") setTimeout(() => send.call(this, frame), ms);
    else send.call(this, frame);
  };
}"""


class Client(Staging, SystemPlay, Pf2ePlay, Gestures):
    def __init__(self, world, tab, page, url):
        self.world = world
        self.page = page
        self.name = tab.user["name"]
        self.user_id = tab.user["_id"]
        self.received = tab.received
        self.errors = []
        self._url = url
        self._running = False
        page.on("pageerror", lambda error: self._note_error(error.stack or error.message))
        page.on("console", self._note_console)

    async def reload(self):
        self._running = False
        await self.page.goto(self._url)
        await self.page.evaluate("() => double.started")
        self._running = True
        await self.world.settled()

    async def close(self):
        """Close the tab. The user's localStorage stays for their next one."""
        await self.page.evaluate("() => double.disconnect()")
        self._running = False
        await self.page.close()
        await self.world.settled()

    async def leave(self):
        """Go to a blank page, until `reload`."""
        await self.page.evaluate("() => double.disconnect()")
        self._running = False
        await self.page.goto("about:blank")

    async def allow_local_network(self, allowed=True):
        """Answer Chromium's local-network prompt, for all this user's tabs. An insecure page gets none."""
        if not await self.page.evaluate("isSecureContext"):
            return
        await self.page.context.clear_permissions()
        # Whatever a grant leaves out is denied.
        granted = ["local-network-access"] if allowed else []
        await self.page.context.grant_permissions(granted, origin=self.world.origin)

    async def run(self, script, argument=None):
        """Evaluate JavaScript on this page, then wait for every page to see its effects."""
        result = await self.page.evaluate(script, argument)
        await self.world.settled()
        return result

    async def delay_frames(self, milliseconds):
        """From now on, what this page sends takes that long to reach the server, as from far away."""
        await self.page.evaluate(DELAY_FRAMES, milliseconds)

    async def catch_up(self):
        await self._if_running("() => double.catchUp()")

    async def frames_sent(self):
        """On any socket, once the page's short timers have run. None if it runs no script."""
        return await self._if_running("() => double.countFrames()")

    @contextlib.asynccontextmanager
    async def frozen(self):
        """Run no script on this page, as in a tab put to sleep. Its sockets stay open."""
        debugger = await self.page.context.new_cdp_session(self.page)
        await debugger.send("Debugger.enable")
        self._running = False
        await debugger.send("Debugger.pause")
        try:
            yield
        finally:
            await debugger.send("Debugger.disable")
            await debugger.detach()
            self._running = True
        await self.world.settled()

    async def _if_running(self, script):
        if not self._running or self.page.is_closed():
            return None
        try:
            return await self.page.evaluate(script)
        except PlaywrightError:
            # A tab may be reloaded or closed by another task meanwhile.
            if self._running and not self.page.is_closed():
                raise
            return None

    def _note_console(self, message):
        if message.type == "error":
            self._note_error(f"{message.text} ({message.location['url']})")

    def _note_error(self, text):
        if not REFUSED_SOCKET.match(text):
            self.errors.append(text)
