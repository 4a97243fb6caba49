// Our icons explain themselves on hover: over the token, in the tracker and in the token's HUD.
// A sheet shows the same words as the icon's description. Nothing is worked out until the pointer arrives.

import { render } from "preact";
import { type ExplainedIcon, forgetLooks, iconsOn } from "../foundry/icon-looks";
import { link } from "../link/link";

const GAP = 8;

export function explainIcons(): void {
  link.stateChanged.listen(() => link.holdsLease || forgetLooks());
  // Adding the same listener again does nothing, however often they are drawn.
  Hooks.on("renderCombatTracker", (_, element) => element.addEventListener("pointerover", explainInTracker));
  Hooks.on("renderTokenHUD", (_, element) => element.addEventListener("pointerover", explainInHud));
  explainOverTokens();
}

function explainInTracker({ target }: Event): void {
  if (!(target as Element).matches("img.token-effect")) return;
  const id = (target as Element).closest<HTMLElement>("[data-combatant-id]")?.dataset.combatantId ?? "";
  const actor = game.combats.map((combat) => combat.combatants.get(id)).find(Boolean)?.actor;
  const icons = actor ? iconsOn(actor) : [];
  explain(
    target as HTMLElement,
    icons.filter(({ drawnAs }) => drawnAs === (target as Element).getAttribute("src")),
  );
}

/** The HUD lists only the game system's statuses. */
function explainInHud({ target }: Event): void {
  const control = (target as Element).closest<HTMLElement>("[data-status-id]");
  const actor = canvas.tokens?.hud?.object?.actor;
  if (control && actor)
    explain(
      control,
      iconsOn(actor).filter(({ as }) => as === control.dataset.statusId),
    );
}

/** Foundry reads the attribute on `pointerenter`, which follows `pointerover`. It takes it as plain text. */
function explain(element: HTMLElement, icons: ExplainedIcon[]): void {
  if (icons.length) element.dataset.tooltipText = icons.map(({ name, hint }) => `${name}: ${hint}`).join(" ");
}

/** Icons on the canvas take no pointer events, so the token explains all of its own. */
function explainOverTokens(): void {
  const legend = Object.assign(document.createElement("div"), { id: "suture-legend", role: "tooltip" });
  let hovered: Token | null = null;
  const draw = (token: Token | null) => {
    hovered = token;
    const icons = token?.actor && token.visible && !token.document.isSecret ? iconsOn(token.actor) : [];
    if (!token || !icons.length) return legend.remove();
    render(<Legend icons={icons} />, legend);
    document.body.append(legend);
    const { x, y } = token.center;
    const [left, right] = [-1, 1].map((side) =>
      canvas.clientCoordinatesFromCanvas({ x: x + (side * token.w) / 2, y }),
    );
    if (!left || !right) return;
    const { offsetWidth: width, offsetHeight: height } = legend;
    legend.style.left = `${right.x + GAP + width > innerWidth ? left.x - GAP - width : right.x + GAP}px`;
    legend.style.top = `${Math.max(GAP, Math.min(right.y - height / 2, innerHeight - height - GAP))}px`;
  };
  Hooks.on("hoverToken", (token, isHovered) => {
    // The HUD takes the same room.
    if (isHovered) draw(canvas.tokens?.hud?.object === token ? null : token);
    else if (token === hovered) draw(null);
  });
  for (const hook of ["renderTokenHUD", "canvasPan", "canvasReady", "deleteToken", "updateToken"] as const)
    Hooks.on(hook, () => void (hovered && draw(null)));
  for (const type of ["ActiveEffect", "Item"] as const) {
    for (const change of ["create", "update", "delete"] as const)
      Hooks.on(`${change}${type}`, () => void (hovered && draw(hovered)));
  }
}

function Legend({ icons }: { icons: ExplainedIcon[] }) {
  return icons.map(({ name, img, drawnAs, hint, isCounted }) => (
    <p key={name}>
      <img src={isCounted ? img : (drawnAs ?? img)} alt="" />
      <strong>{name}</strong>
      <span>{hint}</span>
    </p>
  ));
}
