import { element } from "./dom.js";

const close = () => document.querySelector("#context-menu")?.remove();

document.addEventListener("pointerdown", ({ target }) => target.closest("#context-menu") || close());

/** A right click on the node lists what `entries` then returns: a callback for each label. */
export function addContextMenu(node, entries) {
  node.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const buttons = Object.entries(entries()).map(([label, callback]) => {
      const entry = element("button", { type: "button" }, label);
      entry.addEventListener("click", (click) => {
        close();
        callback(click);
      });
      return entry;
    });
    if (!buttons.length) return;
    const menu = element("nav", { id: "context-menu" }, buttons);
    document.body.append(menu);
    menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
  });
}
