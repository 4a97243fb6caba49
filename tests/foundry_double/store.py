"""The world's documents, and what a write does to them. No I/O."""

import copy
import json
import secrets
import string

from .permissions import may_write

EMBEDDED_FIELDS = {"ActiveEffect": "effects", "Combatant": "combatants", "Item": "items", "Token": "tokens"}
SCENE_ID = "scene00000000001"
CLOCK_ID = "setting000000001"


class RefusedError(Exception):
    """The write is answered with an error and changes nothing."""


def random_id():
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def merge(target, change, recursive=True):
    for key, value in change.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif key.startswith("=="):
            target[key[2:]] = copy.deepcopy(value)
        elif isinstance(value, dict):
            if not (recursive and isinstance(target.get(key), dict)):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = copy.deepcopy(value)


def with_id(documents, document_id):
    return next((document for document in documents if document["_id"] == document_id), None)


def turn_order(combat):
    def rank(combatant):
        initiative = combatant["initiative"]
        return (initiative is None, -(initiative or 0), combatant["_id"])

    return [combatant["_id"] for combatant in sorted(combat["combatants"], key=rank)]


def position_after_resort(combat, old_order):
    """The round and turn that keep the acting combatant, or pass to the next who is still there."""
    order = turn_order(combat)
    if combat["turn"] is None or not order or not old_order:
        return {}
    survivor = next((each for each in old_order[combat["turn"] :] if each in order), None)
    if survivor is None:
        return {"round": combat["round"] + 1, "turn": 0}
    return {"turn": order.index(survivor)}


class Store:
    def __init__(self, quirks):
        self.quirks = quirks
        self.documents = {
            "Setting": [{"_id": CLOCK_ID, "key": "core.time", "value": "0"}],
            "User": [],
            "Actor": [],
            "Scene": [{"_id": SCENE_ID, "name": "Crossroads", "active": True, "tokens": [], "flags": {}}],
            "Combat": [],
            "ChatMessage": [],
            "RollTable": [],
        }

    def find(self, kind, document_id):
        return with_id(self.documents[kind], document_id)

    def restore(self, snapshot):
        """Users are kept, since open tabs are logged in as them."""
        documents = copy.deepcopy(snapshot)
        for saved in documents.pop("User"):
            if user := self.find("User", saved["_id"]):
                user.update(saved)
            else:
                self.documents["User"].append(saved)
        self.documents.update(documents)

    def acting_combatant(self, combat):
        return with_id(combat["combatants"], dict(enumerate(turn_order(combat))).get(combat["turn"]))

    def apply(self, user, operation):
        """Apply one operation and return the events to broadcast, in order."""
        if operation["type"] == "Combatant":
            return [self._write_combatants(user, operation)]
        event = self._write(user, operation)
        clock = operation["options"].get("worldTime") or {}
        if operation["type"] == "Combat" and event["data"] and clock.get("delta"):
            return [self._advance_clock(user, clock), event]
        return [event]

    def _advance_clock(self, user, clock):
        setting = self.find("Setting", CLOCK_ID)
        setting["value"] = json.dumps(json.loads(setting["value"]) + clock["delta"])
        extras = {key: value for key, value in clock.items() if key != "delta"}
        return {
            "type": "Setting",
            "action": "update",
            "parent": None,
            "data": [{"_id": CLOCK_ID, "value": setting["value"]}],
            "options": extras if self.quirks.time_options_forwarded else {},
            "userId": user["_id"],
            "roots": [setting],
        }

    def _write_combatants(self, user, operation):
        combat = self._root(operation["parent"])
        old_order = turn_order(combat)
        event = self._write(user, operation)
        if turn_order(combat) != old_order:
            position = position_after_resort(combat, old_order)
            if self.quirks.turn_index_lags:
                event["owedPosition"] = position
            else:
                combat.update(position)
        return event

    def _write(self, user, operation):
        write = {"create": self._create, "update": self._update, "delete": self._delete}[operation["action"]]
        data = write(user, operation)
        if operation["parent"]:
            roots = [self._root(operation["parent"])]
        elif operation["action"] == "delete":
            roots = []
        else:
            roots = [self.find(operation["type"], entry["_id"]) for entry in data]
        return {**operation, "data": data, "userId": user["_id"], "roots": roots}

    def _create(self, user, operation):
        stored, inherited = self._collection(operation)
        taken = {each["_id"] for each in stored + inherited if not each.get("_tombstone")}
        created = [{**source, "_id": source["_id"] or random_id()} for source in operation["data"]]
        for source in created:
            self._authorise(user, operation, source)
            if source["_id"] in taken:
                raise RefusedError(f"The _id [{source['_id']}] already exists in that collection")
            taken.add(source["_id"])
        stored[:] = [each for each in stored if not with_id(created, each["_id"])] + copy.deepcopy(created)
        return created

    def _update(self, user, operation):
        stored, _ = self._collection(operation)
        targets = [self._target(user, operation, change["_id"], change) for change in operation["data"]]
        applied = []
        for target, change in zip(targets, operation["data"], strict=True):
            before = copy.deepcopy(target)
            if operation["type"] in ("ActiveEffect", "Item") and not with_id(stored, target["_id"]):
                # Editing an inherited document gives the token its own copy.
                target = copy.deepcopy(target)
                stored.append(target)
            merge(target, change, operation["options"].get("recursive", True))
            if target != before or not self.quirks.server_drops_unchanged_writes:
                applied.append(change)
        return applied

    def _delete(self, user, operation):
        stored, inherited = self._collection(operation)
        ids = operation["data"]
        for document_id in ids:
            self._target(user, operation, document_id, {})
        stored[:] = [each for each in stored if each["_id"] not in ids]
        stored.extend({"_id": each, "_tombstone": True} for each in ids if with_id(inherited, each))
        return ids

    def _target(self, user, operation, document_id, change):
        stored, inherited = self._collection(operation)
        document = with_id(stored + inherited, document_id)
        if document is None or document.get("_tombstone"):
            raise RefusedError(f'{operation["type"]} "{document_id}" does not exist!')
        self._authorise(user, operation, document, change)
        return document

    def _authorise(self, user, operation, document, change=()):
        if not may_write(self, user, operation, document, change):
            what = f"{operation['action']} {operation['type']} [{document['_id']}]"
            raise RefusedError(f"User {user['name']} lacks permission to {what}")

    def _root(self, uuid):
        kind, root_id, *_ = uuid.split(".")
        if root := self.find(kind, root_id):
            return root
        raise RefusedError(f'{kind} "{root_id}" does not exist!')

    def _collection(self, operation):
        """The list that the operation writes to, and the documents inherited from a base actor."""
        kind, parent = operation["type"], operation["parent"]
        if not parent:
            return self.documents[kind], []
        root = self._root(parent)
        path = parent.split(".")
        if len(path) == 2:
            return root[EMBEDDED_FIELDS[kind]], []
        token = with_id(root["tokens"], path[3])
        base = token and self.find("Actor", token["actorId"])
        if not base:
            raise RefusedError(f'The actor of Token "{path[3]}" does not exist!')
        delta = token["delta"]
        if kind == "Actor":
            # A synthetic actor is addressed by its base actor's id.
            delta["_id"] = base["_id"]
            return [delta], []
        field = EMBEDDED_FIELDS[kind]
        return delta.setdefault(field, []), base[field]
