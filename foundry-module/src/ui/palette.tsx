// The button on the token HUD, and the palette that it opens.
//
// The HUD is a form that submits on every change, and it is redrawn whenever its actor changes. The palette
// therefore floats beside it rather than inside it, which also keeps it readable at any zoom.

import { render } from "preact";
import { isRunning } from "../base/settings";
import { iconPath, t } from "../base/text";
import { isAlly, isPatient } from "../foundry/patients";
import { Button } from "../views/controls";
import type { ChatRoll } from "../views/hit-line";
import { Palette } from "../views/palette";
import { openChart } from "./chart-window";
import { subjectOf } from "./platform";

const MARGIN = 8;

let open: { actor: Actor; close(): void } | null = null;

export function addHudButton(): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const { actor } = hud.document;
    if (open && open.actor !== actor) open.close();
    if (!isRunning() || !isPatient(actor)) return;
    const label = t(game.user.isGM ? "HitAndTreat" : "Treat");
    const made = document.createDocumentFragment();
    render(
      <Button
        class="control-icon suture-hud-button"
        aria-label={label}
        data-tooltip-text={label}
        onPress={() => (open ? open.close() : openPalette(actor, { beside: control }))}
      >
        <img src={iconPath("suture")} alt="" />
      </Button>,
      made,
    );
    const control = made.firstElementChild as HTMLElement;
    element.querySelector(".col.right")?.append(control);
  });
  Hooks.on("closeTokenHUD", () => open?.close());
}

/** For a GM, `actor` is the patient. For a player it is the healer, and the ally whom they target, if any, is the patient. */
export function openPalette(
  actor: Actor,
  { beside, roll }: { beside?: HTMLElement; roll?: ChatRoll } = {},
): void {
  open?.close();
  // In a fight a player usually has an enemy targeted, and that must not keep them from their own wounds.
  const allies = [...game.user.targets]
    .map((target) => target.actor)
    .filter(isPatient)
    .filter((actor) => isAlly(actor));
  const patient = (!game.user.isGM && allies[0]) || actor;
  const page = beside?.ownerDocument ?? document;
  const element = Object.assign(page.createElement("div"), {
    id: "suture-palette",
    className: "suture",
    role: "dialog",
    ariaLabel: t(game.user.isGM ? "HitAndTreat" : "Treat"),
    tabIndex: -1,
  });
  const anchor = beside?.getBoundingClientRect() ?? new DOMRect(innerWidth / 3, innerHeight / 6);
  const keepOnScreen = new ResizeObserver(() => {
    const within = (wanted: number, spare: number) =>
      `${Math.max(MARGIN, Math.min(wanted, spare - MARGIN))}px`;
    element.style.left = within(anchor.right + MARGIN, innerWidth - element.offsetWidth);
    element.style.top = within(anchor.top - 2 * anchor.height, innerHeight - element.offsetHeight);
  });
  const close = () => {
    render(null, element);
    keepOnScreen.disconnect();
    element.remove();
    // A hit that is answered late may close its palette when another is open.
    if (open?.close === close) open = null;
  };
  const showChart = () => {
    close();
    openChart(actor.uuid);
  };
  element.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  open = { actor, close };
  page.body.append(element);
  keepOnScreen.observe(element);
  const view = { subject: subjectOf(patient), own: actor.uuid, frame: element, roll, showChart };
  render(<Palette {...view} close={beside ? undefined : close} />, element);
}
