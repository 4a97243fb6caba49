"""What follows from the declarations. If a generated file is out of date, run the generator in scripts/."""

import pytest

from scripts import generate_protocol as generator
from suture_bridge.screen import screen_session
from suture_engine.rulesets import installed_rulesets
from suture_kernel import session
from suture_kernel.protocol import connection, requests, screen
from tests.playing import Table


def test_the_modules_types_are_current():
    assert generator.TYPESCRIPT.read_text(encoding="utf-8") == generator.typescript()


def test_the_reference_is_current():
    assert generator.REFERENCE.read_text(encoding="utf-8") == generator.reference()


def test_every_request_that_is_declared_has_a_handler():
    before_dispatch = {connection.Connect, connection.ListCampaigns, connection.ClaimLease, screen.Open}
    routed = {shape for shape, _ in (*session.ROUTES.values(), *screen_session.ROUTES.values())}
    assert routed | before_dispatch == set(generator.REQUESTS)


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_show_has_the_declared_fields_under_every_rule_set(ruleset):
    with Table(f"rules {ruleset}\nadd Ann") as table:
        assert requests.Shown.__required_keys__ <= table.show("Ann").keys()
