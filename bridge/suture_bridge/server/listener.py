"""Listening for browsers on other computers."""

import ipaddress
import re
import ssl
from pathlib import Path

from attrs import frozen

from suture_engine.model.errors import SutureError

LOOPBACK = "127.0.0.1"
LOOPBACK_HOST = re.compile(r"(([a-z0-9-]+\.)*localhost|127(\.[0-9]{1,3}){3}|\[::1\])(:[0-9]{1,5})?", re.I)


@frozen
class Listener:
    host: str = LOOPBACK
    tls: ssl.SSLContext | None = None

    def url(self, port: int) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'wss' if self.tls else 'ws'}://{host}:{port}"

    def answers_to(self, hosts: list[str]) -> bool:
        """`hosts` are a request's Host headers. A site that points its name at this computer sends that name.

        With a certificate, the browser has checked the name. Off loopback, we cannot know ours.
        """
        if len(hosts) != 1:
            return False
        return bool(self.tls or not _is_loopback(self.host) or LOOPBACK_HOST.fullmatch(hosts[0]))


def choose_listener(host: str, certificate: Path | None, key: Path | None, *, plain_text: bool) -> Listener:
    if certificate:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            tls.load_cert_chain(certificate, key)
        except OSError as error:
            files = f"{certificate} and {key}" if key else f"{certificate}, given with no --key,"
            raise SutureError(f"{files} cannot be used as a PEM certificate and key: {error}.") from error
        return Listener(host, tls)
    if key:
        raise SutureError("--key needs --certificate.")
    if not plain_text and not _is_loopback(host):
        raise SutureError(
            f"Other computers could reach {host}, and would send pairing tokens and secrets unencrypted."
            " Give --certificate and --key, or on a network that you trust, --allow-plain-text."
        )
    return Listener(host)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
