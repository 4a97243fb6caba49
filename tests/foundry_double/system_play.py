"""What a user does through dnd5e's or pf2e's own cards and sheets. A world actor's id serves as a token."""

from .dnd5e_play import Dnd5ePlay
from .item_play import ItemPlay
from .midi_play import MidiPlay

PF2E_BUTTONS = {1: "Damage", 0.5: "Half", 2: "Double", -1: "Healing"}


class SystemPlay(Dnd5ePlay, ItemPlay, MidiPlay):
    async def damage_from_card(self, token, parts, critical=False, multiplier=1, via=None):
        """Post a damage roll of `parts`, as {"fire": 7}, and apply it. For `via`, see `apply_card`."""
        if self.world.system == "dnd5e":
            await self.apply_card(await self.roll_damage(parts, critical), [token], multiplier, via)
        else:
            await self.pf2e_press(await self.pf2e_roll(parts, critical), PF2E_BUTTONS[multiplier], token)

    async def apply_damage(self, token, damage, options=None):
        """dnd5e: call applyDamage as a macro would, with a number or a list of {value, type}."""
        await self._play("applyDamage", token, damage, options or {})

    async def conditions(self, token):
        """pf2e: each condition's slug, with its value or None."""
        return await self._play("conditions", token)

    async def roll_bonus(self, token, roll, which=None):
        """What effects and conditions add to an "attack", "check" or "save"."""
        return await self._play("rollBonus", token, roll, which)

    async def d20(self, token, roll, which=None):
        """How it would be rolled now: a `bonus`, and a `mode` of 1 for advantage or -1 for disadvantage.

        Besides those of `roll_bonus` there are "initiative", and an "attack" that is "two-handed".
        """
        return await self._play("d20", token, roll, which)

    async def speed(self, token):
        return await self._play("speed", token)

    async def _play(self, name, token, *arguments):
        return await self._stage("play", name, self._actor_uuid(token), *arguments)
