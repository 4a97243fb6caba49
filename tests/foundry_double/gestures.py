"""What a user does with mouse and keyboard. Each gesture returns once the world has settled."""

import contextlib

from .records import Token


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
        await self._come_forward()
        field = self.page.locator("#chat-message")
        await field.fill(text)
        await field.press("Enter")
        await field.blur()
        await self.world.settled()

    async def choose_on_message(self, message, label):
        """Right-click the message with that id, and choose from its menu."""
        header = self.page.locator(f'#chat [data-message-id="{message}"] .message-header')
        await self._choose_from_menu(header, label)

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
            await self._enter(field, text)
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
        """Double-click a token, or a world actor's entry in the directory, given its id."""
        if isinstance(token, str):
            async with self._directory_entry(token) as entry:
                await self._double_click(entry)
        else:
            await self._double_click(await self._reach(token))
        return self.page.locator(f'.actor-sheet[data-uuid="{self._actor_uuid(token)}"]')

    async def type_hp_on_sheet(self, token, value):
        sheet = await self.open_sheet(token)
        await self._enter(sheet.locator("input.hp"), value)
        await sheet.locator('[data-action="close"]').click()
        await self.world.settled()

    async def link_token(self, token, linked=True):
        """Tick or untick Link Actor Data. Return the token, whose actor is now another."""
        await (await self.open_hud(token)).locator('[data-action="config"]').click()
        await self.page.locator('#token-config [name="actorLink"]').set_checked(linked)
        await self._click('#token-config [type="submit"]')
        await self.close_hud()
        return Token(**await self._read("token", token.uuid))

    async def duplicate_actor(self, actor_id):
        """Return the copy's id."""
        async with self._directory_entry(actor_id) as entry:
            await self._choose_from_menu(entry, "Duplicate")
        return await self._read("newestActor")

    async def view_scene(self, scene):
        await self._click(f'#scene-navigation [data-scene-id="{scene}"]')

    async def copy(self, token):
        await self._press_on_token(token, "Control+c")

    async def cut(self, token):
        await self._press_on_token(token, "Control+x")

    async def paste(self):
        """Return the new token, on the scene in view."""
        await self.page.keyboard.press("Control+v")
        await self.world.settled()
        return Token(**await self._read("newestToken"))

    async def press_delete(self, token):
        await self._press_on_token(token, "Delete")

    async def move_token(self, token, scene, way):
        """Move it by "cut", "teleport", or "copy" and deleting. End on that scene, and return the token."""
        if way == "teleport":
            moved = await self.teleport_token(token, scene)
        else:
            await (self.cut if way == "cut" else self.copy)(token)
            await self.view_scene(scene)
            moved = await self.paste()
        if way == "copy":
            await self.view_scene(token.uuid.split(".")[1])
            await self.press_delete(token)
        await self.view_scene(scene)
        return moved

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
        await self._come_forward()
        await self.close_hud()
        await self._read("reveal", token.id)
        return self.page.locator(f'#board .token[data-token-id="{token.id}"]')

    async def _press_on_token(self, token, key):
        await self.select(token)
        await self.page.keyboard.press(key)
        await self.world.settled()

    @contextlib.asynccontextmanager
    async def _directory_entry(self, actor_id):
        await self._click("#open-actors")
        yield self.page.locator(f'#actors [data-entry-id="{actor_id}"]')
        await self.run("() => foundry.applications.instances.get('actors').close().then(() => {})")

    async def _choose_from_menu(self, subject, label):
        await subject.click(button="right")
        await self.page.locator("#context-menu").get_by_role("button", name=label, exact=True).click()
        await self.world.settled()

    async def _press_in_tracker(self, action):
        await self._click(f'#combat .combat-controls [data-action="{action}"]')

    async def _come_forward(self):
        """In Chromium every window has the focus. In Firefox one has, and a test's click does not move it."""
        if self.world.browser_name == "firefox":
            await self.page.bring_to_front()

    async def _enter(self, field, text):
        # In Firefox `fill` is a script's edit, and only a user's ends in a `change` event.
        if self.world.browser_name == "firefox":
            await field.select_text()
            await self.page.keyboard.type(str(text))
        else:
            await field.fill(str(text))
        await field.press("Enter")

    async def _double_click(self, subject):
        await subject.dblclick()
        # Playwright sends Firefox the two clicks apart, and it does not count them as one.
        if self.world.browser_name == "firefox":
            await subject.dispatch_event("dblclick")

    async def _click(self, selector):
        await self._come_forward()
        await self.page.locator(selector).click()
        await self.world.settled()
