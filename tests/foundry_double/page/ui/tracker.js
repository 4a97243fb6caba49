import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { changes } from "../documents/registry.js";
import { drawnEffects } from "./board.js";
import { button, classes, element, redraw } from "./dom.js";

export class CombatTracker extends Strict {
  element = document.querySelector("#combat");
  #shownTurn = null;

  constructor() {
    super();
    this.element.addEventListener("click", ({ target }) => this.#onClick(target.closest("[data-action]")));
    changes.addEventListener("change", () => this.render());
    this.render();
  }

  get viewed() {
    return game.combat;
  }

  render() {
    const combat = this.viewed;
    const part = (selector) => this.element.querySelector(selector);
    const title = combat ? (combat.started ? `Round ${combat.round}` : "Not Started") : "No Encounter";
    redraw(part(".combat-tracker-header"), encounters(combat), element("strong.encounter-title", {}, title));
    redraw(part(".combat-tracker"), combat?.turns.filter((each) => each.visible).map(row));
    redraw(part(".combat-controls"), combat && controls(combat));
    if (this.#shownTurn !== combat?.combatant)
      part(".combatant.active")?.scrollIntoView({ block: "nearest" });
    this.#shownTurn = combat?.combatant;
    Hooks.callAll("renderCombatTracker", this, this.element, { combat }, {});
  }

  async #onClick(control) {
    const action = control?.dataset.action;
    if (action === "viewCombat") {
      game.combats.viewedId = control.dataset.combatId;
      this.render();
    } else if (action === "toggleDefeated") {
      await toggleDefeated(this.viewed.combatants.get(control.closest(".combatant").dataset.combatantId));
    } else if (control?.closest(".combat-controls")) await this.viewed[action]();
  }
}

/** Two writes, the flag first. */
async function toggleDefeated(combatant) {
  const defeated = !combatant.isDefeated;
  await combatant.update({ defeated });
  await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
    active: defeated,
    overlay: true,
  });
}

function encounters(viewed) {
  const tabs = game.combats.map((combat, index) =>
    button("viewCombat", index + 1, {
      "data-combat-id": combat.id,
      "aria-pressed": String(combat === viewed),
    }),
  );
  return tabs.length > 1 && element("nav.encounters", { "aria-label": "Encounters" }, tabs);
}

function row(combatant) {
  const { id, tokenId, name, img, hidden, isDefeated, initiative, combat, actor } = combatant;
  const icons = drawnEffects(actor).map((effect) =>
    element("img.token-effect", { src: effect.img, alt: effect.name }),
  );
  const states = classes({ active: combat.combatant === combatant, defeated: isDefeated, hide: hidden });
  const skull = element("img", { src: "icons/svg/skull.svg", alt: "Mark Defeated" });
  return element(
    "li.combatant",
    { class: states, "data-combatant-id": id, "data-token-id": tokenId },
    element("img.token-image", { src: img, alt: "" }),
    element("strong.name", {}, name),
    element("div.token-effects", {}, icons),
    game.user.isGM && button("toggleDefeated", skull, { class: "combatant-control" }),
    element("span.token-initiative", {}, initiative),
  );
}

function controls(combat) {
  if (!game.user.isGM) {
    return (
      combat.started &&
      Boolean(combat.combatant?.isOwner) &&
      button("nextTurn", "End Turn", { class: "end-turn wide" })
    );
  }
  if (!combat.started) return button("startCombat", "Begin Combat", { class: "wide" });
  return [
    button("previousRound", "«", { "aria-label": "Previous Round" }),
    button("previousTurn", "‹", { "aria-label": "Previous Turn" }),
    button("endCombat", "End Combat", { class: "wide" }),
    button("nextTurn", "›", { "aria-label": "Next Turn" }),
    button("nextRound", "»", { "aria-label": "Next Round" }),
  ];
}
