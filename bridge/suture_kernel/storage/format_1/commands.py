"""Format 1's commands in today's terms. They listed whom to charge, where today's say only what was done."""

from .stored import Plain

HOST_REST = "host rest"


def command_of(entry: Plain) -> tuple[str, Plain]:
    """Its kind and fields. Those that today's command lacks are left for the reader to pass over."""
    kind, command = entry["kind"], entry["command"]
    if kind == "turn":
        return kind, _turn(command, entry["before"].get(f"combat:{command['combat']['id']}"))
    if kind == "wait" and command["cause"] == HOST_REST:
        return "rest-alone", {"patient": command["patients"][0], "seconds": command["seconds"]}
    return kind, command


def had_turn(combat: Plain) -> list[str]:
    """Whoever is up counts, even if they were let off for having paid that round in another fight."""
    position, furthest = combat["position"], combat["furthest_round"]
    charged = [patient for patient, round in combat["charged"].items() if round >= furthest]
    return list(dict.fromkeys((*charged, *(_up(position) if position["round"] == furthest else ()))))


def _turn(command: Plain, before: Plain | None) -> Plain:
    combat, steps = command["combat"], command["steps"]
    to = combat["position"]
    started = {step["patient"] for step in steps if (step["phase"], step["round"]) == ("start", to["round"])}
    is_first = not (before and before["position"]["round"])
    return {
        "combat": combat["id"],
        "hosted": combat["hosted"],
        "to": to,
        # Everyone whom the tracker had passed was charged at once, or in a fight first seen late, let off.
        "missed": bool(set(had_turn(combat) if is_first else started) - set(_up(to))),
        "waived": not (steps or command["clock_moved"])
        and combat["charged"] != (before or {}).get("charged", {}),
        "notices": command["notices"],
    }


def _up(position: Plain) -> list[str]:
    return [
        each["patient"] for each in position["order"] if each["id"] == position["current"] and each["patient"]
    ]
