"""What a rule set tells the core, so that it can choose healers and their work unasked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic

from attrs import Factory, frozen

from .context import S, T, View


@frozen
class Chore:
    """A treatment that a nurse would give a patient. It may still have to wait for its offer to open."""

    treatment: str | None
    """None for a danger that no healer can meet. `bar` then says so."""
    wound: int | None = None
    urgent: bool = False
    """Whether it meets a danger, such as an open bleed."""
    bar: str | None = None
    """Why this healer would leave it to the GM, in a sentence: it is hopeless, or could do grave harm."""
    is_risk: bool = False
    """Whether the bar is only for the HP that it could cost."""
    ablest_only: bool = False
    """Whether a failure costs so much that it waits for the best at it."""
    before_rest: bool = False
    """Whether a rest or a journey begins with it although it is not urgent, since no nurse would do it."""


@frozen
class Triage(Generic[S, T]):
    chores: Callable[[View[S, T], View[S, T], bool], Iterable[Chore]] = lambda patient, healer, in_combat: ()
    """What that healer would do for the patient as they are now, first things first."""
    skill: Callable[[View[S, T], View[S, T], str | None], float] = lambda patient, healer, treatment: 0
    """How good the healer is at that treatment, or with None, at nursing. Higher is better."""
    is_dazed: Callable[[View[S, T]], bool] = lambda view: False
    """Whether their hindrance passes by itself within rounds, so that their help is worth waiting for."""
    outcomes: Mapping[str, str] = Factory(dict)
    """The kinds of event that chores lead to, each with its words in a summary, or "" to be left out."""
