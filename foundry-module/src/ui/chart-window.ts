import type { Chart, Finding } from "../protocol";
import { findActor } from "../table/bars";
import { notify, t } from "../text";
import { command } from "./commands";
import { button, fill, h, labelled, numberInput, refill } from "./dom";
import { healForm } from "./entry-forms";
import { PatientPanel } from "./patient-panel";
import { reportView } from "./story";
import { SutureWindow } from "./window";

const windows = new Map<string, ChartWindow>();

export function openChart(patient: string): void {
  const actor = findActor(patient);
  if (!actor) {
    notify("warn", t("NoActor"));
    return;
  }
  const window = windows.get(patient) ?? new ChartWindow(actor);
  windows.set(patient, window);
  void window.open();
}

class ChartWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["suture-chart"],
    window: { resizable: true },
    position: { width: 760, height: 620 },
  };

  readonly #actor: Actor;

  constructor(actor: Actor) {
    super();
    this.#actor = actor;
  }

  override get title(): string {
    return t("ChartTitle", { name: this.#actor.token?.name ?? this.#actor.name });
  }

  protected build() {
    const patient = this.#actor.uuid;
    const findings = h("div", { class: "suture-findings" });
    const heal = h("div");
    const time = h("div", { class: "suture-row suture-time" });
    const stats = h("div", { class: "suture-stats" });
    const history = h("div", { class: "suture-history" });

    const panel = new PatientPanel(this.#actor, (chart, rebuilt) => {
      fill(findings, findingViews(chart));
      showStats(stats, chart);
      const steps = chart.history.map((report) => reportView(report, chart.vocabulary, openChart));
      refill(history, steps.length ? steps : h("p", { class: "suture-quiet" }, t("NoHistory")));
      if (!rebuilt) return;
      fill(heal, healForm(patient, chart.vocabulary));
      fill(time, timeControls(chart));
    });
    const titled = (title: string, ...parts: HTMLElement[]) => h("section", {}, h("h3", {}, title), parts);
    panel.start(
      h(
        "div",
        { class: "suture-column" },
        panel.summary,
        findings,
        panel.treatments.element,
        titled(t("Record"), panel.hit, heal, time),
        h(
          "details",
          {},
          h("summary", {}, t("Stats")),
          stats,
          h("p", { class: "suture-quiet" }, t("StatsHint")),
        ),
      ),
      h("div", { class: "suture-column" }, titled(t("History"), history)),
    );
    return {
      element: panel.element,
      stop() {
        panel.stop();
        windows.delete(patient);
      },
    };
  }
}

function findingViews({ patient, sections }: Chart): HTMLElement[] {
  if (!sections.length) return [h("p", { class: "suture-quiet" }, t("Unhurt"))];
  const row = ({ text, detail, actions }: Finding) =>
    h(
      "li",
      { class: "suture-row" },
      h("span", { class: "suture-grow" }, text, detail && h("small", {}, detail)),
      actions.map(({ id, label, wound }) =>
        button({ "data-act": id }, () => command("act", { patient, action: id, wound }, patient), label),
      ),
    );
  return sections.map(({ title, findings }) =>
    h("section", {}, h("h3", {}, title), h("ul", {}, findings.map(row))),
  );
}

function timeControls({ patient, vocabulary }: Chart): HTMLElement[] {
  const force = h("input", { type: "checkbox", name: "force" });
  const pass = (label: string, seconds: number) =>
    button({}, () => command("wait", { seconds, force: force.checked }, patient), label);
  return [
    h("span", { class: "suture-grow" }, t("LetPass")),
    pass(t("ARound"), vocabulary.round_seconds),
    pass(t("AMinute"), 60),
    h("label", { class: "suture-flag", title: t("ForceHint") }, force, t("Force")),
  ];
}

/** Inputs are kept and updated in place, so that tabbing from one to the next survives the redraw. */
function showStats(container: HTMLElement, { patient, health, stats }: Chart): void {
  const shown = [
    ...(health ? [{ id: "hp", label: t("TrueHp"), value: health.hp, is_default: false }] : []),
    ...stats,
  ];
  if (container.dataset.ids !== shown.map(({ id }) => id).join()) {
    container.dataset.ids = shown.map(({ id }) => id).join();
    fill(
      container,
      shown.map(({ id, label }) => labelled(label, statInput(patient, id))),
    );
  }
  container.querySelectorAll("input").forEach((input, index) => {
    const stat = shown[index];
    if (!stat) return;
    input.placeholder = String(stat.value);
    const beingTyped = input.matches(":focus") && input.value !== input.defaultValue;
    input.defaultValue = stat.is_default ? "" : String(stat.value);
    if (!beingTyped) input.value = input.defaultValue;
  });
}

function statInput(patient: string, id: string): HTMLInputElement {
  const input = numberInput(id);
  input.addEventListener("change", async () => {
    const value = input.valueAsNumber;
    const saved =
      input.value !== "" &&
      input.reportValidity() &&
      (await (id === "hp"
        ? command("set_hp", { patient, hp: value }, patient)
        : command("set_stats", { patient, stats: { [id]: value } }, patient)));
    if (!saved) input.value = input.defaultValue;
  });
  return input;
}
