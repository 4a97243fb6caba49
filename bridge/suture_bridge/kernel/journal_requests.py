"""Reading the journal."""

from collections.abc import Mapping

from .requests import Request

REQUESTS: Mapping[str, type[Request]] = {}
