"""Three bleeds over ten rounds: Suture's real rules beside icepool on the same model, in one run.

Run it with: python benchmarks/odds.py
"""

import platform
from collections.abc import Callable
from fractions import Fraction
from random import Random
from time import process_time
from typing import Any

import icepool  # type: ignore[import-untyped]

from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_engine.odds.forecast import forecast
from suture_engine.odds.question import Enquiry
from suture_kernel.kernel import Kernel
from suture_kernel.protocol.requests import Execute
from suture_kernel.storage.codec import default_codec

ROUNDS, REPEATS = 10, 15
HP, CON, MEDICINE, RATES = 10, 10, 4, (1, 2, 1)
SCENE = f"""
add Vincent hp=30 con={CON} discipline=0
add Brawn hp=20 medicine={MEDICINE}
hit Vincent 5 pierce
hit Vincent 10 pierce
hit Vincent 5 pierce
odds Vincent rounds={ROUNDS} treat=stop-bleeding by=Brawn
"""
UNTRIED, TRIED, CLOT_ROUNDS = -2, -1, 10
"""A bleed is one of the first two while open, and after that the rounds for which it has been held."""

Chart = tuple[int, tuple[int, ...], bool]
DEAD: Chart = (-CON, (), False)


def loss(hp: int, open_rates: int) -> int:
    """Shock costs 1 more, from minus half Constitution."""
    return open_rates + (hp <= -CON / 2)


def treated(chart: Chart, face: int) -> Chart:
    hp, bleeds, awake = chart
    oldest = next((index for index, bleed in enumerate(bleeds) if bleed < 0), None)
    if oldest is None:
        return chart
    bleed = 0 if face + MEDICINE >= 10 + 2 * RATES[oldest] else TRIED
    return hp, (*bleeds[:oldest], bleed, *bleeds[oldest + 1 :]), awake


def bled(chart: Chart) -> Any:
    if chart == DEAD:
        return chart
    before, bleeds, awake = chart
    hp = before - loss(before, sum(rate for rate, bleed in zip(RATES, bleeds, strict=True) if bleed < 0))
    bleeds = tuple(bleed if bleed < 0 else min(bleed + 1, CLOT_ROUNDS) for bleed in bleeds)
    if hp <= -CON:
        return DEAD
    if awake and any(before > line >= hp for line in (0, -CON / 2)):
        return icepool.d20.map(lambda face: (hp, bleeds, face >= 10 - hp))
    return hp, bleeds, awake


def icepool_on_the_same_model() -> Fraction:
    """All that the rules keep track of here: HP, each bleed and its pressure, and consciousness."""
    charts: Any = icepool.Die([(HP, (UNTRIED,) * len(RATES), True)])
    for _ in range(ROUNDS):
        charts = icepool.map(treated, charts, icepool.d20, star=False).map(bled, star=False)
    return Fraction(charts.probability(DEAD))


def icepool_on_a_reduced_model() -> Fraction:
    """Only what someone who knows the rules can see decides death here: HP, and bleeds stopped."""

    def one_round(state: tuple[int, int], face: int) -> tuple[int, int]:
        hp, stopped = state
        stopped += stopped < len(RATES) and face + MEDICINE >= 10 + 2 * RATES[stopped]
        hp -= loss(hp, sum(RATES[stopped:]))
        return (hp, stopped) if hp > -CON else (-CON, 0)

    states: Any = icepool.map(one_round, icepool.Die([(HP, 0)]), icepool.d20, star=False, repeat=ROUNDS)
    return Fraction(states.probability((-CON, 0)))


def prepare_suture() -> Callable[[], Fraction | None]:
    kernel, codec = Kernel(None), default_codec()
    reply = kernel.commit("scene", Execute(SCENE), SuppliedFaces(random_faces(Random(0)))).reply
    kernel.close()
    enquiry = codec.unpack(reply["results"][0], Enquiry)
    rules, question = codec.rules_for(enquiry.campaign), enquiry.lines[enquiry.headline].question
    return lambda: forecast(rules, question).exact


def main() -> None:
    contenders = {
        "Suture, the real rules": prepare_suture(),
        "icepool, the same model": icepool_on_the_same_model,
        "icepool, a reduced model": icepool_on_a_reduced_model,
    }
    answers, best = set(), dict.fromkeys(contenders, float("inf"))
    for _ in range(REPEATS):
        for name, work in contenders.items():
            start = process_time()
            answers.add(work())
            best[name] = min(best[name], process_time() - start)
    assert len(answers) == 1, f"The answers differ: {answers}"
    print(f"Dead within {ROUNDS} rounds: {answers.pop()}, by all three")
    print(f"Python {platform.python_version()}, icepool {icepool.__version__}, best of {REPEATS} in CPU time")
    ours = next(iter(best.values()))
    for name, seconds in best.items():
        print(f"{name:26}{seconds * 1000:8.1f} ms   Suture takes {ours / seconds:.2f} × as long")


if __name__ == "__main__":
    main()
