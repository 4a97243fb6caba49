"""What a user does with mouse and keyboard. Each gesture returns once the world has settled."""


class Gestures:
    async def begin_combat(self):
        await self._press_in_tracker("startCombat")

    async def next_turn(self):
        await self._press_in_tracker("nextTurn")

    async def previous_turn(self):
        await self._press_in_tracker("previousTurn")

    async def next_round(self):
        await self._press_in_tracker("nextRound")

    async def previous_round(self):
        await self._press_in_tracker("previousRound")

    async def end_combat(self):
        await self._press_in_tracker("endCombat")

    async def end_turn(self):
        """A player's button, drawn only on their own combatant's turn."""
        await self._click("#combat .combat-controls .end-turn")

    async def view_combat(self, combat):
        await self._click(f'#combat .encounters [data-combat-id="{combat}"]')

    async def toggle_defeated(self, token):
        await self._click(f'#combat .combatant[data-token-id="{token.id}"] [data-action="toggleDefeated"]')

    async def say(self, text):
        field = self.page.locator("#chat-message")
        await field.fill(text)
        await field.press("Enter")
        await field.blur()
        await self.world.settled()

    async def select(self, token, add=False):
        await (await self._reach(token)).click(modifiers=["Shift"] if add else [])
        await self.world.settled()

    async def target(self, token, add=False):
        await (await self._reach(token)).hover()
        await self.page.keyboard.press("Shift+T" if add else "t")
        await self.world.settled()

    async def open_hud(self, token):
        """Right-click the token and return the HUD's locator, which matches nothing for a non-owner."""
        await (await self._reach(token)).click(button="right")
        await self.world.settled()
        return self.page.locator("#token-hud")

    async def close_hud(self):
        if await self.page.locator("#token-hud").count():
            await self.page.keyboard.press("Escape")

    async def type_in_hud_bar(self, token, text):
        """Enter "7" to set the bar, or "-7" or "+7" to change it."""
        field = (await self.open_hud(token)).locator('input[name="bar1"]')
        entries = await self._read("hudBarEntries")
        # A redraw of the HUD discards what has been typed, and a user would type it again.
        for _ in range(3):
            await field.fill(str(text))
            await field.press("Enter")
            if await self._read("hudBarEntries") > entries:
                break
        else:
            raise AssertionError(f"Typing {text!r} did not change the bar's field")
        await self.close_hud()
        await self.world.settled()

    async def toggle_status(self, token, status, overlay=False):
        hud = await self.open_hud(token)
        await hud.locator('[data-action="togglePalette"][data-palette="effects"]').click()
        await hud.locator(f'.status-effects [data-status-id="{status}"]').click(
            button="right" if overlay else "left"
        )
        await self.close_hud()
        await self.world.settled()

    async def open_sheet(self, token):
        await (await self._reach(token)).dblclick()
        return self.page.locator(f'.actor-sheet[data-uuid="{token.actor_uuid}"]')

    async def type_hp_on_sheet(self, token, value):
        sheet = await self.open_sheet(token)
        await sheet.locator("input.hp").fill(str(value))
        await sheet.locator("input.hp").press("Enter")
        await sheet.locator('[data-action="close"]').click()
        await self.world.settled()

    async def click_tool(self, name):
        await self._click(f'#scene-controls [data-tool="{name}"]')

    async def open_settings(self):
        await self._click("#open-settings")
        return self.page.locator("#settings-config")

    async def open_settings_menu(self, key):
        """Open a registered menu by its "namespace.key", and close the settings window behind it."""
        settings = await self.open_settings()
        await settings.locator(f'button[data-key="{key}"]').click()
        await self.run("() => foundry.applications.instances.get('settings-config').close().then(() => {})")

    async def _reach(self, token):
        """Put away the HUD, and pan the token out from under any window."""
        await self.close_hud()
        await self._read("reveal", token.id)
        return self.page.locator(f'#board .token[data-token-id="{token.id}"]')

    async def _press_in_tracker(self, action):
        await self._click(f'#combat .combat-controls [data-action="{action}"]')

    async def _click(self, selector):
        await self.page.locator(selector).click()
        await self.world.settled()
