"""How these rules' own events are shown in chat."""

from suture_engine.model.looks import NEW_WOUND, RELIEF, Look, Weight

LOOKS = {
    "worsened": NEW_WOUND,
    "catatonic": Look("dazed", Weight.FALL, "Catatonic"),
    "still-unconscious": Look("unconscious"),
    "onset": Look("sick"),
    "woke": Look("bandaged", Weight.RESCUE, "Awake"),
    **dict.fromkeys(("attention", "first-aid", "regenerating"), RELIEF),
}
