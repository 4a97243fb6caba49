"""Keeping the kinds of missing HP in step with the total."""

from suture_engine.model.copying import evolve

from .ailments import Return
from .state import Body, Day, Loss


def reconcile(body: Body) -> Body:
    """Where less is missing than was recorded, injury gives way first, then blood loss, then the rest."""
    missing = max(0, body.max_hp - body.hp)
    losses = []
    for loss in body.losses:
        if points := min(loss.points, missing):
            losses.append(evolve(loss, points=points))
            missing -= points
    blood_loss = min(body.blood_loss, missing)
    injury = missing - blood_loss
    dressed, dressings = min(body.dressed, injury), body.dressings if injury else ()
    day = body.day if is_day_running(body) else Day()
    before = (body.losses, body.blood_loss, body.dressed, body.dressings, body.day)
    if (tuple(losses), blood_loss, dressed, dressings, day) == before:
        return body
    return evolve(
        body, losses=tuple(losses), blood_loss=blood_loss, dressed=dressed, dressings=dressings, day=day
    )


def with_losses_of(body: Body, other: Body) -> Body:
    """For a change to a form with HP of its own, or back."""
    sick_with = {illness.id for illness in (*body.illnesses, *other.illnesses)}
    losses = []
    for loss in other.losses:
        if loss.returns or loss.source in sick_with:
            losses.append(loss)
        elif loss.is_fatigue:
            # The sickness ended in another form. Its Fatigue can be slept off, and its wasting is injury.
            losses.append(evolve(loss, returns=Return.SLEEP))
    return evolve(
        body,
        blood_loss=other.blood_loss,
        losses=tuple(losses),
        dressed=other.dressed,
        dressings=other.dressings,
    )


def is_day_running(body: Body) -> bool:
    return body.hp < body.max_hp or body.bleeding > 0 or body.day.slept


def mend(body: Body, injury: int, blood: int = 0) -> Body:
    """Dressed injury is the older, and heals first."""
    hp, dressed = body.hp + injury + blood, max(0, body.dressed - injury)
    return reconcile(evolve(body, hp=hp, blood_loss=body.blood_loss - blood, dressed=dressed))


def add_loss(body: Body, loss: Loss) -> Body:
    """Takes the HP, and joins the points to others of the same sort."""
    sort = evolve(loss, points=0)
    alike = [each for each in body.losses if evolve(each, points=0) == sort]
    joined = evolve(loss, points=loss.points + sum(each.points for each in alike))
    others = (each for each in body.losses if each not in alike)
    return reconcile(evolve(body, hp=body.hp - loss.points, losses=(*others, joined)))


def hindered(amount: int, body: Body, *, magic: bool = False) -> tuple[int, list[str]]:
    """What sickness leaves of some healing, and the arithmetic."""
    steps = []
    if reduction := sum(stage.healing_reduction for stage in body.symptoms):
        steps.append(f"Sickness takes {reduction} off {amount} healing.")
        amount = max(0, amount - reduction)
    if magic and any(stage.halves_magic for stage in body.symptoms):
        steps.append(f"Sickness halves {amount} magical healing, rounding down.")
        amount //= 2
    return amount, steps
