"""Every message type that a kernel answers."""

from collections.abc import Mapping

from . import journal_requests, reference_requests, requests

REQUESTS: Mapping[str, type[requests.Request]] = {
    **requests.REQUESTS,
    **reference_requests.REQUESTS,
    **journal_requests.REQUESTS,
}
