"""Finding and starting Chromium. Imports the standard library only."""

import os
import re
import shutil

# Resolves to loopback, yet the browser does not count it as a secure context.
INSECURE_HOST = "foundry.test"

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]


def find_chromium():
    """Return the path of the browser to use, or None to leave the choice to Playwright."""
    if chosen := os.environ.get("SUTURE_CHROMIUM"):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"SUTURE_CHROMIUM is {chosen!r}, which is not a program")
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


async def launch_chromium(playwright):
    """Without the address bar's pop-ups, which cost each new window more than loading the game does."""
    async with await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS) as trial:
        about = await (await trial.new_browser_cdp_session()).send("SystemInfo.getInfo")
    # Chromium heeds only the last such list, so Playwright's own is carried over.
    disabled = re.search(r"--disable-features=[\w,]+", about["commandLine"])[0]
    flags = [*FLAGS, f"{disabled},WebUIOmniboxPopup,WebUIOmniboxAimPopup"]
    return await playwright.chromium.launch(executable_path=find_chromium(), args=flags)


async def launch_for_hosting(browser, port):
    """Another Chromium, which counts that loopback port as a public address. Only a flag can say so."""
    public = f"--ip-address-space-overrides=127.0.0.1:{port}=public"
    return await browser.browser_type.launch(executable_path=find_chromium(), args=[*FLAGS, public])
