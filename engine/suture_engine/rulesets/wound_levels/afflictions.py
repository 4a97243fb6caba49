"""Continuous damage: hazards, poisons and diseases that raise one wound until something ends them."""

from itertools import count

from suture_engine.model.chart import Status
from suture_engine.rules import Audience, FieldValues, Refused, because, evolve, sentences, with_icon
from suture_engine.rules.checks import Modifier
from suture_engine.rules.contract import Exposure
from suture_engine.rules.hit_points import roll_amount
from suture_engine.rules.periods import NEVER

from .health import inflict, survive
from .rolls import Penalty, Result, Save, given_result, make_pool, roll_test, wound_penalty
from .state import Affliction, Body, Context, Wound, wound_name
from .tables import MORTAL, Attack, Delivery, Group, Remedy, Source

FIRST_SPARE_NUMBER = 1001
IMMUNITIES = {
    Group.POISON: ("no-poison", "cannot be poisoned"),
    Group.DISEASE: ("no-disease", "cannot catch diseases"),
}


def announce(
    source: Source, kind: str, text: str, ctx: Context, *steps: str, assumption: str | None = None
) -> None:
    """Tell an event that names the source, and so is secret if the source is."""
    audience = Audience.SECRET if source.is_secret else Audience.TABLE
    ctx.tell(kind, text, because(source.name, *steps, assumption=assumption), audience=audience)


def expose(body: Body, exposure: Exposure, ctx: Context) -> Body:
    source, options = ctx.tables.afflictions[exposure.affliction], exposure.options
    if "dodge" in options and source.delivery is not Delivery.INHALATION:
        raise Refused(f"{source.name} is not inhaled, so no Speed test avoids it. Leave that out.")
    if _is_immune(source, ctx) or ("dodge" in options and _dodges(body, source, int(options["dodge"]), ctx)):
        return body
    wound = _delivering_wound(body, options, ctx) if source.delivered_by else None
    if why := _why_harmless(source, wound, options, ctx):
        ctx.tell_secretly("no-effect", f"{source.name} has no effect: {why}", because(source.name))
        return body
    for old in body.afflictions:
        if old.id == exposure.affliction and (wound is None or wound.id == old.wound):
            return renew(body, old, options, ctx)

    wound_id = wound.id if wound else ctx.new_wound_number() if source.immediate else None
    number = free_number(body, wound_id)
    base, assumption = _base_target(source, options, ctx)
    onset = source.onset_seconds or ctx.tables.house.round_seconds
    affliction = Affliction(
        exposure.affliction, number, source, wound_id, base, onset, tests_left=source.ends_after_tests
    )
    step = f"The first {source.defense.title()} test is against {base}."
    announce(source, "exposed", f"Exposed to {source.name}", ctx, step, assumption=assumption)
    body = evolve(body, afflictions=(*body.afflictions, affliction))
    if not source.immediate:
        return body
    given = given_result({"margin": options["margin"]} if "margin" in options else {}, ctx.tables)
    body = _harm(body, evolve(affliction, begun=True), 1, given, ctx)
    return _end_if_spent(body, number, ctx)


def renew(body: Body, old: Affliction, options: FieldValues, ctx: Context) -> Body:
    """Another hit, grip or dose, or a fall back in. There is never a second copy on one wound."""
    source, base, assumption = old.source, old.base, None
    new = evolve(old, escalation=old.escalation + source.target_per_hit, tests_left=source.ends_after_tests)
    if old.escaped or ("attack" if source.attack is Attack.RESULT else "successes") in options:
        base, assumption = _base_target(source, options, ctx)
    new = evolve(new, base=base, escaped=False)
    if new == old:
        announce(source, "no-effect", f"More of {source.name} changes nothing", ctx)
        return body
    steps = [f"The next test is against {new.target}."]
    if new.tests_left:
        steps.append(f"It lasts for {new.tests_left} more.")
    announce(source, "exposed", f"Exposed again to {source.name}", ctx, *steps, assumption=assumption)
    return body.with_affliction(new)


def is_idle(body: Body, affliction: Affliction) -> bool:
    """Whether an affliction has nothing to test or count until its Mortal wound is cured."""
    return affliction.tests_left is None and not _needs_test(body, affliction)


