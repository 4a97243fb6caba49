"""Working out the odds that a reply is waiting for.

A handler leaves a packed `Enquiry` where the odds belong, and it is kept on disk so with the command's id.
The same enquiry always gets the same answer.
"""

from typing import Any

from .storage.codec import Codec
from .views.odds import Enquiry

Reply = dict[str, Any]


def awaits_odds(reply: Reply) -> bool:
    return any(isinstance(each, bytes) for each in (reply.get("odds"), *reply.get("results", ())))


def with_odds(reply: Reply, codec: Codec) -> Reply:
    if not awaits_odds(reply):
        return reply
    if "odds" in reply:
        return reply | {"odds": _answer(reply["odds"], codec)}
    results = [_answer(each, codec) if isinstance(each, bytes) else each for each in reply["results"]]
    return reply | {"results": results}


def _answer(packed: bytes, codec: Codec) -> dict[str, object]:
    # The daemon imports this file but leaves the work to another process, so it need not hold the code.
    from suture_engine.odds.forecast import forecast

    enquiry = codec.unpack(packed, Enquiry)
    rules, asked = codec.rules_for(enquiry.campaign), enquiry.lines[0].question
    forecasts = [forecast(rules, line.question) for line in enquiry.lines]
    assumptions, series = list(enquiry.caveats), []
    for line, each in zip(enquiry.lines, forecasts, strict=True):
        remedy = line.question.remedy
        if remedy and not each.was_tried:
            assumptions.append(f"{line.label} is never tried: the rules do not allow it in that time.")
        assumptions += each.assumptions
        series.append(
            {
                "label": line.label,
                "treatment": remedy and ",".join(remedy.treatments),
                "dead": list(each.dead),
                "down": list(each.down),
                "exact": each.exact is not None,
                "error": each.error,
            }
        )
    headline = forecasts[enquiry.headline]
    exact = headline.exact
    return {
        "id": asked.patient,
        "name": enquiry.name,
        "unit": asked.unit.value,
        "steps": asked.steps,
        "dead": None if exact is None else f"{exact.numerator}/{exact.denominator}",
        "estimate": headline.dead[-1] if exact is None else None,
        "error": headline.error if exact is None else None,
        "assumptions": list(dict.fromkeys(assumptions)),
        "series": series,
    }
