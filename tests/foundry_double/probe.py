"""A tiny module that records the hooks it sees, for testing the double itself."""

import json

SCRIPT = """
globalThis.seen = [];
const plain = (value) => value?.documentName ? value.uuid : value;
const watched = `init i18nInit setup ready preUpdateActor updateActor updateToken modifyTokenAttribute
  combatStart combatTurn combatRound combatTurnChange updateCombat deleteCombat updateWorldTime
  userConnected renderChatMessageHTML dnd5e.calculateDamage dnd5e.applyDamage dnd5e.damageActor
  dnd5e.restCompleted dnd5e.groupRestCompleted pf2e.restForTheNight`;
for (const hook of watched.split(/\\s+/)) {
  Hooks.on(hook, (...args) => void seen.push({ hook, args: JSON.parse(JSON.stringify(args.map(plain))) }));
}

class Panel extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "probe-{id}",
    classes: ["probe"],
    window: { title: "PROBE.Title" },
    position: { width: 500, height: 700 },
    actions: { greet: () => ui.notifications.info("<b>Hello</b>") },
  };
  async _renderHTML() { return '<button type="button" data-action="greet">Greet</button>'; }
  _replaceHTML(html, content) { content.innerHTML = html; }
}

Hooks.once("init", () => {
  game.settings.register("probe", "shared", { scope: "world", type: String, default: "" });
  game.settings.register("probe", "local", { scope: "client", type: String, default: "" });
  game.settings.registerMenu("probe", "panel", { name: "Panel", label: "Open", type: Panel });
  game.socket.on("module.probe", (...args) => seen.push({ hook: "socket", args }));
  CONFIG.queries["probe.echo"] = (...args) => args;
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  const onChange = () => new Panel().render({ force: true });
  tokens.tools.probe = { name: "probe", title: "PROBE.Title", icon: "fa-solid", button: true, onChange };
});
"""


def write_probe(folder, **manifest):
    files = {
        "probe.js": SCRIPT,
        "plain.css": "button { color: rgb(1, 2, 3) }",
        "layered.css": ".probe button { height: 50px }",
        "en.json": json.dumps({"PROBE.Title": "Probe"}),
        "module.json": json.dumps(
            {
                "id": "probe",
                "esmodules": ["probe.js"],
                "styles": ["plain.css", {"src": "layered.css"}],
                "languages": [{"lang": "en", "name": "English", "path": "en.json"}],
                "socket": True,
                **manifest,
            }
        ),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


async def seen(client, hook):
    """The arguments of each call of that hook, with documents as their UUIDs."""
    return [each["args"] for each in await client.page.evaluate("seen") if each["hook"] == hook]


async def hooks(client):
    """The names of the hooks called since this was last asked; their record is cleared."""
    return await client.page.evaluate("seen.splice(0).map(({ hook }) => hook)")


async def creature(gm, name="Goblin", hp=10, **options):
    return await gm.place_token(await gm.create_actor(name, hp, **options))


async def on_actor(client, token, body):
    script = f"async (uuid) => {{ const actor = fromUuidSync(uuid); {body} }}"
    return await client.run(script, token.actor_uuid)
