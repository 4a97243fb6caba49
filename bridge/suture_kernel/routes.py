"""Every message type that a kernel answers."""

import re
from collections.abc import Mapping

from . import journal_requests, reference_requests  # noqa: F401 (they register their handlers)
from .handlers import handle
from .protocol.requests import CheckWorld, Request


def _message_type(shape: type) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", f"{shape.__name__}Request").lower()


REQUESTS: Mapping[str, type[Request]] = {
    _message_type(shape): shape for shape in handle.registry if shape not in (object, CheckWorld)
}
