"""How these rules' own events are shown in chat."""

from suture_engine.model.looks import BLOOD, NEW_BLEED, RELIEF, STUN, WOUND

LOOKS = {
    "band": WOUND,
    "declining": NEW_BLEED,
    "declined": BLOOD,
    "sp-lost": STUN,
    **dict.fromkeys(("aided", "held", "medicine", "decline-ended", "sp-regained"), RELIEF),
}
