import { setup } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { Roll } from "../core/roll.js";
import { Strict } from "../core/strict.js";
import { element } from "./dom.js";

/** Published as ui.chat. Its only command is /roll. */
export class ChatInput extends Strict {
  element = document.querySelector("#chat");

  constructor() {
    super();
    document.querySelector("#chat-message").addEventListener("keydown", (event) => this.#onKey(event));
  }

  async processMessage(message) {
    const speaker = ChatMessage.getSpeaker();
    if (!Hooks.call("chatMessage", this, message, { user: game.userId, speaker })) return undefined;
    const [, command, rest] = message.replace(/^<p>|<\/p>$/g, "").match(/^(\/\S+)\s*(.*)/s) ?? [];
    if (!command) return ChatMessage.create({ content: message, speaker });
    if (["/r", "/roll"].includes(command)) return new Roll(rest).toMessage({ speaker });
    throw new Error(`${command} is not a valid chat message command.`);
  }

  async #onKey(event) {
    const text = event.target.value.trim();
    if (event.key !== "Enter" || event.shiftKey || !text) return;
    event.preventDefault();
    event.target.value = "";
    const html = setup.generation >= 14 && setup.quirks.chat_input_is_html;
    await this.processMessage(html ? element("p", {}, text).outerHTML : text).catch((error) =>
      ui.notifications.error(error.message),
    );
  }
}
