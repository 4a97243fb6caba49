"""Setting up and reading a world through one page's document API."""

from .records import Disposition, Message, Notification, Token


class Staging:
    async def create_actor(self, name, hp, max_hp=None, linked=False, owner=None, system=None, kind=None):
        """Return the new actor's id. `owner` is a client or a user's name; `system` is extra data."""
        owner_id = self.world.user_id(owner) if isinstance(owner, str) else owner and owner.user_id
        maximum = hp if max_hp is None else max_hp
        return await self._stage("createActor", name, hp, maximum, linked, owner_id, system or {}, kind)

    async def place_token(
        self, actor_id, name=None, hidden=False, disposition=None, name_shown=True, square=None
    ):
        """Place a token, with no actor if `actor_id` is None. `square` is a grid column and row."""
        changes = {"hidden": hidden, "displayName": 50 if name_shown else 0}
        if name is not None:
            changes["name"] = name
        if disposition is not None:
            changes["disposition"] = Disposition(disposition).value
        square = list(square or self.world.next_square())
        return Token(**await self._stage("placeToken", actor_id, changes, square))

    async def paste_token(self, token):
        return Token(**await self._stage("pasteToken", token.uuid, list(self.world.next_square())))

    async def create_scene(self, name):
        """Return the new scene's id."""
        return await self._stage("createScene", name)

    async def duplicate_scene_of(self, token):
        """Return the token's twin on the new scene."""
        return Token(**await self._stage("duplicateScene", token.uuid))

    async def teleport_token(self, token, scene):
        """The token walks into a region that leads to that scene. Return the token that arrives."""
        return Token(**await self._stage("teleportToken", token.uuid, scene))

    async def create_effect(self, token, name, changes):
        """Put an effect on the actor that adds each of `changes`, as {"system.some.path": 5}."""
        added = [{"key": key, "mode": 2, "value": str(value)} for key, value in changes.items()]
        await self._stage("createEffect", self._actor_uuid(token), {"name": name, "changes": added})

    async def move_tokens(self, *tokens, right=0, down=0, method="dragging"):
        """Together, by so many squares. Foundry's other methods include "keyboard", "undo" and "api"."""
        await self._stage("moveTokens", [token.uuid for token in tokens], [right, down], method)

    async def update_token(self, token, changes):
        await self._stage("update", token.uuid, changes, {})

    async def update_actor(self, token, changes, options=None):
        await self._stage("update", token.actor_uuid, changes, options or {})

    async def delete_token(self, token):
        await self._stage("deleteToken", token.uuid)

    async def set_hp(self, token, value):
        await self._stage("setHp", token.uuid, value)

    async def assign_character(self, user, token):
        """Make the token's actor, or the world actor of that id, the character of a client's user."""
        actor_id = self._actor_uuid(token).rpartition(".")[2]
        await self._stage("update", f"User.{user.user_id}", {"character": actor_id}, {})

    async def fix_dice(self, *faces):
        """The next dice rolled on this page show these faces, in order."""
        await self._read("fixDice", list(faces))

    async def create_combat(self, tokens):
        """Return the id of a new, active combat. Initiatives fall in tens, to 10 for the last token."""
        return await self._stage("createCombat", [token.uuid for token in tokens])

    async def add_combatant(self, token, initiative=None, combat=None):
        return await self._stage("addCombatant", token.uuid, initiative, combat)

    async def set_initiative(self, token, initiative, combat=None):
        await self._stage("setInitiative", token.uuid, initiative, combat)

    async def delete_combatant(self, token, combat=None):
        await self._stage("deleteCombatant", token.uuid, combat)

    async def skip_defeated(self, skip=True):
        await self._stage("skipDefeated", skip)

    async def advance_time(self, seconds):
        await self._stage("advanceTime", seconds)

    async def world_time(self):
        return await self.page.evaluate("() => game.time.worldTime")

    async def turn(self, combat=None):
        """The round, and the acting combatant's name."""
        return tuple(await self._read("turn", combat))

    async def hp(self, token):
        """Hit points as stored: a string in some systems. Takes a token or a world actor's id."""
        return await self._read("hp", self._actor_uuid(token))

    async def statuses(self, token):
        """The set of status ids, pf2e's conditions included. Takes a token or a world actor's id."""
        return set(await self._read("statuses", self._actor_uuid(token)))

    async def icons(self, token):
        """The paths of the images drawn on the token on this page, the overlay last."""
        return await self._read("icons", token.id, ".effect-icon, .overlay")

    async def floated(self, token):
        """Every text that has floated over the token on this page, oldest first."""
        return await self._read("floated", token.id)

    async def overlay(self, token):
        return next(iter(await self._read("icons", token.id, ".overlay")), None)

    async def messages(self):
        """The chat messages drawn on this page, oldest first."""
        return [Message(**message) for message in await self._read("messages")]

    async def notifications(self):
        """Every notification since the page loaded, oldest first."""
        return [Notification(**each) for each in await self._read("notifications")]

    async def dice_seen(self):
        """Dice So Nice: the formula of each roll that has tumbled across this page."""
        return await self._read("play", "diceSeen", None)

    async def stray_hud_events(self):
        """Submits and changes that reached the HUD's form from controls that are not its own."""
        return await self._read("strayHudEvents")

    @staticmethod
    def _actor_uuid(token):
        return f"Actor.{token}" if isinstance(token, str) else token.actor_uuid

    async def _read(self, name, *arguments):
        return await self.page.evaluate("([name, args]) => double[name](...args)", [name, list(arguments)])

    async def _stage(self, name, *arguments):
        result = await self._read(name, *arguments)
        await self.world.settled()
        return result
