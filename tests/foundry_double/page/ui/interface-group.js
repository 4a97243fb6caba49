// canvas.interface, after client/canvas/groups/interface in the community's types.
import { Strict } from "../core/strict.js";
import { element } from "./dom.js";

const DURATION_MS = 2000;

/** Every text that this page has floated, oldest first, each with the token at its origin. */
export const floated = [];

export class InterfaceGroup extends Strict {
  /** It floats wherever it is told to. Whether this user may see that spot is for the caller to ask. */
  async createScrollingText({ x, y }, content, { fill = "#fff", fontSize = 28 } = {}) {
    const token = canvas.tokens.placeables.find(({ center }) => center.x === x && center.y === y);
    floated.push({ token: token?.id, text: content });
    const style = `left: ${x}px; top: ${y}px; color: ${fill}; font-size: ${fontSize}px`;
    const text = element("div.scrolling-text", { style, "aria-hidden": "true" }, content);
    document.querySelector("#stage").append(text);
    await text.animate({ translate: ["-50% -100%", "-50% -300%"] }, DURATION_MS).finished;
    text.remove();
  }
}
