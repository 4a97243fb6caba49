"""Finding and starting a stock Firefox, which Playwright drives over WebDriver BiDi."""

import os
import shutil

# Playwright turns off updates and telemetry. These leave nothing else a way out: no proxy is used and no name
# is looked up, so a page is reached only by its IP address.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
}


def find_firefox():
    """Return the path of the browser to use, or None for the place where its installer puts it."""
    if chosen := os.environ.get("SUTURE_FIREFOX"):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"SUTURE_FIREFOX is {chosen!r}, which is not a program")
    return shutil.which("firefox") or shutil.which("firefox-esr")


async def launch_firefox(playwright):
    return await playwright.firefox.launch(
        channel="moz-firefox", executable_path=find_firefox(), firefox_user_prefs=PREFERENCES
    )
