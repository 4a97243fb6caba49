// A step (one undo step of the campaign) as it is shown on a chat card, in a chart's history and in the journal.

import { createElement } from "preact";
import { platform } from "../base/platform";
import type { GmStepView, PatientSummary, PendingSave, StepSummary, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { amendButton } from "./amending";
import { command } from "./commands";
import { button, type Child, form, h, numberInput } from "./dom";
import { asElement } from "./dom-bridge";
import { fieldControls } from "./fields";
import { PatchUpControls } from "./patch-up";
import { offerRiders } from "./riders";
import { OwedControls } from "./time";
import { GoOnControls } from "./travel";

const MOST_REASONS = 40;

/** With no `openChart` it is plain content, fit to be stored in a chat message. */
export function summaryView(
  summary: StepSummary,
  key = "",
  openChart?: (patient: string) => void,
): HTMLElement {
  return h(
    "div",
    { class: `suture suture-story${summary.undone ? " suture-undone" : ""}` },
    h("div", { class: "suture-title" }, titleOf(summary)),
    summary.passages.map((each) => patientLine(each, openChart)),
    h("details", { class: "suture-why", "data-key": key }, h("summary", {}, t("Why")), reasons(summary)),
  );
}

/** The summary with its controls: undo, redo, change, and whatever the step still asks. */
export function gmStepView(
  step: GmStepView,
  vocabulary: Vocabulary,
  openChart: (patient: string) => void,
): HTMLElement {
  const { root, story: summary } = step;
  const patients = summary.passages.map(({ patient }) => patient);
  const view = summaryView(summary, String(root || summary.passages[0]?.text), openChart);
  const press = (name: "undo" | "redo") => () => command(name, { root }, ...patients);
  if (step.wants_type) view.lastElementChild?.before(typeChips(root, vocabulary, patients));
  if (platform.isGm()) view.lastElementChild?.before(...summary.saves.map(saveControls));
  if (step.care === "open") view.lastElementChild?.before(asElement(createElement(PatchUpControls, {})));
  if (step.way_left)
    view.lastElementChild?.before(asElement(createElement(GoOnControls, { left: step.way_left })));
  if (step.owed) view.lastElementChild?.before(asElement(createElement(OwedControls, { owed: step.owed })));
  const buttons = [
    amendButton(view, step, vocabulary, openChart),
    step.can_undo && button({ class: "suture-undo" }, press("undo"), t("Undo")),
    step.can_redo && button({ class: "suture-undo" }, press("redo"), t("Redo")),
  ];
  if (buttons.some(Boolean)) view.append(h("div", { class: "suture-corner" }, buttons));
  offerRiders(view, step, vocabulary);
  return view;
}

function titleOf({ title, undone, changed }: StepSummary): string {
  if (undone) return t("Undone", { title });
  return changed ? t("Changed", { title }) : title;
}

function patientLine(summary: PatientSummary, openChart?: (patient: string) => void): HTMLElement {
  const { patient, name, hp } = summary;
  const who =
    patient && openChart
      ? button({ class: "suture-name", title: t("OpenChart") }, () => openChart(patient), name)
      : name && h("strong", {}, name);
  return h(
    "p",
    { class: "suture-passage" },
    hp && h("span", { class: "suture-hp" }, t("HpChange", { from: hp[0], to: hp[1] })),
    who,
    who && ": ",
    summary.text,
  );
}

function reasons({ passages, house_rules, preset }: StepSummary): HTMLElement {
  const items = new Map<string, Child[]>();
  for (const { name, lines } of passages) {
    for (const { text, reason } of lines) {
      const { rule, steps, assumption } = reason;
      items.set(JSON.stringify([name, reason, steps.length || text]), [
        h("strong", {}, passages.length > 1 && name ? `${name}, ${rule.toLowerCase()}: ` : `${rule}: `),
        steps.length || assumption ? steps.join(" ") : `${text}.`,
        assumption && h("em", {}, t("Assumption", { assumption })),
      ]);
    }
  }
  return h(
    "ul",
    {},
    [...items.values()].slice(-MOST_REASONS).map((item) => h("li", {}, item)),
    !!preset && h("li", {}, h("em", {}, t("UnderPreset", { preset }))),
    house_rules && h("li", {}, h("em", {}, t("UnderHouseRules"))),
  );
}

function typeChips(root: number, vocabulary: Vocabulary, patients: (string | null)[]): HTMLElement {
  const flags = fieldControls(vocabulary.hit_fields.filter(({ kind }) => kind === "flag"));
  const chip = (type: string | null, label: string) =>
    button(
      { class: "suture-chip" },
      () => command("complete_hit", { root, damage_type: type, options: flags.values() }, ...patients),
      label,
    );
  return h(
    "div",
    { class: "suture-typing", role: "group", "aria-label": t("WhichType") },
    h("div", { class: "suture-row" }, h("span", { class: "suture-grow" }, t("WhichType")), flags.flags),
    h(
      "div",
      { class: "suture-chips" },
      vocabulary.damage_types.filter(({ offered }) => offered).map(({ id, label }) => chip(id, label)),
      chip(null, t("OtherType")),
    ),
  );
}

/** A save that a person rolls: with the platform's dice, or with real ones and typed in. */
export function saveControls({ patient, key, formula, rule }: PendingSave): HTMLElement {
  const total = numberInput("total", { placeholder: t("OrTypeTotal"), "aria-label": t("Total") });
  return form(
    { class: "suture-row suture-save", "aria-label": rule },
    async () => {
      const result =
        total.value === "" ? (await platform.roll(formula, [patient])).total : total.valueAsNumber;
      await command("answer_save", { patient, key, total: result });
    },
    h("button", { type: "submit" }, t("RollFormula", { formula })),
    total,
  );
}
