"""A world in the Foundry double with Suture paired, and the things that a GM does with Suture there."""

import asyncio
import contextlib
from pathlib import Path

from playwright.async_api import expect

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
PATIENCE_SECONDS = 20
API = "([name, ...args]) => game.modules.get('suture').api[name](...args)"
UNFOLD = "(part) => { while ((part = part.parentElement.closest('details'))) part.open = true; }"

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


async def eventually(read, expected, patience=PATIENCE_SECONDS):
    """The daemon answers in its own time, so a check polls until the value is right."""
    deadline = asyncio.get_running_loop().time() + patience
    while (value := await read()) != expected and asyncio.get_running_loop().time() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert value == expected, f"Expected {expected!r}, and found {value!r}."


@contextlib.asynccontextmanager
async def holding_requests(*gms):
    """What these tabs say to the daemon waits, as on a slow line."""
    for gm in gms:
        await gm.page.evaluate(
            """() => {
              const { send } = WebSocket.prototype;
              const held = [];
              WebSocket.prototype.send = function (frame) {
                if (typeof frame === "string") send.call(this, frame);
                else held.push(() => send.call(this, frame));
              };
              window.release = () => { WebSocket.prototype.send = send; for (const each of held) each(); };
            }"""
        )
    yield
    for gm in gms:
        await gm.page.evaluate("() => release()")


@contextlib.asynccontextmanager
async def tick_in_flight(game, *gms, move=None):
    """Start the next round, or `move`, and keep the first write of HP from landing. Yields those held."""
    await game.quiet()
    async with contextlib.AsyncExitStack() as writes:
        held = await writes.enter_async_context(game.world.holding_writes())
        await (move or game.gm.next_round)()
        await held.wait_for(1)
        while all(each["type"] != "Actor" for each in held.operations):
            # The writes that lead up to it land while no GM's tab can answer them.
            async with contextlib.AsyncExitStack() as tabs:
                for gm in gms:
                    await tabs.enter_async_context(gm.frozen())
                await writes.aclose()
                held = await writes.enter_async_context(game.world.holding_writes())
            await held.wait_for(1)
        yield held


async def link_state(gm):
    return await gm.page.locator("#suture-indicator").get_attribute("data-state")


