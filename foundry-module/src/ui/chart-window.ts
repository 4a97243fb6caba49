import { findActor } from "../table/bars";
import { nameOf } from "../table/patients";
import { notify, t } from "../text";
import { type Child, fill, h, refill, titled } from "./dom";
import { exposeForm, healForm } from "./entry-forms";
import { Findings } from "./findings";
import { PatientPanel } from "./patient-panel";
import { Stats } from "./stats";
import { reportView } from "./story";
import { timeButtons } from "./time";
import { SutureWindow } from "./window";

const windows = new Map<string, ChartWindow>();

export function openChart(patient: string): void {
  const actor = findActor(patient);
  if (!actor?.isOwner) {
    notify("warn", t(actor ? "NotYours" : "NoActor"));
    return;
  }
  const window = windows.get(patient) ?? new ChartWindow(actor);
  windows.set(patient, window);
  void window.open();
}

/** Focusable, so that the keyboard can scroll a column that holds no controls. */
function column(label: string, ...children: Child[]): HTMLElement {
  return h("div", { class: "suture-column", role: "group", "aria-label": label, tabindex: 0 }, children);
}

class ChartWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["suture-chart"],
    window: { resizable: true },
    position: { width: 820, height: 640 },
  };

  readonly #actor: Actor;

  constructor(actor: Actor) {
    super(game.user.isGM ? {} : { position: { width: 700, height: 440 } });
    this.#actor = actor;
  }

  override get title(): string {
    return t("ChartTitle", { name: nameOf(this.#actor) });
  }

  protected build() {
    const patient = this.#actor.uuid;
    const findings = new Findings();
    const stats = new Stats(this.#actor);
    const forms = h("div", { class: "suture-forms" });
    const history = h("div", { class: "suture-history" });

    const panel = new PatientPanel(this.#actor, this.#actor, (chart, rebuilt) => {
      const { vocabulary } = chart;
      findings.show(chart);
      stats.show(chart, rebuilt);
      const steps = chart.history.map((report) => reportView(report, vocabulary, openChart));
      refill(history, steps.length ? steps : h("p", { class: "suture-quiet" }, t("NoHistory")));
      if (rebuilt)
        fill(forms, healForm(patient, vocabulary), exposeForm(patient, vocabulary), timeButtons(vocabulary));
    });
    panel.start(
      column(t("Condition"), panel.summary, findings.element, game.user.isGM && stats.element),
      column(
        t("Treatments"),
        panel.treatments.element,
        game.user.isGM && titled(t("Record"), panel.hit, forms),
        titled(t("History"), history),
      ),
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