def defend(body: Body, old: Affliction, ctx: Context) -> Body:
    source = old.source
    if _is_immune(source, ctx):
        return body.without_affliction(old)
    new = evolve(
        old,
        due_in=source.interval_seconds or ctx.tables.house.round_seconds,
        escalation=old.escalation + (0 if old.escaped else source.target_per_test),
        tests_left=None if old.tests_left is None else old.tests_left - 1,
        helped=0,
        begun=True,
    )
    body = body.with_affliction(new)
    if not old.begun and source.penalty_dice and (wound := body.wound(old.wound)):
        # Told openly, without the name, because the dice will show in open tests.
        dice, text = Penalty(dice=source.penalty_dice), f"{wound_name(wound.level, ctx.tables)} turns bad"
        step = f"{dice} on stabilising and healing without magic, while it lasts."
        ctx.tell("onset", text, because("Continuous damage", step))
        body = body.with_wound(evolve(wound, healing_dice=max(wound.healing_dice, source.penalty_dice)))
    if _needs_test(body, old):
        result = _defense_test(body, old, ctx)
        if result.passed and source.ends_on_pass:
            return end(body, new, "A successful defense ends it.", ctx)
        if not result.passed:
            body = _harm(body, new, _levels_lost(body, new, result, ctx), None, ctx)
    return _end_if_spent(body, old.number, ctx)


def _levels_lost(body: Body, affliction: Affliction, failure: Result, ctx: Context) -> int:
    source = affliction.source
    if source.shortfall_per_level:
        return -failure.margin // source.shortfall_per_level
    if not body.wound(affliction.wound):
        # A new wound has its `starts_at`, whatever would be rolled.
        return 1
    return roll_amount(f"Levels {affliction.number}", source.levels_per_failure, ctx)[0]


def end(body: Body, affliction: Affliction, why: str, ctx: Context, assumption: str | None = None) -> Body:
    source = affliction.source
    announce(source, "affliction-ended", f"{source.name} ends", ctx, why, assumption=assumption)
    return body.without_affliction(affliction)


def _dodges(body: Body, source: Source, target: int, ctx: Context) -> bool:
    if bar := body.bar_to_acting(ctx):
        announce(source, "dodge", f"Cannot avoid {source.name} while {bar}", ctx)
        return False
    pool = make_pool(ctx, "speed", wound_penalty(body.wounds, ctx.tables))
    result = roll_test(ctx, "Avoiding a dose", pool, target)
    text = f"{'Avoids' if result.passed else 'Breathes in'} {source.name}"
    assumption = sentences("A pass avoids the whole dose.", result.assumption)
    announce(source, "dodge", text, ctx, result.working, assumption=assumption)
    return result.passed


def _defense_test(body: Body, affliction: Affliction, ctx: Context) -> Result:
    source, each = affliction.source, ctx.tables.house.bonus_per_helper_success
    helped = Modifier("help", affliction.helped * each)
    pool = make_pool(ctx, source.defense, wound_penalty(body.wounds, ctx.tables), helped)
    save = None if source.is_secret else Save(f"resist {source.name}")
    result = roll_test(ctx, f"Defense test {affliction.number}", pool, affliction.target, save)
    text = f"{'Resists' if result.passed else 'Fails to resist'} {source.name}"
    announce(source, "defense", text, ctx, result.working, assumption=result.assumption)
    return result


def _harm(body: Body, affliction: Affliction, levels: int, given: Result | None, ctx: Context) -> Body:
    source, old = affliction.source, body.wound(affliction.wound)
    ceiling = source.ends_at.level if source.ends_at else MORTAL
    level = min(old.level + levels if old else source.starts_at.level, ceiling)
    if not levels or (old and level <= old.level):
        return body
    number = affliction.wound or ctx.new_wound_number()
    body = body.with_affliction(evolve(affliction, wound=number, showing=True))
    step = f"It rises by {level - old.level}." if old else f"It starts as a {wound_name(level, ctx.tables)}."
    reason = because("Continuous damage" if source.is_secret else source.name, step)

    def fate(body: Body, wound: Wound, ctx: Context) -> Body:
        if not source.catatonic or wound.level < MORTAL:
            return survive(body, wound, ctx, given)
        ctx.tell("catatonic", "Falls catatonic", because("Mortal wounds", "This one takes the mind."))
        return body.with_wound(evolve(wound, catatonic=True))

    wound = old or Wound(number, level)
    wound = evolve(wound, level=level, healing_dice=max(wound.healing_dice, source.penalty_dice))
    return inflict(body, wound, reason, ctx, fate)


