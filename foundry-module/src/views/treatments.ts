// Who treats, and the buttons for what they can try.

import { platform, type Subject } from "../base/platform";
import type { Offer, PatientChart, Vocabulary } from "../base/protocol";
import type { Carers, Options } from "../base/protocol-parts";
import { t } from "../base/text";
import { command } from "./commands";
import { button, buttonRow, fill, h, labelled, note, numberInput, refill, select, titled } from "./dom";
import { type FieldControls, fieldControls } from "./fields";

function canBeTried({ unavailable, overrule }: Offer): boolean {
  return !unavailable || !!overrule;
}

export class Treatments {
  readonly element: HTMLElement;
  readonly #patient: string;
  readonly #healer: HTMLSelectElement;
  readonly #assistant: HTMLSelectElement;
  readonly #total = numberInput("total", { placeholder: t("Auto"), title: t("TotalHint") });
  readonly #carers = h("div", { class: "suture-row suture-carers" });
  readonly #extras = h("details");
  readonly #fields = new Map<string, { controls: FieldControls; element: HTMLElement }>();
  readonly #offers = h("div", { class: "suture-offers" });

  constructor(
    { patient, healers: others, actingAlly: acting }: Subject,
    own: Subject,
    onCarersChange: () => void,
  ) {
    this.#patient = patient;
    this.#healer = select("healer", [
      [own.patient, own.patient === patient ? t("Self") : own.name],
      ...others,
    ]);
    this.#assistant = select("assistant", [["", t("Nobody")], [patient, t("Self")], ...others]);
    if (acting && others.some(([uuid]) => uuid === acting)) this.#healer.value = acting;
    for (const list of [this.#healer, this.#assistant]) {
      list.addEventListener("change", () => {
        if (this.#assistant.value === this.#healer.value) this.#assistant.value = "";
        onCarersChange();
      });
    }
    this.element = titled(t("Treatments"), this.#carers, this.#offers, this.#extras);
    this.element.classList.add("suture-treatments");
  }

  get carers(): Carers {
    return { healer: this.#healer.value, assistant: this.#assistant.value || null };
  }

  show({ treatments, vocabulary }: PatientChart, rebuild: boolean): void {
    if (rebuild) this.#buildControls(vocabulary);
    for (const [id, { element }] of this.#fields) {
      element.hidden = !treatments.some((each) => each.id === id && canBeTried(each.offer));
    }
    this.#extras.hidden = [...this.#fields.values()].every(({ element }) => element.hidden);
    this.#carers.hidden = treatments.length === 0;
    const buttons = treatments.flatMap(({ id, offer }) => this.#buttons(id, offer));
    refill(this.#offers, buttons.length ? buttons : note(t("NothingToTreat")));
  }

  #buttons(id: string, offer: Offer): HTMLElement[] {
    const { label, unavailable, difficulty, overrule } = offer;
    const treat = button(
      { class: "suture-offer", "data-treatment": id, disabled: unavailable !== null },
      () => this.#treat(id, offer),
      h("span", { class: "suture-grow" }, label, unavailable && h("small", {}, unavailable)),
      h("span", { class: "suture-difficulty" }, difficulty),
    );
    if (!overrule) return [treat];
    const attributes = { "data-overrule": id, "aria-label": `${overrule}: ${label}` };
    return [treat, buttonRow(button(attributes, () => this.#treat(id, offer, { force: "yes" }), overrule))];
  }

  #buildControls({ has_assistants, total_label, treatment_fields }: Vocabulary): void {
    if (!has_assistants) this.#assistant.value = "";
    fill(
      this.#carers,
      labelled(t("Healer"), this.#healer),
      has_assistants && labelled(t("Assistant"), this.#assistant),
      labelled(total_label, this.#total),
    );
    this.#fields.clear();
    for (const [id, fields] of Object.entries(treatment_fields)) {
      const controls = fieldControls(fields);
      const caption = h("small", {}, t("TreatmentOptions", { treatment: id.replaceAll("-", " ") }));
      if (fields.length) this.#fields.set(id, { controls, element: h("div", {}, caption, controls.all()) });
    }
    const groups = [...this.#fields.values()].map(({ element }) => element);
    fill(this.#extras, h("summary", {}, t("TreatmentDetails")), groups);
  }

  async #treat(treatment: string, { wound, formula }: Offer, overruling: Options = {}): Promise<void> {
    if (!this.#total.reportValidity()) return;
    const total = this.#total.value === "" ? null : this.#total.valueAsNumber;
    // The daemon rolls for a GM. A player rolls their own dice, and it does the sums.
    const faces =
      total === null && formula && !platform.isGm()
        ? (await platform.roll(formula, [this.#patient, this.carers.healer])).faces
        : [];
    const { carers } = this;
    const options = { ...this.#fields.get(treatment)?.controls.values(), ...overruling };
    const request = { patient: this.#patient, treatment, wound, total, faces, options, ...carers };
    if (await command("treat", request, this.#patient, carers.healer, carers.assistant))
      this.#total.value = "";
  }
}