class Game:
    def __init__(self, world, gm, daemon):
        self.world, self.gm, self.daemon = world, gm, daemon

    async def pair(self, client=None, daemon=None, address=None):
        """Returns the set-up window."""
        daemon = daemon or self.daemon
        window = (client or self.gm).page.locator("#suture-setup")
        await window.locator("[name=address]").evaluate(UNFOLD)
        await window.locator("[name=address]").fill(address or daemon.url)
        await window.locator("[name=code]").fill(daemon.code.lower())
        await window.locator("[name=code]").press("Enter")
        await daemon.read_code()
        return window

    async def set_up(self, preset="as-printed"):
        """With `preset=None` the campaign stays on the one that it starts with."""
        window = await self.pair()
        if preset:
            await window.locator(f"[name=preset][value={preset}]").check()
        await self.start(window)

    async def start(self, window):
        """Press the green button of each step that is left."""
        button = window.locator("footer .suture-go")
        if "Next" in await button.inner_text():
            await button.click()
        await window.get_by_role("button", name="Start using Suture").click()
        await self.connected()

    async def connected(self, client=None):
        page = (client or self.gm).page
        await expect(page.locator("#suture-indicator")).to_have_attribute("data-state", "connected")
        self.campaign = await page.evaluate("() => game.settings.get('suture', 'campaign')")
        await self.quiet()

    async def setup_window(self, client=None, tab=None):
        page = (client or self.gm).page
        await page.locator("#suture-indicator").click()
        window = page.locator("#suture-setup")
        if tab:
            await self.tab(window, tab)
        return window

    async def set_option(self, name, checked):
        window = await self.setup_window(tab="Options")
        await window.locator(f"[name={name}]").set_checked(checked)
        await self.quiet()
        await window.get_by_role("button", name="Done").click()

    async def hero(self, name, hp, max_hp=None, owner="Pat", **stats):
        token = await self.gm.place_token(
            await self.gm.create_actor(name, hp, max_hp, linked=True, owner=owner)
        )
        return await self._with_stats(token, stats)

    async def monster(self, name, hp, max_hp=None, hidden=False, **stats):
        token = await self.gm.place_token(await self.gm.create_actor(name, hp, max_hp), hidden=hidden)
        return await self._with_stats(token, stats)

    async def fight(self, *tokens):
        combat = await self.gm.create_combat(tokens)
        await self.gm.begin_combat()
        await self.quiet()
        return combat

    async def turns(self, count=1):
        for _ in range(count):
            await self.gm.next_turn()
        await self.quiet()

    async def back(self, count=1):
        for _ in range(count):
            await self.gm.previous_turn()
        await self.quiet()

    async def palette(self, token, client=None):
        client = client or self.gm
        await (await client.open_hud(token)).locator(".suture-hud-button").click()
        palette = client.page.locator("#suture-palette")
        await expect(palette.locator(".suture-summary")).to_contain_text(token.name)
        return palette

    async def chart(self, token, client=None):
        await (await self.palette(token, client)).get_by_role("button", name="Open chart").click()
        chart = (client or self.gm).page.locator(".suture-chart").last
        await expect(chart.locator(".suture-summary")).to_contain_text(token.name)
        return chart

    async def hit(self, token, amount, damage_type=None, client=None, also_selected=False, **options):
        """From the token's palette. An option is a flag, as `crit=True`, or a value, as `at="left-leg"`."""
        palette = await self.palette(token, client)
        await expect(palette.locator("[name=hit]")).to_be_focused()
        if also_selected:
            await palette.locator("[name=also-selected]").check()
        words = (name if value is True else f"{name} {value}" for name, value in options.items())
        await self.say_hit(palette, " ".join([str(amount), damage_type or "", *words]).strip())
        await (client or self.gm).close_hud()
        await self.quiet()

    async def say_hit(self, within, line):
        """Type it in that palette or chart, press Enter, and wait until it has been dealt."""
        form = within.locator(".suture-hit")
        await form.locator("[name=hit]").fill(line)
        await form.locator("[name=hit]").press("Enter")
        await expect(form).to_have_attribute("aria-busy", "false")
        await expect(form.locator("[name=hit]")).to_have_value("")

    async def choose_carers(self, within, healer=None, assistant=None, total=None):
        """In that palette or chart. Each carer is a token."""
        carers = within.locator(".suture-carers")
        if healer:
            await carers.locator("[name=healer]").select_option(healer.actor_uuid)
        if assistant:
            await carers.locator("details").evaluate("details => details.open = true")
            await carers.locator("[name=assistant]").select_option(assistant.actor_uuid)
        if total is not None:
            await carers.locator(".suture-row [name=total]").fill(str(total))

    def offer(self, within, treatment):
        """The first button for the treatment with that id."""
        return within.locator(f"[data-treatment={treatment}]").first

    async def treat(self, token, treatment, client=None, within=None, **carers):
        """From the token's palette, or `within` an open one. With no `healer`, the suggested one treats."""
        panel = within or await self.palette(token, client)
        await self.choose_carers(panel, **carers)
        await panel.locator(f"[data-treatment={treatment}]:enabled").first.click()
        if not within:
            await (client or self.gm).close_hud()
        await self.quiet()

    async def carries(self, token, item=None):
        """The window in which the GM says what that monster, or its item, carries."""
        sheet = await (self.gm.open_item_sheet(token, item) if item else self.gm.open_sheet(token))
        await self.gm.press_in_header(sheet, "Carries…")
        return self.gm.page.locator(".suture-attack-window")

    async def carry(self, token, what, item=None):
        """Two clicks in Suture. `what` is a button's label, such as "Viper Venom"."""
        window = await self.carries(token, item)
        await window.get_by_role("button", name=what, exact=True).click()
        await expect(window).to_have_count(0)
        for sheet in reversed(await self.gm.page.locator(".sheet").all()):
            await sheet.locator("[data-action=close]").click()

    async def party(self):
        await self.gm.click_tool("suture")
        party = self.gm.page.locator("#suture-party")
        await expect(party.get_by_role("button", name="Set-up")).to_be_visible()
        return party

    async def choose_rules(self, ruleset):
        window = await self.setup_window()
        choice = window.locator(f"[name=ruleset][value={ruleset}]")
        if not await choice.is_checked():
            await choice.check()
            await window.get_by_role("button", name="Change the rules").click()
            await expect(window.locator(".suture-editor:visible")).to_have_count(0)
        await window.get_by_role("button", name="Done").click()
        await self.quiet()

    async def tab(self, chart, name):
        await chart.get_by_role("tab", name=name).click()
        return chart.get_by_role("tabpanel")

    async def tool(self, chart, name):
        """Open the chart's drawer for hit, heal, expose, edits or time."""
        button = chart.locator(f"[data-tool={name}]")
        if await button.get_attribute("aria-expanded") == "false":
            await button.click()
        return chart.locator(".suture-drawer")

    async def button_on(self, chart, action):
        """Look for it under Add or overrule, and then behind each line."""
        await self.quiet()
        await self.tool(chart, "edits")
        button = chart.locator(f"[data-act={action}]")
        closed = chart.locator(".suture-more[aria-expanded=false]")
        while not await button.count() and await closed.count():
            await closed.first.click()
        return button.first

    async def edit(self, chart, action, **values):
        """Press one of the chart's buttons, and fill in the form if it has one."""
        await (await self.button_on(chart, action)).click()
        editor = chart.locator(".suture-editor")
        if await editor.is_visible():
            for name, value in values.items():
                await editor.locator(f"[name={name}]").evaluate(
                    "(field, value) => field.value = value", str(value)
                )
            await editor.get_by_role("button", name="Apply").click()
            await expect(editor).to_be_hidden()

    def cards(self, client=None):
        return (client or self.gm).page.locator("#chat .suture-story")

    async def execute(self, code):
        reply = await self.daemon.request(self.campaign, "execute_request", code=code)
        await self.quiet()
        return reply["results"]

    async def show(self, token):
        reply = await self.daemon.request(self.campaign, "execute_request", code=f"show {token.actor_uuid}")
        return reply["results"][0]

    async def quiet(self):
        """Wait until the daemon has nothing left to deliver, and no tab has anything left to write or to ask.

        The daemon answers what a tab has sent before it answers us. A tab with more to do then sends again.
        """

        async def unfinished():
            before = await self.world.activity()
            patients = (await self.daemon.request(self.campaign, "roster_request"))["patients"]
            outbox = await self.daemon.request(self.campaign, "outbox_request", patients=patients)
            await self.world.settled()
            owed = [
                delivery
                for delivery in outbox["deliveries"]
                if delivery["delta"] or delivery["temp_delta"] or delivery["kit"]
            ]
            busy = ["a tab is still at work"] * (await self.world.activity() != before)
            return owed + outbox["cards"] + [outbox["clock"]] * bool(outbox["clock"]) + busy

        await eventually(unfinished, [])

    async def photograph(self, name, subject=None):
        SCREENSHOTS.mkdir(exist_ok=True)
        suffix = "-firefox" if self.world.browser_name == "firefox" else ""
        await (subject or self.gm.page).screenshot(path=SCREENSHOTS / f"{name}{suffix}.png")

    async def _with_stats(self, token, stats):
        if stats:
            await self.palette(token)
            await self.gm.close_hud()
            pairs = " ".join(f"{name.replace('_', '-')}={value}" for name, value in stats.items())
            await self.execute(f"set {token.actor_uuid} {pairs}")
        return token
