// The body of a chart, and the buttons by which the GM records what has happened and overrules it.

import { platform } from "../base/platform";
import type { Button, Finding, PatientChart } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { button, buttonRow, fill, form, h, note, refill, submitButton, svg, titled } from "./dom";
import { fieldControls } from "./fields";

export class Findings {
  readonly #sections = h("div", { class: "suture-findings" });
  readonly #buttons = h("div", { class: "suture-column" });
  /** Apart from what is redrawn, so that a turn change never wipes an edit that is being typed. */
  readonly #editor = h("div", { hidden: true });
  readonly element = h("div", { class: "suture-column" }, this.#sections, this.#buttons, this.#editor);

  show(chart: PatientChart): void {
    const press = (action: Button, about = "") =>
      button({ "data-act": action.id }, () => this.#act(chart, action, about), action.label);
    const row = ({ text, detail, actions, penalty, condition }: Finding) =>
      h(
        "li",
        {},
        h(
          "span",
          { class: "suture-finding" },
          text,
          (detail || penalty || condition) &&
            h("small", {}, [detail, penaltyNote(chart.patient, penalty, condition)].join(" ")),
        ),
        h(
          "span",
          { class: "suture-buttons" },
          actions.map((action) => press(action, text)),
        ),
      );
    const sections = chart.sections.map(({ title, findings }) =>
      titled(title, h("ul", {}, findings.map(row))),
    );
    const figure = bodyDiagram(chart.sections.flatMap(({ findings }) => findings));
    const nature = chart.nature.length > 0 && titled(t("FromSheet"), h("ul", {}, chart.nature.map(row)));
    refill(this.#sections, figure, sections.length ? sections : note(t("Unhurt")), nature);

    const group = (actions: Button[]) => buttonRow(actions.map((action) => press(action)));
    refill(
      this.#buttons,
      chart.reports.length > 0 && titled(t("Reports"), group(chart.reports)),
      chart.edits.length > 0 &&
        h("details", { "data-key": "edits" }, h("summary", {}, t("Edits")), group(chart.edits)),
    );
  }

  async #act(
    { patient, vocabulary }: PatientChart,
    { id, label, wound, values }: Button,
    about: string,
  ): Promise<void> {
    const fields = fieldControls(vocabulary.action_fields[id], values);
    const send = () => command("act", { patient, action: id, wound, options: fields.values() }, patient);
    const controls = fields.all();
    if (!controls) {
      await send();
      return;
    }
    const close = () => {
      this.#editor.hidden = true;
    };
    const editor = form(
      { class: "suture-editor" },
      async () => (await send()) && close(),
      h("strong", {}, about ? `${label}: ${about}` : label),
      controls,
      buttonRow(submitButton(t("Apply")), button({}, close, t("Cancel"))),
    );
    fill(this.#editor, editor);
    this.#editor.hidden = false;
    editor.scrollIntoView({ block: "nearest" });
    editor.querySelector<HTMLElement>("input, select")?.focus();
  }
}

function penaltyNote(patient: string, penalty: Finding["penalty"], condition: Finding["condition"]): string {
  if (condition) return t(platform.conditionNote(patient, condition));
  if (!penalty) return "";
  return t(penalty === "effect" && platform.appliesImpairments() ? "PenaltyApplied" : "PenaltyDisplayed");
}

type Box = [x: number, y: number, width: number, height: number];

// The body diagram is a figure seen from the front, so its left is on the reader's right.
const WIDTH = 64;
const MIDDLE: Record<string, Box> = { head: [24, 1, 16, 18], torso: [20, 21, 24, 38] };
const RIGHT_SIDE: Record<string, Box> = {
  shoulder: [8, 21, 11, 10],
  arm: [8, 32, 9, 24],
  hand: [7, 57, 9, 9],
  leg: [20, 60, 11, 38],
  foot: [16, 99, 15, 7],
};
const PARTS: [string, Box][] = [
  ...Object.entries(MIDDLE),
  ...Object.entries(RIGHT_SIDE).flatMap(([part, [x, y, width, height]]): [string, Box][] => [
    [`right-${part}`, [x, y, width, height]],
    [`left-${part}`, [WIDTH - x - width, y, width, height]],
  ]),
];

/** Null where nothing has a place on it. */
function bodyDiagram(findings: Finding[]): SVGElement | null {
  const placed = findings.filter(({ part }) => PARTS.some(([name]) => name === part));
  if (!placed.length) return null;
  const shapes = PARTS.map(([part, [x, y, width, height]]) => {
    const here = placed.filter((finding) => finding.part === part).map(({ text }) => text);
    const box = { x, y, width, height, rx: part === "head" ? 8 : 3.5, "data-part": part };
    return here.length
      ? svg("rect", { ...box, class: "suture-hurt" }, svg("title", {}, here.join("\n")))
      : svg("rect", box);
  });
  const parts = [...new Set(placed.map(({ part }) => part?.replaceAll("-", " ")))].join(", ");
  const frame = {
    class: "suture-figure",
    viewBox: `0 0 ${WIDTH} 107`,
    role: "img",
    "aria-label": t("HurtAt", { parts }),
  };
  return svg("svg", frame, ...shapes);
}
