"""What a healer does when left to choose: stabilise wounds, help the unconscious, and then first aid."""

from collections.abc import Iterator

from suture_engine.rules.nursing import open_offers
from suture_engine.rules.triage import Chore, Triage

from .afflictions import is_idle
from .rolls import healing_pool
from .state import Body, Care, View, is_unstable
from .tables import Tables
from .treatments import FIRST_AID, is_trained, total_for


def _chores(view: View, healer: View, _: bool) -> Iterator[Chore]:
    body, tables, pool = view.state, view.tables, healing_pool(view.state, healer, view)

    def can_reach(successes: int) -> bool:
        return pool.kept * pool.sides + pool.bonus >= total_for(successes, tables)

    if body.dies_in is not None:
        yield Chore(None, urgent=True, bar="Only magic can save them.")
    for each in body.afflictions:
        if not (each.source.is_secret or is_idle(body, each)):
            advice = f"End {each.source.name} on their chart first, and then press again."
            yield Chore(None, urgent=True, bar=advice)
    worst_first = sorted(body.wounds, key=lambda wound: -wound.level)
    unstable = [wound for wound in worst_first if is_unstable(wound, tables)]
    bar = None if can_reach(tables.house.stabilise_successes) else "Nobody has a chance to stabilise them."
    for wound in unstable:
        yield Chore("stabilize", wound.id, urgent=True, bar=bar)
    if body.faint and body.faint.wounds and not (body.faint.care or unstable) and can_reach(1):
        yield Chore("stabilize", urgent=True)
    offered = {offer.wound for offer in open_offers(FIRST_AID, view, Care(healer))}
    for wound in worst_first:
        if wound.id in offered and can_reach(tables.levels[wound.level].first_aid_successes or 0):
            yield Chore("first-aid", wound.id)


def _skill(view: View, healer: View, treatment: str | None) -> float:
    """A penalty die is worth about 2. Only the trained speed natural healing, so they nurse best."""
    pool = healing_pool(view.state, healer, view)
    return pool.bonus - 2 * pool.penalty_dice + (100 if treatment is None and is_trained(healer) else 0)


TRIAGE = Triage[Body, Tables](
    _chores,
    _skill,
    outcomes={
        "stabilised": "stabilised",
        "attention": "helped to wake",
        "first-aid": "first aid given",
        **dict.fromkeys(("not-stabilised", "tended", "first-aid-begun", "first-aid-failed"), ""),
    },
)
