// The button on the token HUD, and the palette that it opens.
//
// The HUD is a form that submits on every change, and it is redrawn whenever its actor changes. The palette
// therefore floats beside it rather than inside it, which also keeps it readable at any zoom.

import { isPatient } from "../table/patients";
import { iconPath, t } from "../text";
import { openChart } from "./chart-window";
import { button, h } from "./dom";
import { PatientPanel } from "./patient-panel";

const MARGIN = 8;

let open: { token: string; close(): void } | null = null;

export function addHudButton(): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const { actor, uuid } = hud.document;
    if (open && open.token !== uuid) open.close();
    if (!isPatient(actor)) return;
    const label = t("Treat");
    const control = button(
      { class: "control-icon suture-hud-button", "aria-label": label, "data-tooltip-text": label },
      () => (open ? open.close() : openPalette(actor, uuid, control)),
      h("img", { src: iconPath("suture"), alt: "" }),
    );
    element.querySelector(".col.right")?.append(control);
  });
  Hooks.on("closeTokenHUD", () => open?.close());
}

function openPalette(actor: Actor, token: string, control: HTMLElement): void {
  const panel = new PatientPanel(actor, (_, rebuilt) => rebuilt && panel.hit.querySelector("input")?.focus());
  const element = h("div", { id: "suture-palette", role: "dialog", "aria-label": t("Treat") }, panel.element);
  const anchor = control.getBoundingClientRect();
  const keepOnScreen = new ResizeObserver(() => {
    const within = (wanted: number, spare: number) =>
      `${Math.max(MARGIN, Math.min(wanted, spare - MARGIN))}px`;
    element.style.left = within(anchor.right + MARGIN, innerWidth - element.offsetWidth);
    element.style.top = within(anchor.top - 2 * anchor.height, innerHeight - element.offsetHeight);
  });
  const close = () => {
    panel.stop();
    keepOnScreen.disconnect();
    element.remove();
    open = null;
  };
  const showChart = () => {
    close();
    openChart(actor.uuid);
  };
  element.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  open = { token, close };
  control.ownerDocument.body.append(element);
  keepOnScreen.observe(element);
  panel.start(
    panel.summary,
    panel.hit,
    panel.treatments.element,
    button({ class: "suture-open-chart" }, showChart, t("OpenChart")),
  );
}
