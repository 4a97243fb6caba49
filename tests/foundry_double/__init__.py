"""A stand-in for Foundry VTT: real Chromium pages that share documents through a small server."""

from .chromium import find_chromium, launch_chromium
from .client import Client
from .quirks import Quirks
from .records import Disposition, Message, Notification, Token, Write
from .world import World

__all__ = [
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
