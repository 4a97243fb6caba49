// Who treats, and the buttons for what they can try.

import type { Carers, Chart } from "../protocol";
import { barOf } from "../table/bars";
import { t } from "../text";
import { command } from "./commands";
import { button, fill, h, labelled, numberInput, select } from "./dom";

export class Treatments {
  readonly element: HTMLElement;
  readonly #patient: string;
  readonly #healer: HTMLSelectElement;
  readonly #assistant: HTMLSelectElement;
  readonly #total = numberInput("total", { placeholder: t("Roll") });
  readonly #offers = h("div", { class: "suture-offers" });

  constructor(actor: Actor, onCarersChange: () => void) {
    this.#patient = actor.uuid;
    const others = possibleHealers(actor);
    this.#healer = select("healer", [[actor.uuid, t("Self")], ...others]);
    this.#assistant = select("assistant", [["", t("Nobody")], [actor.uuid, t("Self")], ...others]);
    const acting = actingAlly(actor);
    if (acting && others.some(([uuid]) => uuid === acting)) this.#healer.value = acting;
    for (const list of [this.#healer, this.#assistant]) {
      list.addEventListener("change", () => {
        if (this.#assistant.value === this.#healer.value) this.#assistant.value = "";
        onCarersChange();
      });
    }
    this.element = h(
      "section",
      { class: "suture-treatments" },
      h(
        "div",
        { class: "suture-row" },
        labelled(t("Healer"), this.#healer),
        labelled(t("Assistant"), this.#assistant),
        labelled(t("Total"), this.#total),
      ),
      this.#offers,
    );
  }

  get carers(): Carers {
    return { healer: this.#healer.value, assistant: this.#assistant.value || null };
  }

  show({ treatments }: Chart): void {
    this.element.hidden = treatments.length === 0;
    const buttons = treatments.map(({ id, offer }) =>
      button(
        { class: "suture-offer", "data-treatment": id, disabled: offer.unavailable !== null },
        () => this.#treat(id, offer.wound),
        h(
          "span",
          { class: "suture-grow" },
          offer.label,
          offer.unavailable && h("small", {}, offer.unavailable),
        ),
        h("span", { class: "suture-difficulty" }, offer.difficulty),
      ),
    );
    fill(this.#offers, buttons);
  }

  async #treat(treatment: string, wound: number | null): Promise<void> {
    if (!this.#total.reportValidity()) return;
    const total = this.#total.value === "" ? null : this.#total.valueAsNumber;
    const { carers } = this;
    const request = { patient: this.#patient, treatment, wound, total, ...carers };
    if (await command("treat", request, this.#patient, carers.healer, carers.assistant))
      this.#total.value = "";
  }
}

/** Everyone else on the scene, the party first. */
function possibleHealers(patient: Actor): [string, string][] {
  const tokens = (canvas.scene?.tokens.contents ?? []).toSorted(
    (a, b) =>
      Number(!!b.actor?.hasPlayerOwner) - Number(!!a.actor?.hasPlayerOwner) || a.name.localeCompare(b.name),
  );
  const names = new Map<string, string>();
  for (const { actor, name } of tokens)
    if (actor && actor !== patient && barOf(actor)) names.set(actor.uuid, name);
  return [...names];
}

/** Whoever's turn it is, if they are on the patient's side. */
function actingAlly(patient: Actor): string | undefined {
  const acting = game.combat?.started ? game.combat.combatant?.actor : undefined;
  return acting?.hasPlayerOwner && patient.hasPlayerOwner ? acting.uuid : undefined;
}
