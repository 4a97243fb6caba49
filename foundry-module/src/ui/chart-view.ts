// A whole chart, for a window in Foundry or a page of the GM screen.

import { t } from "../text";
import { type Child, fill, h, note, refill, titled } from "./dom";
import { exposeForm, healForm } from "./entry-forms";
import { Findings } from "./findings";
import { host } from "./host";
import type { Subject } from "./host-contract";
import { Odds } from "./odds";
import { PatientPanel } from "./patient-panel";
import { Stats } from "./stats";
import { reportView } from "./story";
import { timeButtons } from "./time";

/** Focusable, so that the keyboard can scroll a column that holds no controls. */
function scrolling(label: string, ...children: Child[]): HTMLElement {
  return h(
    "div",
    { class: "suture-column suture-scrolling", role: "group", "aria-label": label, tabindex: 0 },
    children,
  );
}

export function chartView(subject: Subject, openChart: (patient: string) => void): PatientPanel {
  const { patient } = subject;
  const findings = new Findings();
  const odds: Odds = new Odds(patient, () => panel.treatments.carers.healer);
  const stats = new Stats(subject);
  const forms = h("div", { class: "suture-forms" });
  const history = h("div", { class: "suture-history" });

  const panel = new PatientPanel(subject, subject, (chart, rebuilt) => {
    const { vocabulary } = chart;
    findings.show(chart);
    odds.markStale();
    stats.show(chart, rebuilt);
    const steps = chart.history.map((report) => reportView(report, vocabulary, openChart));
    refill(history, steps.length ? steps : note(t("NoHistory")));
    if (rebuilt)
      fill(forms, healForm(patient, vocabulary), exposeForm(patient, vocabulary), timeButtons(vocabulary));
  });
  panel.start(
    h(
      "div",
      { class: "suture-column" },
      panel.summary,
      scrolling(t("Condition"), findings.element, host.isGm() && stats.element),
      host.isGm() && odds.element,
    ),
    scrolling(
      t("Treatments"),
      panel.treatments.element,
      host.isGm() && titled(t("Record"), panel.hit, forms),
      titled(t("History"), history),
    ),
  );
  return panel;
}
