// A patient's stats and flags, set for them alone or once for their kind.

import type { Subject } from "../base/platform";
import type { PatientChart, StatValue } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { fill, h, labelled, note, numberInput, select } from "./dom";

export class Stats {
  readonly element: HTMLElement;
  readonly #patient: string;
  readonly #kindName: string;
  readonly #scope: HTMLSelectElement;
  readonly #hp = numberInput("hp");
  readonly #hpField = labelled(t("TrueHp"), this.#hp);
  readonly #numbers = h("div", { class: "suture-stats" });
  readonly #flags = h("div", { class: "suture-fields" });
  readonly #inputs = new Map<string, HTMLInputElement>();
  #chart: PatientChart | null = null;

  constructor({ patient, kindName }: Subject) {
    this.#patient = patient;
    this.#kindName = kindName;
    this.#scope = select("scope", [
      ["own", t("OnlyThisOne")],
      ["kind", t("EveryOfKind", { kind: kindName })],
    ]);
    this.#scope.ariaLabel = t("SetFor");
    this.#scope.addEventListener("change", () => this.#update());
    this.#onChange(this.#hp, (hp) => hp !== null && command("set_hp", { patient, hp }, patient));
    this.element = h(
      "details",
      { class: "suture-stat-sheet" },
      h("summary", {}, t("Stats")),
      this.#scope,
      this.#numbers,
      this.#flags,
      note(t("StatsHint")),
    );
  }

  /** Inputs are kept and updated in place, so that tabbing from one to the next survives a redraw. */
  show(chart: PatientChart, rebuild: boolean): void {
    this.#chart = chart;
    if (rebuild) {
      const controls = (flags: boolean) =>
        chart.stats.filter(({ stat }) => stat.is_flag === flags).map((value) => this.#control(value));
      fill(this.#numbers, this.#hpField, controls(false));
      fill(this.#flags, controls(true));
    }
    this.#update();
  }

  get #forKind(): boolean {
    return this.#scope.value === "kind";
  }

  #control({ stat }: StatValue): HTMLElement {
    const input = stat.is_flag
      ? h("input", { type: "checkbox", name: stat.id })
      : numberInput(stat.id, { min: stat.least, max: stat.most });
    this.#inputs.set(stat.id, input);
    this.#onChange(input, (value) => {
      const [patient, kind, stats] = [this.#patient, this.#chart?.kind, { [stat.id]: value }];
      return this.#forKind && kind
        ? command("set_kind", { kind, name: this.#kindName, stats }, patient)
        : command("set_stats", { patient, stats }, patient);
    });
    return stat.is_flag
      ? h("label", { class: "suture-flag" }, input, stat.label)
      : labelled(stat.label, input);
  }

  #onChange(input: HTMLInputElement, save: (value: number | null) => Promise<boolean> | false): void {
    input.addEventListener("change", async () => {
      const typed = input.value === "" ? null : input.valueAsNumber;
      const saved =
        input.reportValidity() && (await save(input.type === "checkbox" ? Number(input.checked) : typed));
      if (saved) return;
      if (input.type !== "checkbox") input.value = input.defaultValue;
      this.#update();
    });
  }

  #update(): void {
    if (!this.#chart) return;
    const { health, kind, stats } = this.#chart;
    this.#scope.hidden = kind === null;
    this.#hpField.hidden = !health || this.#forKind;
    setUnlessBeingTyped(this.#hp, health?.hp ?? null);
    for (const { stat, own, of_kind, of_sheet } of stats) {
      const input = this.#inputs.get(stat.id);
      const [value, inherited] = this.#forKind
        ? [of_kind, stat.default]
        : [own, of_kind ?? of_sheet ?? stat.default];
      if (!input) continue;
      if (stat.is_flag) input.checked = !!(value ?? inherited);
      else setUnlessBeingTyped(input, value);
      input.placeholder = stat.id === "kit" ? countText(inherited, stat.most) : String(inherited);
    }
  }
}

/** A supply that never runs out is at its stat's `most`. */
export function countText(count: number, most: number): string {
  return count >= most ? "∞" : String(count);
}

function setUnlessBeingTyped(input: HTMLInputElement, value: number | null): void {
  const beingTyped = input.matches(":focus") && input.value !== input.defaultValue;
  input.defaultValue = value === null ? "" : String(value);
  if (!beingTyped) input.value = input.defaultValue;
}
