"""What a user does through dnd5e's or pf2e's own cards and sheets. A world actor's id serves as a token."""


class SystemPlay:
    async def apply_damage(self, token, damage, options=None):
        """Call the system's applyDamage with a number or a list of {value, type}."""
        await self._play("applyDamage", token, damage, options or {})

    async def damage_from_card(self, token, parts, critical=False, multiplier=1, via="tray"):
        """Post a damage roll of `parts`, as {"fire": 7}, and apply it. dnd5e's `via` may be "menu"."""
        await self._play(
            "damageFromCard", token, parts, {"critical": critical, "multiplier": multiplier, "via": via}
        )

    async def preview_damage(self, token, parts):
        """dnd5e: what an open damage tray does for each target."""
        await self._play("previewDamage", token, parts)

    async def undo_damage(self, token):
        """pf2e: press the undo button of the token's last damage-taken message that still has one."""
        await self._play("undoDamage", token)

    async def rest(self, token, kind="long", advance_time=False, hit_dice=0):
        """A dnd5e rest, of a group too, or pf2e's Rest for the Night."""
        await self._play("rest", token, kind, advance_time, hit_dice)

    async def create_group(self, name, members):
        """dnd5e: return the id of a new group of linked tokens' actors."""
        return await self._stage("play", "createGroup", None, name, list(map(self._actor_uuid, members)))

    async def concentration_prompts(self):
        """dnd5e: how many have been posted. Only an actor with the `concentrating` status is prompted."""
        return await self._read("play", "concentrationPrompts", None)

    async def conditions(self, token):
        """pf2e: each condition's slug, with its value or None."""
        return await self._play("conditions", token)

    async def roll_bonus(self, token, roll, which=None):
        """What effects and conditions add to an "attack", "check" or "save"."""
        return await self._play("rollBonus", token, roll, which)

    async def speed(self, token):
        return await self._play("speed", token)

    async def _play(self, name, token, *arguments):
        return await self._stage("play", name, self._actor_uuid(token), *arguments)
