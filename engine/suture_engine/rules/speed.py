"""Speed in the game system's units.

A rule set counts speed in a unit of its own. What carries over to a sheet is the share that is left, in whole
squares: with 3 of 4 left, a speed of 30 ft has lost a square and a half, which is taken as two. Any loss
costs a square, and any speed that is left keeps one. For a patient whose sheet gives no speed, the rule
set's own number is used, with its `unit`.
"""

from suture_engine.model.vocabulary import SheetFact

from .context import AnyView

METRIC = "metric"
"""Among a sheet's facts, if its speeds are in metres."""
FEET_IN_SQUARE, METRES_IN_SQUARE = 5, 1.5


def percent_left(speed: int, usual: int) -> int:
    """Only no loss at all is 100, and only no speed at all is 0."""
    if speed >= usual:
        return 100
    return min(99, max(1, round(100 * speed / usual))) if speed > 0 else 0


def usual_squares(view: AnyView) -> int:
    """Their speed before any injury, or 0 if no sheet gives it."""
    return max(0, view.sheet.get(SheetFact.SPEED_SQUARES, 0))


def squares_lost(view: AnyView, percent: int) -> int:
    usual = usual_squares(view)
    if percent >= 100 or not usual:
        return 0
    nearest = (usual * (100 - percent) + 50) // 100
    return min(max(1, nearest), usual - 1) if percent else usual


def speed_text(view: AnyView, speed: int, unit: str = "") -> str:
    """A `speed` in the unit of their stat of that name, as the table would say it: "20 ft"."""
    if not (usual := usual_squares(view)):
        return f"{speed}{unit}"
    return _length(view, usual - squares_lost(view, percent_left(speed, view.stats["speed"])))


def loss_text(view: AnyView, loss: int, unit: str = "") -> str:
    """What that loss alone would take off their speed."""
    if not usual_squares(view):
        return f"{loss}{unit}"
    usual = view.stats["speed"]
    return _length(view, squares_lost(view, percent_left(usual - loss, usual)))


def metres_text(view: AnyView, metres: int) -> str:
    """A distance, as the whole squares that fit in it. Any distance is at least one."""
    if not usual_squares(view):
        return f"{metres} m"
    return _length(view, max(min(1, metres), int(metres / METRES_IN_SQUARE)))


def _length(view: AnyView, squares: int) -> str:
    if view.sheet.get(METRIC):
        return f"{squares * METRES_IN_SQUARE:g} m"
    return f"{squares * FEET_IN_SQUARE} ft"
