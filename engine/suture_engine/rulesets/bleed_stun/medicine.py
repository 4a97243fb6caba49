"""The Medicine check behind every treatment, with or without an assistant."""

from suture_engine.model.chart import Offer
from suture_engine.model.dice import Dice, Formula
from suture_engine.model.events import Reason
from suture_engine.model.names import signed
from suture_engine.rules.checks import Check, Modifier

from .penalties import general_edge, wound_penalty
from .state import Care, Context, View


def offer(label: str, dl: int | str, care: Care, wound: int | None = None, bar: str | None = None) -> Offer:
    """`bar` is what stands in this treatment's way, if anything."""
    return Offer(label, f"DL {dl}", wound, bar, str(_formula(care.healer)))


def best_total(healer: View) -> int:
    formula = _formula(healer)
    return formula.sides + formula.bonus


def medicine_check(rule: str, dl: int, care: Care, ctx: Context) -> Check:
    bonus = _assist(rule, dl, care.assistant, care, ctx) if care.assistant else 0
    check = ctx.check(rule, Dice(1, ctx.tables.house.check_die), dl, _modifiers(care.healer), care.total)
    return check.plus(Modifier("assistance", bonus))


def explain(reason: Reason, check: Check, care: Care) -> Reason:
    """Add the check to a treatment's own reason."""
    steps = [str(check)]
    healer = care.healer
    if edge := general_edge(healer.state, healer.tables):
        cause = "downed" if healer.state.downed else "unwell"
        steps.append(f"{healer.name} is {cause}: {signed(edge)} Edge, which is not in this total.")
    return reason.plus(*steps)


def _formula(healer: View) -> Formula:
    """An assistant's bonus is left out, since it is added to a given total too."""
    return Formula(1, healer.tables.house.check_die, sum(each.value for each in _modifiers(healer)))


def _modifiers(healer: View) -> tuple[Modifier, ...]:
    return Modifier("Medicine", healer.stats["medicine"]), wound_penalty(healer.state, healer.tables)


def _assist(rule: str, dl: int, assistant: View, care: Care, ctx: Context) -> int:
    house = ctx.tables.house
    die, target = Dice(1, house.check_die), dl // house.assist_dl_divisor
    check = ctx.check(f"assist to {rule}", die, target, _modifiers(assistant), care.assistant_total)
    assumption = (
        f"An assistant rolls against DL {dl} ÷ {house.assist_dl_divisor} to give +{house.assist_bonus}."
    )
    text = (
        f"{assistant.name} assists (+{house.assist_bonus})"
        if check.passed
        else f"{assistant.name} is no help"
    )
    ctx.tell("assist", text, Reason("Assisting", (str(check),), assumption))
    return house.assist_bonus if check.passed else 0
