// Between a view made with dom.ts and one made with Preact.

import { type ComponentChild, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export function asElement(view: ComponentChild): HTMLElement {
  const element = document.createElement("div");
  element.style.display = "contents";
  render(view, element);
  return element;
}

export function Embedded({ make, inputs = [] }: { make(): Node | null; inputs?: unknown[] }) {
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => slot.current?.replaceChildren(make() ?? ""), inputs);
  return <div ref={slot} style={{ display: "contents" }} />;
}
