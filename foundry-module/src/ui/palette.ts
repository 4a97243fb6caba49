// The button on the token HUD, and the palette that it opens.
//
// The HUD is a form that submits on every change, and it is redrawn whenever its actor changes. The palette
// therefore floats beside it rather than inside it, which also keeps it readable at any zoom.

import { isRunning } from "../base/settings";
import { iconPath, t } from "../base/text";
import { isAlly, isPatient } from "../foundry/patients";
import { PatientPanel } from "../views/chart";
import { button, h, note } from "../views/dom";
import { subjectOf } from "./platform";
import { openChart } from "./windows";

const MARGIN = 8;

let open: { actor: Actor; close(): void } | null = null;

export function addHudButton(): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const { actor } = hud.document;
    if (open && open.actor !== actor) open.close();
    if (!isRunning() || !isPatient(actor)) return;
    const label = t(game.user.isGM ? "HitAndTreat" : "Treat");
    const control = button(
      { class: "control-icon suture-hud-button", "aria-label": label, "data-tooltip-text": label },
      () => (open ? open.close() : openPalette(actor, control)),
      h("img", { src: iconPath("suture"), alt: "" }),
    );
    element.querySelector(".col.right")?.append(control);
  });
  Hooks.on("closeTokenHUD", () => open?.close());
}

/** For a GM, `actor` is the patient. For a player it is the healer, and the ally whom they target, if any, is the patient. */
export function openPalette(actor: Actor, beside?: HTMLElement): void {
  open?.close();
  // In a fight a player usually has an enemy targeted, and that must not keep them from their own wounds.
  const allies = [...game.user.targets]
    .map((target) => target.actor)
    .filter(isPatient)
    .filter((actor) => isAlly(actor));
  const patient = (!game.user.isGM && allies[0]) || actor;
  const focusFirst = () => element.querySelector<HTMLElement>("input, .suture-offer:enabled")?.focus();
  const panel = new PatientPanel(
    subjectOf(patient),
    subjectOf(actor),
    (_, rebuilt) => rebuilt && focusFirst(),
  );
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
  const element = h(
    "div",
    { id: "suture-palette", class: "suture", role: "dialog", "aria-label": t("Treat") },
    panel.element,
    h(
      "div",
      { class: "suture-row" },
      button({ class: "suture-open-chart" }, showChart, t(patient === actor ? "OpenChart" : "OpenOwnChart")),
      !beside && button({}, close, t("Done")),
    ),
  );
  const anchor = beside?.getBoundingClientRect() ?? new DOMRect(innerWidth / 3, innerHeight / 3);
  const keepOnScreen = new ResizeObserver(() => {
    const within = (wanted: number, spare: number) =>
      `${Math.max(MARGIN, Math.min(wanted, spare - MARGIN))}px`;
    element.style.left = within(anchor.right + MARGIN, innerWidth - element.offsetWidth);
    element.style.top = within(anchor.top - 2 * anchor.height, innerHeight - element.offsetHeight);
  });
  element.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  open = { actor, close };
  (beside?.ownerDocument ?? document).body.append(element);
  keepOnScreen.observe(element);
  const hint = note(t("TargetHint"));
  panel.start(
    panel.summary,
    game.user.isGM && panel.hit,
    panel.treatments.element,
    !game.user.isGM && patient === actor && hint,
  );
}
