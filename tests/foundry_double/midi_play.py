"""What a user does with Midi-QOL."""


class MidiPlay:
    async def configure_midi(self, **settings):
        """Change `autoApplyDamage`, `addDead` or `singleConcentrationRoll`."""
        await self._stage("play", "configureMidi", None, settings)

    async def midi_use(
        self, attacker, targets, parts, critical=False, bonus=None, other=None, saved=(), missed=(), item=None
    ):
        """Target the tokens and use an item on the attacker's sheet. Return the newest damage card's id.

        `parts`, `bonus` and `other` are its three damage rolls, as {"fire": 7} or {"healing": 5}.
        Targets among `saved` take half, and those among `missed` nothing. `item` names one that they have.
        """
        use = {"parts": parts, "bonus": bonus or {}, "other": other or {}, "critical": critical, "item": item}
        outcomes = {"saved": [token.id for token in saved], "missed": [token.id for token in missed]}
        await self._read("play", "planMidiUse", None, use | outcomes)
        for index, token in enumerate(targets):
            await self.target(token, add=index > 0)
        async with self._sheet(attacker) as sheet:
            await sheet.locator('[data-action="use"]').click()
        return await self.page.evaluate(
            "game.messages.contents.findLast(({ flags }) => flags['midi-qol']?.undoDamage)?.id"
        )

    async def midi_undo(self, card, token=None):
        """Press Undo for that target, or for all of several."""
        await self._press_on_midi_card(card, token, "reverse")

    async def midi_apply(self, card, token=None, multiplier=None):
        """Press Apply for that target, or for all of several. A multiplier is, say, "x2" or "x0.5"."""
        if multiplier:
            await self.choose_midi_multiplier(card, token, multiplier)
        await self._press_on_midi_card(card, token, "apply")

    async def choose_midi_multiplier(self, card, token, multiplier):
        await self._on_midi_card(card, token, "dmg-multiplier").select_option(multiplier)

    async def _press_on_midi_card(self, card, token, action):
        await self._on_midi_card(card, token, action).click()
        await self.world.settled()

    def _on_midi_card(self, card, token, name):
        id = f"{name}-{token.actor_uuid.replace('.', '')}" if token else f"all-{name}"
        return self._card(card).locator(f"#{id}")
