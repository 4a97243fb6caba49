"""Cleaning and dressing injuries (rulebook: Performing first aid, Restoring Health Points)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.model.chart import Offer
from suture_engine.model.dice import Dice
from suture_engine.model.durations import MINUTE, format_duration
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Reason
from suture_engine.model.names import count
from suture_engine.rules.checks import Modifier
from suture_engine.rules.contract import Treatment
from suture_engine.rules.hit_points import bearable

from .medicine import explain, medicine_check, offer
from .state import Body, Care, Context, Dressing, Task, View, Work
from .tables import Tables
from .thresholds import after_loss
from .work import TAKES_TIME, begin, is_stable, under_way


def _ladder(tables: Tables) -> dict[int, int]:
    """HP by DL, lowest first."""
    rungs = {int(dl): hp for dl, hp in tables.first_aid.hp_by_dl.items()}
    return dict(sorted({tables.house.easy_dl: tables.first_aid.easy_hp, **rungs}.items()))


def _extent(body: Body, care: Care, tables: Tables) -> tuple[int, int]:
    """The HP to treat, and the kit uses that takes."""
    points, per_use = body.injury - body.dressed, tables.first_aid.hp_per_kit_use
    kit = care.healer.stats["kit"]
    if tables.house.partial_first_aid and kit:
        points = min(points, kit * per_use)
    return points, -(-points // per_use)


def _injury_to_dress(view: View, care: Care) -> Iterator[Offer]:
    body, healer = view.state, care.healer
    points, uses = _extent(body, care, view.tables)
    if points and is_stable(body):
        bar = under_way(body, Task.FIRST_AID)
        if not bar and healer.stats["kit"] < uses:
            bar = (
                f"It takes {count(uses, 'kit use')}, and {healer.name} has {healer.stats['kit']}. "
                f"The GM sets that under Stats, as kit={uses}."
            )
        ladder = "/".join(map(str, _ladder(view.tables)))
        yield offer(f"First aid ({count(uses, 'kit use')})", ladder, care, bar=bar)


def _dress(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    if "mishap" in care.options and care.total is None:
        raise Refused("mishap goes with a typed total. Without one, the die decides.")
    table, house, ladder = ctx.tables.first_aid, ctx.tables.house, _ladder(ctx.tables)
    points, uses = _extent(body, care, ctx.tables)
    check = medicine_check("first aid", min(ladder), care, ctx)
    mishap = "mishap" in care.options or any(face <= house.mishap_up_to for face in check.faces)
    earned = max((hp for dl, hp in ladder.items() if check.total >= dl), default=0)
    gain, seconds = 0 if mishap else min(earned, points), points * table.minutes_per_hp * MINUTE

    steps = (
        f"{points} injury takes {format_duration(seconds)} and {count(uses, 'kit use')}.",
        f"{', '.join(f'DL {dl} gives {hp}' for dl, hp in ladder.items())}, up to the HP treated.",
    )
    assumption = f"Easy is DL {house.easy_dl}, and {house.mishap_up_to} or less on the die is a mishap."
    outcome = "a mishap" if mishap else f"{gain} HP after a short rest" if gain else "it will not help"
    text = f"{care.healer.name} starts first aid ({format_duration(seconds)}): {outcome}"
    ctx.tell(
        "first-aid", text, explain(Reason("First aid", steps, f"{assumption} {TAKES_TIME}"), check, care)
    )
    ctx.spend(care.healer.id, "kit", uses)
    return begin(body, Work(Task.FIRST_AID, care.healer.id, seconds, points=points, gain=gain, mishap=mishap))


def finish(body: Body, work: Work, ctx: Context) -> Body:
    body = evolve(body, dressed=min(body.dressed + work.points, body.injury))
    if work.mishap:
        return _mishap(body, ctx)
    ctx.tell("dressed", "First aid is finished", Reason("First aid", ("Each HP of injury is treated once.",)))
    return (
        evolve(body, dressings=(*body.dressings, Dressing(work.gain))) if work.gain and body.injury else body
    )


def _mishap(body: Body, ctx: Context) -> Body:
    damage = ctx.tables.first_aid.mishap_damage
    hurt = evolve(body, hp=body.hp - bearable(damage, body, ctx))
    reason = Reason("First aid", (f"A mishap heals nothing and does {damage} damage.",))
    ctx.tell("mishap", f"Takes {damage} from botched first aid", reason, hp=(body.hp, hurt.hp))
    hurt = after_loss(hurt, body.hp, ctx)
    if hurt.dead or ctx.is_immune("no-disease", "cannot catch a disease", Audience.SECRET):
        return hurt
    marks = Modifier("marks", max((wound.marks for wound in hurt.wounds), default=0))
    check = ctx.check("infection", Dice(1, ctx.tables.house.check_die), ctx.stats["con"], (marks,))
    assumption = "The roll adds the worst wound's marks, and infects if it reaches Constitution."
    text = "The wound is infected: choose a disease on the chart" if check.passed else "Escapes infection"
    ctx.tell("infection", text, Reason("First aid", (str(check),), assumption), audience=Audience.SECRET)
    return evolve(hurt, infected=hurt.infected or check.passed)


FIRST_AID = Treatment(
    _injury_to_dress,
    _dress,
    "has no untreated injury, or is not stable: bleeds must clot and shock end first",
)
