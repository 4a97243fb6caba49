"""Choosing the campaign's rule set, and editing its own house rules."""

from attrs import evolve

from suture_engine.house_rules import importing
from suture_engine.rules.tables import TableMistakes

from ..gm_actions.change_rules import choose_rules
from ..gm_actions.own_rules import check_own_rules, import_table, own_rules_form, set_own_rules, version_of
from ..history.campaign import Campaign
from ..protocol import house_rules, requests, screen
from ..protocol.wire import dispatch_table


def _choose_rules(campaign: Campaign, request: requests.ChooseRules) -> None:
    choose_rules(campaign, request.ruleset, request.preset, setting_up=True)


def _own_edition(campaign: Campaign) -> screen.Edition:
    return screen.Edition(campaign.record.own_rules, version_of(campaign.record.own_rules))


def _check_own_rules(campaign: Campaign, request: house_rules.CheckOwnRules) -> screen.RulesChecked:
    try:
        checked = check_own_rules(evolve(campaign.record, own_rules=request.text), campaign.codec)
    except TableMistakes as error:
        return screen.RulesChecked(screen.Verdict(error.lines))
    return screen.RulesChecked(screen.Verdict((), tuple(map(str, checked.changes))))


def _preview_table(campaign: Campaign, request: house_rules.PreviewTable) -> house_rules.TablePreview:
    rules = campaign.rules
    table = importing.read_table(request.table, rules, campaign.codec.rulesets.values())
    replaces = importing.was_imported(campaign.record.own_rules, table, rules)
    return house_rules.TablePreview(table.rows, replaces, importing.replaceable_types(rules))


def _set_own_rules(campaign: Campaign, request: house_rules.SetOwnRules) -> screen.RulesApplied:
    verdict = _check_own_rules(campaign, house_rules.CheckOwnRules(request.text)).verdict
    if verdict.mistakes:
        return screen.RulesApplied(verdict, None)
    set_own_rules(campaign, request.text, request.version)
    return screen.RulesApplied(verdict, _own_edition(campaign))


HANDLERS = dispatch_table(
    requests.ChooseRules.handled_by(_choose_rules),
    house_rules.OwnRules.handled_by(lambda campaign, _: screen.RulesFile(_own_edition(campaign))),
    house_rules.CheckOwnRules.handled_by(_check_own_rules),
    house_rules.SetOwnRules.handled_by(_set_own_rules),
    house_rules.OwnRulesForm.handled_by(
        lambda campaign, request: screen.FilledForm(own_rules_form(campaign, request.draft))
    ),
    house_rules.PreviewTable.handled_by(_preview_table),
    house_rules.ImportTable.handled_by(lambda campaign, request: import_table(campaign, request.table)),
)
