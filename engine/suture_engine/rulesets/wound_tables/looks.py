"""How these rules' own events are shown in chat."""

from suture_engine.model.looks import BLOOD, RELIEF, Look, Weight

LOOKS = {
    "blood-loss": BLOOD,
    "knockout": Look("unconscious", Weight.FALL, "Unconscious", needs_care=True),
    "pools": Look("weakened", lasts=True),
    "discharge": Look("burning"),
    **dict.fromkeys(("condition", "cycle", "save-failed"), Look("dazed")),
    "staunch-holds": Look("bandaged", floats=True),
    **dict.fromkeys(("staunched", "bound", "saved", "condition-ends"), RELIEF),
}
