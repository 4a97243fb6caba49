"""What a blow does (rulebook: Stun and Bleeding, Wounds, Scars).

Damage counts in full steps, usually of 5. A damage type lists what each step gives in turn: a point of
bleeding, of stun, or both. A critical also leaves a wound, with a mark for each step.
"""

from collections.abc import Mapping

from suture_engine.model.dice import Dice
from suture_engine.rules import FieldValues, Reason, Refused, because, count, evolve, label
from suture_engine.rules.contract import Blow
from suture_engine.rules.hit_points import is_at_floor, take_hp
from suture_engine.rules.speed import usual_squares

from .health import after_loss, dead_at
from .own_wounds import roll_for_blow
from .penalties import felt_marks, walking_speed
from .state import Bleed, Body, Context, EmbeddedObject, Scar, View, Wound
from .tables import EFFECT_WORDS, OWN_RULE, Lodging, Tables


def damage_step(view: View) -> int:
    step, percent = view.stats["step"], view.tables.limits.step_percent
    if not percent or "step" in view.stat_sources:
        return step
    return max(step, -(-view.state.max_hp * percent // 100))


def _step_in_words(view: View) -> str:
    """A step that follows maximum HP is not given as a number, since players read this."""
    percent = view.tables.limits.step_percent
    if not percent or "step" in view.stat_sources:
        return str(view.stats["step"])
    return f"{percent}% of maximum HP (at least {view.stats['step']})"


def type_matters(view: View, amount: int) -> bool:
    return amount >= damage_step(view) and not _just_drops(view.state, view)


def _just_drops(body: Body, view: View) -> bool:
    """Whether they are a fallen foe, on whom bleeds, stun and wounds would only fill the chat."""
    return view.tables.limits.foes_just_drop and is_at_floor(body, view) and not view.in_party


def effective_parts(parts: Mapping[str, int], whole: int, tables: Tables) -> dict[str, int]:
    """Steps and marks count the whole blow, and its effects follow the largest part that has any."""
    telling = [kind for kind in parts if parts[kind] and tables.damage_types[kind].effects]
    return {max(telling or parts, key=parts.__getitem__): whole}


def hit(body: Body, blow: Blow, ctx: Context) -> Body:
    after = _strike(body, blow, ctx)
    return roll_for_blow(body, after, blow, ctx) if ctx.tables.wound_tables else after


def _strike(body: Body, blow: Blow, ctx: Context) -> Body:
    if "removal-dl" in blow.options and "embedded" not in blow.options:
        raise Refused("A removal DL needs an embedded object. Name one, such as an arrow, or clear the DL.")
    hp_before, speed_before, bleeds_before = body.hp, walking_speed(body, ctx), len(body.bleeds)
    body = _take_damage(body, blow, ctx)
    if body.dead or body.hp <= dead_at(ctx):
        return after_loss(body, hp_before, ctx)

    just_drops = _just_drops(body, ctx)
    steps = 0 if just_drops else blow.amount // damage_step(ctx)
    part, taken = blow.options.get("at"), 0

    def number() -> int:
        """A blow that leaves nothing to treat uses up none."""
        nonlocal taken
        taken = taken or ctx.new_wound_number()
        return taken

    if "crit" in blow.options and steps and not ctx.is_immune("no-wounds", "cannot be wounded"):
        body = _wound(body, number(), part, steps, ctx)
        part = body.wounds[-1].part
    if blow.amount:
        body = _undo_second_aid(body, part, ctx)

    effects = ctx.tables.damage_types[blow.damage_type].effects if blow.damage_type else ()
    if (rate := _points("B", effects, steps)) and not ctx.is_immune("no-bleed", "cannot bleed"):
        source = ", ".join(label(word) for word in (blow.damage_type, part) if word)
        ctx.tell("bleed", f"Bleeding {rate} a round", _effect_reason(blow, effects, steps, ctx))
        body = body.with_bleed(Bleed(number(), rate, source, part=part))
    stun = _points("S", effects, steps)
    stunned = stun > 0 and not ctx.is_immune("no-stun", "cannot be stunned")
    if stunned:
        body = _stun(body, stun, _effect_reason(blow, effects, steps, ctx), ctx)
    if stunned or (body.stun and walking_speed(body, ctx) < speed_before):
        body = _knock_down(body, ctx)
    if "embedded" in blow.options:
        body = embed(body, number(), part, blow.options, ctx)
    elif not just_drops and (why := _why_missile_lodges(blow, len(body.bleeds) > bleeds_before, ctx)):
        body = embed(body, number(), part, {"embedded": blow.options["missile"]}, ctx, why)
    return after_loss(body, hp_before, ctx)


def _why_missile_lodges(blow: Blow, opens_bleed: bool, ctx: Context) -> str | None:
    if "missile" not in blow.options or not blow.amount:
        return None
    lodges, hits = {
        Lodging.NEVER: (False, ""),
        Lodging.CRITICAL: ("crit" in blow.options, "a critical"),
        Lodging.BLEEDING: ("crit" in blow.options or opens_bleed, "a critical, or a hit that bleeds"),
        Lodging.ALWAYS: (True, "every hit"),
    }[ctx.tables.missiles.lodge]
    return f"{OWN_RULE}: a missile lodges on {hits}." if lodges else None


def _take_damage(body: Body, blow: Blow, ctx: Context) -> Body:
    kind = ("critical " if "crit" in blow.options else "") + (blow.damage_type or "")
    if blow.hp_taken:
        reason = because("Damage", "The sheet has already lost the HP.")
        ctx.tell("typed", f"It was {kind.strip()}" if kind else "It had no type", reason)
        return body
    if blow.absorbed and not blow.amount:
        return body
    # The same words however much HP was left, which not everyone may know.
    limit = ", down to 0 at most" if ctx.host.dying else ""
    reason = because("Damage", f"{blow.amount} HP lost as injury{limit}.")
    return take_hp(body, blow.amount, "hit", f"Takes {blow.amount} {kind.strip() or 'damage'}", reason, ctx)


def _points(letter: str, effects: tuple[str, ...], steps: int) -> int:
    if not effects:
        return 0
    cycles, rest = divmod(steps, len(effects))
    return cycles * "".join(effects).count(letter) + "".join(effects[:rest]).count(letter)


def _effect_reason(blow: Blow, effects: tuple[str, ...], steps: int, ctx: Context) -> Reason:
    sequence = ", ".join(EFFECT_WORDS.get(effect, effect) for effect in effects)
    return because(
        "Stun and bleeding",
        f"{blow.amount} damage is {count(steps, 'full step')} of {_step_in_words(ctx)}.",
        f"Steps of {blow.damage_type} give, in turn: {sequence}.",
    )


def _stun(body: Body, stun: int, reason: Reason, ctx: Context) -> Body:
    most = ctx.tables.limits.most_stun
    if most is not None and body.stun + stun > most:
        stun = max(0, most - body.stun)
        reason = reason.plus(f"{OWN_RULE}: no blow raises stun above {most}.")
    ctx.tell("stun", f"{stun} stun" if stun else "No more stun", reason)
    return evolve(body, stun=body.stun + stun)


def _knock_down(body: Body, ctx: Context) -> Body:
    speed = walking_speed(body, ctx)
    if body.prone or body.stun < speed or ctx.is_immune_to("prone"):
        return body
    assumption = None
    if body.stun == speed:
        assumption = "Stun equal to speed is enough, as in the rulebook's example. Its rule asks for more."
    reached = "leaves them no speed" if usual_squares(ctx) else f"has reached speed {speed}"
    reason = because("Stun", f"Stun {body.stun} {reached}.", assumption=assumption)
    ctx.tell("prone", "Knocked prone", reason)
    return evolve(body, prone=True)


def _wound(body: Body, number: int, part: str | None, steps: int, ctx: Context) -> Body:
    table = ctx.tables.wounds
    assumption = None
    if part is None:
        parts = ctx.tables.house.critical_parts
        die = Dice(1, len(parts))
        (face,) = ctx.roll("critical location", die)
        part = parts[face - 1]
        assumption = f"No body part was given, so it was rolled: {face} on {die}."
    marks = min(steps, len(table.names))
    why = [
        f"A critical leaves a mark for each full {_step_in_words(ctx)} damage, {len(table.names)} at most.",
        f"{count(marks, 'mark')}: −{marks * table.penalty_per_mark} to all actions.",
    ]
    most = ctx.tables.limits.most_marks_felt
    if most is not None and marks + felt_marks(body.wounds, ctx.tables) > most:
        why.append(f"{OWN_RULE}: no more than {count(most, 'mark')} count at once.")
    ctx.tell("wound", f"{table.name(marks)}, {label(part)}", because("Wounds", *why, assumption=assumption))
    body = evolve(body, wounds=(*body.wounds, Wound(number, part, marks)))
    if marks >= table.scar_from_marks:
        ctx.tell("scar", "It will scar", because("Scars", "Major and mortal wounds scar, even with magic."))
        body = evolve(body, scars=(*body.scars, Scar(number, part)))
    if marks == len(table.names):
        reason = because("Wounds", "The lasting harm of a mortal wound is the GM's to rule on.")
        ctx.tell_gm("notice", f"Decide what becomes of the {label(part)}", reason)
    return body


def embed(body: Body, number: int, part: str | None, options: FieldValues, ctx: Context, *why: str) -> Body:
    name = options["embedded"]
    given = options.get("removal-dl")
    removal_dl = int(given) if given else ctx.tables.removal.dl.get(name)
    assumption = None
    if removal_dl is None:
        removal_dl = ctx.tables.house.other_object_dl
        assumption = f"No removal DL was given for it, so it is DL {removal_dl}."
    step = "Its bleeding cannot be stopped while it is in."
    reason = because("Removing objects", *why, step, assumption=assumption)
    ctx.tell("embedded", f"The {label(name)} is stuck", reason)
    return evolve(body, embedded=(*body.embedded, EmbeddedObject(number, name, removal_dl, part)))


def _undo_second_aid(body: Body, part: str | None, ctx: Context) -> Body:
    for wound in body.wounds:
        if wound.eased and wound.part == part:
            reason = because("Second aid", "A new injury to the same part brings the full penalty back.")
            ctx.tell("aggravated", f"The second aid on the {label(wound.part)} is undone", reason)
            body = body.with_wound(evolve(wound, eased=False, tried_today=False))
    return body
