"""A stand-in for Foundry VTT: real browser pages that share documents through a small server."""

from .chromium import find_chromium, launch_chromium
from .client import Client
from .firefox import launch_firefox
from .quirks import Quirks
from .records import Disposition, Message, Notification, Token, Write
from .world import World

LAUNCHERS = {"chromium": launch_chromium, "firefox": launch_firefox}

__all__ = [
    "LAUNCHERS",
    "Client",
    "Disposition",
    "Message",
    "Notification",
    "Quirks",
    "Token",
    "World",
    "Write",
    "find_chromium",
    "launch_chromium",
]
