"""Behind a test table: its house rules, and the engine's own view of a patient."""

import tomllib

from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.rulesets import installed_rulesets
from suture_kernel.history.campaign import Campaign
from suture_kernel.kernel import default_codec
from suture_kernel.protocol.requests import Execute


def campaign(table):
    return Campaign(table.kernel._database, default_codec(), table.dice)


def examine(table, patient):
    """The rules in force, and what they see of the patient."""
    ward = campaign(table).reader()
    return ward.rules, ward.view(ward.records.patient(patient))


def findings(table, patient):
    rules, view = examine(table, patient)
    return [finding for section in rules.chart(view, False).sections for finding in section.findings]


def overlay(ruleset, text):
    return check_house_rules({ruleset: tomllib.loads(text)}, installed_rulesets()).overlay


def adopt(table, text):
    table.send(Execute(""), house_rules=overlay(campaign(table).rules.id, text))
