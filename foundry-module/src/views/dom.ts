// Everything is built as nodes, never from strings of HTML, so a name can only ever be text.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function fill(element: Element, ...children: (Child | Child[])[]): void {
  element.replaceChildren(...children.flat().filter((child): child is Node | string => !!child));
}

/** A double click is one press, and so is pressing again while the first is being answered. */
export function button(
  attributes: Attributes,
  press: () => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, children);
  const once = oneAtATime(press);
  element.addEventListener("click", (event) => event.detail <= 1 && once());
  return element;
}

export function form(attributes: Attributes, submit: () => unknown, ...children: (Child | Child[])[]) {
  const element = h("form", attributes, ...children);
  const once = oneAtATime(submit);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    once();
  });
  element.addEventListener("click", (event) => {
    if (event.detail > 1 && (event.target as Element).matches("[type=submit]")) event.preventDefault();
  });
  // Enter submits from a text field by itself, but not from a list or a tick box.
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target as Element).matches("select, [type=checkbox]")) return;
    event.preventDefault();
    element.requestSubmit();
  });
  return element;
}

export function titled(title: string, ...children: Child[]): HTMLElement {
  return h("section", {}, h("h3", {}, title), children);
}

export function note(text: string): HTMLElement {
  return h("p", { class: "suture-quiet" }, text);
}

export function buttonRow(...children: (Child | Child[])[]): HTMLElement {
  return h("div", { class: "suture-buttons" }, ...children);
}

export function submitButton(label: string): HTMLButtonElement {
  return h("button", { type: "submit" }, label);
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return h("label", { class: "suture-field" }, h("span", {}, text), control);
}

export function select(name: string, options: [value: string, label: string][]): HTMLSelectElement {
  return h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

export function numberInput(name: string, attributes: Attributes = {}): HTMLInputElement {
  return h("input", { type: "number", name, step: 1, ...attributes });
}

/** Redraw, keeping open the fold-outs that were open, each known by its `data-key`, and keeping the focus. */
export function refill(element: Element, ...children: (Child | Child[])[]): void {
  const controls = () => [...element.querySelectorAll<HTMLElement>("button, input, select, summary")];
  const focused = controls().findIndex((control) => control.matches(":focus"));
  const open = [...element.querySelectorAll<HTMLElement>("details[open]")].map(({ dataset }) => dataset.key);
  const had = controls()[focused]?.textContent;
  fill(element, ...children);
  for (const details of element.querySelectorAll("details"))
    details.open = open.includes(details.dataset.key);
  // Only if it is still the same control: Enter must never land on a different button.
  if (controls()[focused]?.textContent === had) controls()[focused]?.focus({ preventScroll: true });
}

function oneAtATime(action: () => unknown): () => Promise<void> {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  };
}
