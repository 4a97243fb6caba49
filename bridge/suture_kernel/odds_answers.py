"""Working out the odds that a reply is waiting for.

Odds can take seconds, so no transaction waits for them. A handler leaves a packed `Enquiry` in the reply
where they belong, and the reply is stored in that form. Whoever drives the session then calls `with_odds`,
in another process if it likes. The same enquiry always gets the same answer.
"""

from typing import Any

from suture_engine.odds.question import Enquiry

from .protocol.odds import OddsResult, OddsSeries
from .storage.codec import Codec
from .storage.packing import plain

Reply = dict[str, Any]


def awaits_odds(reply: Reply) -> bool:
    return any(isinstance(each, bytes) for each in (reply.get("odds"), *reply.get("results", ())))


def with_odds(reply: Reply, codec: Codec) -> Reply:
    if not awaits_odds(reply):
        return reply
    if "odds" in reply:
        return reply | {"odds": plain(_answer(reply["odds"], codec))}
    results = [_answer(each, codec) if isinstance(each, bytes) else each for each in reply["results"]]
    return reply | {"results": plain(results)}


def _answer(packed: bytes, codec: Codec) -> OddsResult:
    # The daemon imports this file but leaves the work to another process, so it need not hold the code.
    from suture_engine.odds.forecast import forecast

    enquiry = codec.unpack(packed, Enquiry)
    rules, asked = codec.rules_for(enquiry.campaign), enquiry.lines[0].question
    forecasts = [forecast(rules, line.question) for line in enquiry.lines]
    assumptions, series = list(enquiry.caveats), []
    for line, each in zip(enquiry.lines, forecasts, strict=True):
        remedy = line.question.remedy
        if remedy and not each.was_tried:
            never = f"{line.label} is never tried: the rules do not allow it in that time."
            assumptions.append("The healer finds nothing to do in that time." if remedy.is_best else never)
        assumptions += each.assumptions
        treatment, is_exact = ",".join(remedy.treatments) if remedy else None, each.exact is not None
        healer = next((one.name for one in line.question.cast if remedy and one.id == remedy.healer), None)
        series.append(
            OddsSeries(line.label, treatment, list(each.dead), list(each.down), is_exact, each.error, healer)
        )
    headline = forecasts[enquiry.headline]
    exact = headline.exact
    return OddsResult(
        id=asked.patient,
        name=enquiry.name,
        unit=asked.unit,
        steps=asked.steps,
        dead=None if exact is None else f"{exact.numerator}/{exact.denominator}",
        estimate=headline.dead[-1] if exact is None else None,
        error=headline.error if exact is None else None,
        assumptions=list(dict.fromkeys(assumptions)),
        series=series,
    )
