"""Every state that limits a creature: how Doc gets into it, and whether they may then treat Ada."""

from enum import Enum


class Verdict(Enum):
    ALLOWED = "allowed"
    FORCED = "only with force"
    NEVER = "never"


ALLOWED, FORCED, NEVER = Verdict
BLEEDS = "do Ada add-bleed"
SHOCKED = "set Ada hp=-5"
SKILLS = {"bleed-stun": "kit=20", "injury-bands": "first-aid=90", "wound-levels": "healing=0"}

# What Ada must have for each treatment to be on offer.
NEEDS = {
    "bleed-stun": {
        "stop-bleeding": BLEEDS,
        "remove-object": "do Ada add-embedded embedded=arrow",
        "stitch": f"{BLEEDS}\ndo Ada edit-bleed wound=1 state=clotted",
        "diagnose-shock": SHOCKED,
        "treat-shock": f"{SHOCKED}\ntreat Ada diagnose-shock by=Eve total=20",
        "first-aid": "hit Ada 3",
        "second-aid": "do Ada add-wound at=head",
    },
    "injury-bands": {"first-aid": "hit Ada 8", "medicine": "hit Ada 8"},
    "old-school": {"stabilize": "do Ada edit bleeding=yes", "bind": "hit Ada 3", "care": "hit Ada 3"},
    "wound-levels": dict.fromkeys(("first-aid", "stabilize", "spell"), "hit Ada 12 margin=0"),
    "wound-tables": dict.fromkeys(("staunch", "bind"), "do Ada add-wound type=slash row=3"),
}


def sick(affliction, stage):
    return f"do Doc add-affliction affliction={affliction} stage={stage}"


def marked(condition):
    return f"do Doc add-condition condition={condition}"


# By rule set and state: how Doc gets into it, the verdict on treating, and any treatments that differ.
STATES = {
    "bleed-stun": {
        "well": ("", ALLOWED),
        "1 stun": ("do Doc edit-stun points=1", ALLOWED),
        "2 stun": ("do Doc edit-stun points=2", FORCED),
        "prone": ("do Doc add-status status=prone", ALLOWED),
        "exhausted": ("do Doc add-status status=exhausted", ALLOWED),
        "downed": ("set Doc hp=0", ALLOWED),
        "dying but awake": ("set Doc hp=-5", ALLOWED),
        "unconscious": ("do Doc add-status status=unconscious", FORCED),
        "rigid": (sick("stonecap-toxin", 2), ALLOWED),
        "paralysed": (sick("stonecap-toxin", 3), FORCED),
        "one action": (sick("widowfang-venom", 3), ALLOWED),
        "no combined actions": (sick("widowfang-venom", 2), ALLOWED, {"remove-object": FORCED}),
        "downed, with no combined actions": (f"set Doc hp=0\n{sick('widowfang-venom', 2)}", FORCED),
        "holding": ("do Cy add-bleed\ntreat Cy stop-bleeding by=Doc total=20", FORCED),
        "failed to hold": ("do Cy add-bleed\ntreat Cy stop-bleeding by=Doc total=1", ALLOWED),
        "working": ("hit Cy 3\ntreat Cy first-aid by=Doc total=20", FORCED),
        "being treated": ("do Doc add-bleed\ntreat Doc stop-bleeding by=Cy total=20", ALLOWED),
        "dead": ("hit Doc 99", NEVER),
    },
    "injury-bands": {
        "well": ("", ALLOWED),
        "mauled": ("hit Doc 17", ALLOWED),
        "no Stun Points": ("do Doc edit sp=0", ALLOWED),
        "incapacitated": ("hit Doc 18", FORCED),
        "at the game system's 0": ("host dying\nhit Doc 20", FORCED),
        "dead": ("hit Doc 99", NEVER),
    },
    "old-school": {
        "well": ("", ALLOWED),
        "bleeding": ("do Doc edit bleeding=yes", ALLOWED),
        "stunned": ("do Doc edit stun=99", FORCED),
        "unconscious": ("hit Doc 20", FORCED),
        "at the game system's 0": ("host dying\nhit Doc 20", FORCED),
        "caring": ("hit Cy 3\ntreat Cy care by=Doc total=9", ALLOWED, {"care": FORCED}),
        "dead": ("hit Doc 99", NEVER),
    },
    "wound-levels": {
        "well": ("", ALLOWED),
        "dying but awake": ("hit Doc 15 margin=15", ALLOWED),
        "unconscious": ("hit Doc 12 margin=-1", FORCED),
        "catatonic": ("set Doc mind=-99 survival=99\nexpose Doc ravens-blood-poison\nwait 1m force", FORCED),
        "working": ("hit Cy 11\ntreat Cy first-aid by=Doc total=20", FORCED),
        "dead": ("do Doc kill", NEVER),
    },
    "wound-tables": {
        "well": ("", ALLOWED),
        "marked stunned": (marked("stunned"), ALLOWED),
        "without Movement": ("do Doc add-wound type=frost row=9", ALLOWED),
        "Action lost": (marked("action-lost"), ALLOWED, {"staunch": FORCED}),
        "unconscious": (marked("unconscious"), FORCED),
        "astral": ("do Doc add-wound type=holy row=6\nwait 10s", FORCED),
        "down": ("hit Doc 20", FORCED),
        "dead": ("do Doc kill", NEVER),
    },
}
BUSY = {"holding", "working"}
CANNOT_STAND = {"downed", "dying but awake", "without Movement"}
EVERY_STATE = [(rules, state) for rules, states in STATES.items() for state in states]
EVERY_TREATMENT = [(rules, state, treatment) for rules, state in EVERY_STATE for treatment in NEEDS[rules]]


def scene(rules, state, then):
    """The lines that add Ada, Doc, Cy and Eve, and put Doc in the state."""
    stats = f"{'' if rules == 'wound-levels' else 'hp=20'} {SKILLS.get(rules, '')}"
    added = (f"add {name} {stats}" for name in ("Ada", "Doc", "Cy", "Eve"))
    return "\n".join([f"rules {rules}", *added, STATES[rules][state][0], then])


def verdict_on(rules, state, treatment):
    _, usual, *exceptions = STATES[rules][state]
    return (exceptions[0] if exceptions else {}).get(treatment, usual)


def as_offered(chart, treatment):
    (offer,) = (each["offer"] for each in chart["treatments"] if each["id"] == treatment)
    return ALLOWED if not offer["unavailable"] else FORCED if offer["overrule"] else NEVER
