"""A random evening at a full table, with its own reckoning of what the sheets should show."""

import asyncio
import json
import random
from collections import Counter

from playwright.async_api import expect

from tests.browser.game import API, PATIENCE_SECONDS, eventually, link_state, tick_in_flight

CAST = {"Pat": "Ash", "Sam": "Brawn", "Kim": "Cole", "Lee": "Dara"}
HERO_HP, GOBLIN_HP, TEMP_HP = 400, 90, 30
# 10 pierce is two steps of bleeding. Fire and untyped damage never bleed.
FIRST_WOUND, BLEED = 10, 2

SHEETS = """(uuids) => Object.fromEntries(uuids.map((uuid) => {
  const actor = fromUuidSync(uuid);
  const { value, temp } = actor.system.health ?? actor.system.attributes.hp;
  const marks = [...actor.effects, ...actor.items].flatMap(({ flags }) => flags.suture?.status ?? []);
  return [uuid, [value, temp ?? 0, marks.filter((id) => !id.startsWith("impaired")).sort()]];
}))"""


class Evening:
    """Ash acts first and bleeds steadily. Brawn and half the goblins take any hit; the rest only burn."""

    def __init__(self, game, seed):
        self.game, self.random = game, random.Random(seed)
        self.has_temp = game.world.system != "generic"
        self.bled_rounds = set()
        self.round = 1
        self.away = self.skipping = False

    async def gather(self, both_paired):
        game, gm = self.game, self.game.gm
        self.heroes = [await game.hero(name, HERO_HP, owner=player) for player, name in CAST.items()]
        goblin = await gm.create_actor("Goblin", GOBLIN_HP)
        self.goblins = [await gm.place_token(goblin, f"Goblin {n}", hidden=n % 5 == 4) for n in range(12)]
        self.ash, self.brawn, *others = self.heroes
        self.tokens, self.wounded = [*self.heroes, *self.goblins], [self.brawn, *self.goblins[6:]]
        self.hp = dict.fromkeys([self.ash, *others], HERO_HP) | dict.fromkeys(self.goblins[:6], GOBLIN_HP)
        self.temp = dict.fromkeys(self.hp, 0)
        await game.fight(*self.tokens)
        await game.hit(self.ash, FIRST_WOUND, "pierce")
        self.hp[self.ash] -= FIRST_WOUND
        for token in (self.ash, others[0]) if self.has_temp else ():
            await gm.update_actor(token, {"system.attributes.hp.temp": TEMP_HP})
            self.temp[token] = TEMP_HP

        self.gms = [gm, await game.world.join("Co-GM", gm=True)]
        if both_paired:
            await game.setup_window(self.gms[1])
            await (await game.pair(self.gms[1])).get_by_role("button", name="Done").click()
        self.players = {
            hero: await game.world.join(name) for name, hero in zip(CAST, self.heroes, strict=True)
        }
        self.everyone = [*self.gms, *self.players.values()]
        await self._linked()

    async def play(self):
        """Every kind of step comes up, in an order and with details that the seed decides."""
        steps = [self.api_hit, self.system_hit, self.next_turn] * 4
        steps += [self.typed_hit, self.previous_turn, self.collide, self.reload] * 3
        steps += [self.palette_hit, self.next_round, self.treat, self.undo, self.outage] * 2
        self.random.shuffle(steps)
        for step in steps:
            await self._take(step)

    async def api_hit(self):
        token, amount, kind = self._blow()
        await self._gm().run(API, ["hit", token.actor_uuid, amount, kind])
        self._lose(token, amount)

    async def palette_hit(self):
        token, amount, kind = self._blow()
        await self.game.hit(token, amount, kind, client=self._gm())
        self._lose(token, amount)

    async def system_hit(self):
        token, amount, kind = self._blow()
        client = self._owner(token)
        if self.has_temp:
            await client.damage_from_card(token, {"fire" if kind == "fire" else "piercing": amount})
        else:
            await client.type_in_hud_bar(token, f"-{amount}")
        self._lose(token, amount)

    async def typed_hit(self):
        token, amount, _ = self._blow()
        client = self._owner(token)
        if not self.away:
            # A typed total replaces whatever lands while it is being typed.
            await self.game.quiet()
        await client.type_hp_on_sheet(token, await client.hp(token) - amount)
        self._lose(token, amount, temp_first=False)

    async def collide(self):
        amount, hit_first = self.random.randint(1, 4), self.random.random() < 0.5
        async with tick_in_flight(self.game, *self.gms) as held:
            token = self.brawn if self.brawn.actor_uuid[6:] in json.dumps(held.operations) else self.ash
            player = self.players[token]
            hit = asyncio.create_task(
                player.type_in_hud_bar(token, f"-{amount}")
                if self.has_temp
                else player.set_hp(token, await player.hp(token) - amount)
            )
            await held.wait_for(2)
            if hit_first:
                held.reverse()
        await hit
        self._lose(token, amount)

    async def next_turn(self):
        gm = self._gm()
        _, name = await gm.turn()
        player = next((player for hero, player in self.players.items() if hero.name == name), None)
        await (player.end_turn() if player else gm.next_turn())

    async def previous_turn(self):
        gm = self._gm()
        await (gm.next_turn() if await gm.turn() == (1, "Ash") else gm.previous_turn())

    async def next_round(self):
        await self._gm().next_round()

    async def treat(self):
        patient = self.brawn.actor_uuid
        await self._gm().run(API, ["hit", patient, 5, "slash"])
        care = {"by": self.heroes[3].actor_uuid, "total": 30}
        client = self._owner(self.heroes[3])
        await client.run(API, ["treat", patient, "stop-bleeding", care])

    async def undo(self):
        gm, token = self._gm(), self.random.choice([self.heroes[3], *self.goblins[:4]])
        await self.game.quiet()
        await gm.run(API, ["hit", token.actor_uuid, 7, "fire"])
        await self.game.quiet()
        await self._take(self.next_turn)
        live = self.game.cards(gm).filter(has_text="Takes 7 fire", has_not_text="(undone)")
        await live.locator(".suture-undo").click()
        await expect(live).to_have_count(0)

    async def reload(self):
        await self.random.choice([*self.gms, *self.everyone]).reload()
        if not self.away:
            await self._linked()

    async def outage(self):
        self.skipping = self.random.random() < 0.5
        if self.skipping:
            # Otherwise a turn from before the outage might be skipped too.
            await self.game.quiet()
        await self.game.daemon.kill()
        await eventually(lambda: link_state(self.game.gm), "away")
        self.away = True
        # Enough happens for the GM to be asked.
        steps = [self.next_round, self.system_hit, self.reload, self.typed_hit, self.previous_turn]
        self.random.shuffle(steps)
        for step in steps:
            await self._take(step)
        await self.game.daemon.start()
        assert await self._linked()
        self.away = self.skipping = False

    async def check(self):
        game, uuids = self.game, [token.actor_uuid for token in self.tokens]
        await game.quiet()
        outbox = await game.daemon.request(game.campaign, "outbox_request", patients=uuids)
        statuses = {
            each["patient"]: sorted(s["id"] for s in each["statuses"]) for each in outbox["deliveries"]
        }
        charted = {token: (await game.show(token))["hp"] for token in self.tokens}
        reckoned = self.hp | {self.ash: self.hp[self.ash] - BLEED * len(self.bled_rounds)}
        wrong = {token.name: (charted[token], hp) for token, hp in reckoned.items() if charted[token] != hp}
        assert not wrong, f"Charted and reckoned: {wrong}"
        sheets = {
            token.actor_uuid: [max(0, hp), self.temp.get(token, 0), statuses[token.actor_uuid]]
            for token, hp in charted.items()
        }
        for client in self.everyone:
            await eventually(lambda client=client: client.page.evaluate(SHEETS, uuids), sheets)
            warnings = [each.text for each in await client.notifications() if each.level != "info"]
            # GMs are told of an outage.
            assert all(client in self.gms and "not answering" in text for text in warnings), warnings
            await expect(game.cards(client).filter(has_text="Ash: Bleeds")).to_have_count(
                len(self.bled_rounds)
            )
        created = [
            write for write in game.world.writes if (write.type, write.action) == ("ChatMessage", "create")
        ]
        ids = [message["_id"] for write in created for message in write.data]
        deleted = Counter(
            id
            for write in game.world.writes
            if (write.type, write.action) == ("ChatMessage", "delete")
            for id in write.data
        )
        # A card that moves to the foot of the log is deleted first.
        assert max((Counter(ids) - deleted).values(), default=1) == 1

    async def _take(self, step):
        await step()
        round, name = await self.game.gm.turn()
        print(step.__name__, round, name, "skipping" * self.skipping)
        if round > self.round and not self.skipping:
            self.bled_rounds.add(round)
        self.bled_rounds.discard(round + 1)
        self.round = round

    async def _linked(self):
        """Wait for both GMs to be connected, answering for missed events. Returns whether it was asked."""
        asked = False
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                states = [await link_state(gm) for gm in self.gms]
                if "deciding" in states:
                    window = await self.game.setup_window(self.gms[states.index("deciding")])
                    await window.get_by_role(
                        "button", name="Skip them" if self.skipping else "Apply them"
                    ).click()
                    await window.get_by_role("button", name="Done").click()
                    asked = True
                elif set(states) <= {"connected", "relayed"} and (asked or not self.away):
                    return asked
                await asyncio.sleep(0.05)

    def _gm(self):
        return self.random.choice(self.gms)

    def _owner(self, token):
        gm = self._gm()
        return self.players.get(token, gm) if self.random.random() < 0.7 else gm

    def _blow(self):
        token = self.random.choice([self.ash, *self.heroes * 2, *self.goblins])
        return token, self.random.randint(1, 12), "pierce" if token in self.wounded else "fire"

    def _lose(self, token, amount, temp_first=True):
        if token in self.hp:
            absorbed = min(self.temp[token], amount) if temp_first else 0
            self.temp[token] -= absorbed
            self.hp[token] -= amount - absorbed
