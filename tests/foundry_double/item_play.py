"""Giving items to an actor in dnd5e or pf2e, and using them."""


class ItemPlay:
    async def give_weapon(self, token, name, ranged=False, **system):
        """As a monster has it: with no ammunition, and in pf2e as a strike. `token` may be an actor's id."""
        if self.world.system == "dnd5e":
            await self.give_item(token, name, "weapon", ["attack"], **system)
        else:
            await self.give_item(token, name, "melee", range=ranged and {"increment": 60}, **system)

    async def give_item(self, token, name, kind, activities=("utility",), **system):
        """`activities` are dnd5e's, by their types."""
        if self.world.system == "dnd5e":
            system["activities"] = [{"_id": each.ljust(16, "0"), "type": each} for each in activities]
        source = {"name": name, "type": kind, "system": system}
        script = "([uuid, item]) => fromUuidSync(uuid).createEmbeddedDocuments('Item', [item]).then(() => {})"
        await self.run(script, [self._actor_uuid(token), source])

    async def give_kit(self, token, uses=10, quantity=1, name=None):
        """As in each system's compendium. pf2e's Healer's Toolkit has no uses."""
        if self.world.system == "dnd5e":
            limited = {"max": "10", "spent": 10 - uses, "autoDestroy": True}
            system = {"identifier": "healers-kit", "quantity": quantity, "uses": limited}
            await self.give_item(token, name or "Healer's Kit", "consumable", **system)
        else:
            system = {"slug": "healers-toolkit", "quantity": quantity}
            await self.give_item(token, name or "Healer's Toolkit", "equipment", **system)

    async def kits(self, token):
        """dnd5e: for each item with uses, how many there are, and the uses left in the open one."""
        script = """(uuid) => fromUuidSync(uuid).items.filter(({ system }) => system.uses)
            .map(({ system }) => [system.quantity, system.uses.value])"""
        return [tuple(each) for each in await self.page.evaluate(script, self._actor_uuid(token))]

    def creature(self, type, size="med", immune=()):
        """The `system` data of a creature, for `create_actor`. `immune` are damage types and conditions."""
        if self.world.system != "dnd5e":
            immunities = [{"type": each} for each in immune]
            return {
                "traits": {"value": [type], "size": {"value": size}},
                "attributes": {"immunities": immunities},
            }
        conditions = [each for each in immune if each.endswith("ed") or each in ("bleeding", "exhaustion")]
        damage = [each for each in immune if each not in conditions]
        traits = {"size": size, "di": {"value": damage}, "ci": {"value": conditions}}
        return {"details": {"type": {"value": type}}, "traits": traits}

    async def use_item(self, user, name, parts=None, critical=False, targets=(), **how):
        """Use it on those targets, and return the id of the card with its `parts`, if it has any.

        `how` may name the `ammunition`, and dnd5e's `activity`. With `show`, pf2e only posts the item.
        """
        for index, token in enumerate(targets):
            await self.target(token, add=index > 0)
        card = await self._play("useItem", user, name, {"parts": parts, "critical": critical, **how})
        await self.page.evaluate(
            "() => [...game.user.targets].forEach((each) => each.setTarget(false, { releaseOthers: false }))"
        )
        return card

    async def apply_to(self, card, *tokens):
        """Apply a damage card. In pf2e, returns the message that has the Undo."""
        if self.world.system == "dnd5e":
            return await self.apply_card(card, tokens)
        return await self.pf2e_press(card, "Damage", *tokens)

    async def attack(self, attacker, name, target, parts, critical=False, **how):
        return await self.apply_to(await self.use_item(attacker, name, parts, critical, **how), target)

    async def press_in_header(self, sheet, label):
        if await sheet.locator(".controls-dropdown").count():
            await sheet.locator(".controls-dropdown summary").click()
        await sheet.locator(".window-header").get_by_role("button", name=label).click()

    async def open_item_sheet(self, token, name):
        """By way of its owner's sheet, which stays open behind it."""
        await (await self.open_sheet(token)).locator(f'[data-edit-item="{name}"]').click()
        return self.page.locator(".item-sheet").last
