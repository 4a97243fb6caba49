"""Who may write what."""

OWNER = 3
ASSISTANT = 3
GAMEMASTER = 4


def may_write(store, user, operation, document, change):
    """Whether `user` may apply `operation` to `document`. `change` is the diff of an update."""
    if user["role"] == GAMEMASTER:
        return True
    if user["role"] == ASSISTANT:
        # From whom SETTINGS_MODIFY has been withheld. Whether the world's time needs that is not known.
        return operation["type"] != "Setting" or document["key"] == "core.time"
    parent = (operation["parent"] or "").split(".")
    changed = set(change) - {"_id"}

    def owns(actor_id):
        actor = store.find("Actor", actor_id)
        levels = actor["ownership"] if actor else {}
        return levels.get(user["_id"], levels.get("default")) == OWNER

    match operation["type"], operation["action"]:
        case "ChatMessage", _:
            return document["author"] == user["_id"]
        case "User", "update":
            return document is user and "role" not in changed
        case "Actor", "update":
            return "ownership" not in changed and owns(document["_id"])
        case "ActiveEffect" | "Item", _:
            return owns(parent[-1])
        case ("Token", "update") | ("Combatant", "create" | "update"):
            return owns(document["actorId"])
        case "Combat", "update":
            acting = store.acting_combatant(document)
            return changed <= {"round", "turn"} and acting is not None and owns(acting["actorId"])
    return False
