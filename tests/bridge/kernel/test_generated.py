"""If one of these fails, run `python scripts/generate_protocol.py`."""

import pytest

from scripts import generate_protocol as generator
from suture_bridge.screen import screen_session
from suture_kernel import session
from suture_kernel.protocol import connection, screen


@pytest.mark.xfail(reason="The module still has its hand-written types.")
def test_the_modules_types_are_current():
    assert generator.TYPESCRIPT.read_text(encoding="utf-8") == generator.typescript()


def test_the_reference_is_current():
    assert generator.REFERENCE.read_text(encoding="utf-8") == generator.reference()


def test_every_request_that_is_declared_has_a_handler():
    before_dispatch = {connection.Connect, connection.ListCampaigns, connection.ClaimLease, screen.Open}
    routed = {shape for shape, _ in (*session.ROUTES.values(), *screen_session.ROUTES.values())}
    assert routed | before_dispatch == set(generator.REQUESTS)
