"""How these rules' own events are shown in chat."""

from suture_engine.model.looks import BLOOD, RELIEF, STUN, Look

LOOKS = {
    "bled": BLOOD,
    "stunned": Look("stunned", lasts=True),
    "still-stunned": Look("stunned", floats=True),
    "stun-ended": STUN,
    "bound": RELIEF,
    "cared": RELIEF,
}
