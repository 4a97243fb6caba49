"""How these rules' own events are shown in chat."""

from suture_engine.model.looks import BLOOD, NEW_BLEED, RELIEF, STUN, Look

LOOKS = {
    "blood-loss": BLOOD,
    "torn": BLOOD,
    "torn-open": NEW_BLEED,
    "reopened": NEW_BLEED,
    "embedded": Look("wounded", lasts=True, needs_care=True),
    "stun": Look("stunned", lasts=True),
    "stunned-turn": Look("stunned", floats=True),
    "stun-wears-off": STUN,
    "prone": Look("prone", lasts=True),
    "shock-loss": Look("dying"),
    **dict.fromkeys(("symptoms", "sickness-loss", "fatigue", "counter"), Look("sick")),
    **dict.fromkeys(("pressure", "clotted", "closed", "stitching", "stitched"), RELIEF),
    **dict.fromkeys(("diagnosed", "shock-eased", "dressed", "eased"), RELIEF),
    **dict.fromkeys(("first-aid-healing", "natural-healing", "wound-heals", "remission"), RELIEF),
}
