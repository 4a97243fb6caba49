import { setup } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { changes } from "../documents/registry.js";
import { addContextMenu } from "./context-menu.js";
import { classes, element } from "./dom.js";

const log = document.querySelector("#chat .chat-log");
const drawn = (message) => log.querySelector(`:scope > [data-message-id="${message.id}"]`);

/** Gathered once, as the log is first drawn, so a hook that is added at `ready` comes too late. */
const menuEntries = [];

export function startChatLog() {
  Hooks.callAll("getChatMessageContextOptions", {}, menuEntries);
  drawAll();
  changes.addEventListener("change", ({ detail: { type, action, documents } }) => {
    if (type !== "ChatMessage") return;
    for (const message of documents) {
      if (action === "delete" || !message.visible) drawn(message)?.remove();
      else draw(message);
    }
    if (action !== "create") return;
    if (setup.quirks.chat_rerenders) drawAll();
    log.scrollTop = log.scrollHeight;
  });
}

function drawAll() {
  for (const message of game.messages.filter((each) => each.visible)) draw(message);
  log.scrollTop = log.scrollHeight;
}

function draw(message) {
  const node = render(message);
  const old = drawn(message);
  if (old) {
    old.replaceWith(node);
    return;
  }
  const later = game.messages.contents.slice(game.messages.contents.indexOf(message) + 1);
  log.insertBefore(node, later.map(drawn).find(Boolean) ?? null);
}

function render(message) {
  const recipients = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  const content = element("div.message-content");
  // A message's content is HTML: escaping is its author's job.
  content.innerHTML = message.isContentVisible ? message.content : "???";
  const header = element(
    "header.message-header",
    {},
    element("h4.message-sender", { "aria-level": 2 }, message.alias),
    recipients ? element("span.whisper-to", {}, `To: ${recipients}`) : null,
  );
  const attributes = { class: classes({ whisper: recipients }), "data-message-id": message.id };
  const node = element("li.chat-message.message.flexcol", attributes, header, content);
  addContextMenu(node, () => menuOf(node));
  const context = setup.generation < 14 ? { message: message.toObject(), user: game.user } : undefined;
  Hooks.callAll("renderChatMessageHTML", message, node, context);
  return node;
}

/**
 * An entry has `name`, `condition` and `callback(node)` (the types, applications/ux/context-menu). Foundry 14
 * calls them `label`, `visible` and `onClick(event, node)`, and still reads the old names. 13 reads only those.
 */
function menuOf(node) {
  const shown = menuEntries.flatMap((entry) => {
    const { label, visible, onClick } = setup.generation >= 14 ? entry : {};
    const test = visible ?? entry.condition ?? true;
    if (!(typeof test === "function" ? test(node) : test)) return [];
    const choose = (event) => (onClick ? onClick(event, node) : entry.callback(node));
    return [[game.i18n.localize(label ?? entry.name), choose]];
  });
  return Object.fromEntries(shown);
}