def _end_if_spent(body: Body, number: int, ctx: Context) -> Body:
    for affliction in (each for each in body.afflictions if each.number == number):
        wound, ends_at = body.wound(affliction.wound), affliction.source.ends_at
        if ends_at and wound and wound.level >= ends_at.level:
            return end(body, affliction, f"It stops at a {wound_name(ends_at.level, ctx.tables)}.", ctx)
        if affliction.tests_left == 0:
            return end(body, affliction, "It has run its course.", ctx)
    return body


def _base_target(source: Source, options: FieldValues, ctx: Context) -> tuple[int, str | None]:
    house = ctx.tables.house
    if source.attack is Attack.RESULT:
        assumed = f"With none given, the attack's result is {house.attack_result}."
        return (int(options["attack"]), None) if "attack" in options else (house.attack_result, assumed)
    if source.attack is Attack.SUCCESSES:
        assumed = f"With no successes given, the attack adds {house.attack_successes}."
        successes = int(options.get("successes", house.attack_successes))
        return source.target + successes, None if "successes" in options else assumed
    return source.target, None


def _delivering_wound(body: Body, options: FieldValues, ctx: Context) -> Wound | None:
    if "wound" not in options:
        return body.wounds[-1] if body.wounds else None
    if wound := body.wound(int(options["wound"])):
        return wound
    raise Refused(f"{ctx.name} has no wound {options['wound']}. Their chart numbers each one.")


def _why_harmless(source: Source, wound: Wound | None, options: FieldValues, ctx: Context) -> str | None:
    if source.potent_minutes and int(options.get("age", 0)) > source.potent_minutes:
        return f"the coating is over {source.potent_minutes} minutes old"
    if source.delivered_by and (wound is None or wound.level < source.delivered_by.level):
        return f"it needs a hit that gives a {wound_name(source.delivered_by.level, ctx.tables)} or worse"
    if wound and source.ends_at and wound.level >= source.ends_at.level:
        return f"it stops at a {wound_name(source.ends_at.level, ctx.tables)}"
    return None


def _is_immune(source: Source, ctx: Context) -> bool:
    immunities = filter(None, (IMMUNITIES.get(source.group), ("no-wounds", "cannot be wounded")))
    return any(ctx.is_immune(flag, cannot, secret=source.is_secret) for flag, cannot in immunities)


def free_number(body: Body, wound: int | None) -> int:
    taken = {affliction.number for affliction in body.afflictions}
    if wound is not None and wound not in taken:
        return wound
    return next(number for number in count(FIRST_SPARE_NUMBER) if number not in taken)


def _needs_test(body: Body, affliction: Affliction) -> bool:
    """Whether a defense test is still rolled.

    At Mortal only a pass can change anything, and only a countdown puts an end to trying for one.
    """
    wound = body.wound(affliction.wound)
    return not wound or wound.level < MORTAL or (affliction.source.ends_on_pass and wound.dies_in is not None)


def symptom(affliction: Affliction) -> Status:
    source = affliction.source
    if source.group is Group.POISON:
        return with_icon("poisoned")
    if source.group is Group.DISEASE:
        return with_icon("sick")
    if source.burns:
        douse = Remedy.DOUSE.value if Remedy.DOUSE in source.ended_by else None
        return with_icon("burning", douse)
    return Status(affliction.id, source.name, "condition")


def as_known(body: Body) -> Body:
    """Of a secret source players know at most the symptoms, and never when it strikes next."""
    seen = (each for each in body.afflictions if each.is_seen)
    return evolve(body, afflictions=tuple(evolve(a, due_in=NEVER) if a.source.is_secret else a for a in seen))
