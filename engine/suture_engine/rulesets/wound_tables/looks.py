"""How these rules' own events are shown in chat."""

from suture_engine.model.looks import BLOOD, RELIEF, Look, Weight

LOOKS = {
    "blood-loss": BLOOD,
    "knockout": Look("unconscious", Weight.FALL, "Unconscious", needs_care=True),
    "pools": Look("weakened", lasts=True),
    "discharge": Look("burning"),
    **dict.fromkeys(("condition", "cycle", "save-failed"), Look("dazed")),
    **dict.fromkeys(("staunched", "staunch-holds", "bound", "saved", "condition-ends"), RELIEF),
}
