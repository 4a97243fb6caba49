/** Build an element from "tag.class.class". Strings become text, and false or null children are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  node.append(...present(children));
  return node;
}

export function button(action, label, attributes = {}) {
  return element("button", { type: "button", "data-action": action, ...attributes }, label);
}

export const icon = (classes) => element("i", { class: classes, inert: true });

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** Replace the children only if they differ, so that a needless redraw never swallows a click. */
export function redraw(container, ...children) {
  const fresh = present(children);
  const old = container.children;
  if (fresh.length === old.length && fresh.every((node, index) => node.isEqualNode(old[index]))) return;
  container.replaceChildren(...fresh);
}

function present(children) {
  return children.flat().filter((child) => child !== false && child !== null && child !== undefined);
}
