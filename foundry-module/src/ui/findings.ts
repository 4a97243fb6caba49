// The body of a chart, and the buttons by which the GM reports things and overrules it.

import type { Action, Chart, Finding } from "../protocol";
import { t } from "../text";
import { bodyDiagram } from "./body-diagram";
import { command } from "./commands";
import { button, buttonRow, fill, form, h, note, refill, submitButton, titled } from "./dom";
import { fieldControls } from "./fields";
import { host } from "./host";

export class Findings {
  readonly #sections = h("div", { class: "suture-findings" });
  readonly #buttons = h("div", { class: "suture-column" });
  /** Apart from what is redrawn, so that a turn change never wipes an edit that is being typed. */
  readonly #editor = h("div", { hidden: true });
  readonly element = h("div", { class: "suture-column" }, this.#sections, this.#buttons, this.#editor);

  show(chart: Chart): void {
    const press = (action: Action, about = "") =>
      button({ "data-act": action.id }, () => this.#act(chart, action, about), action.label);
    const row = ({ text, detail, actions, penalty }: Finding) =>
      h(
        "li",
        {},
        h(
          "span",
          { class: "suture-finding" },
          text,
          (detail || penalty) && h("small", {}, [detail, penaltyNote(penalty)].join(" ")),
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
    refill(this.#sections, figure, sections.length ? sections : note(t("Unhurt")));

    const group = (actions: Action[]) => buttonRow(actions.map((action) => press(action)));
    refill(
      this.#buttons,
      chart.reports.length > 0 && titled(t("Reports"), group(chart.reports)),
      chart.edits.length > 0 &&
        h("details", { "data-key": "edits" }, h("summary", {}, t("Edits")), group(chart.edits)),
    );
  }

  async #act(
    { patient, vocabulary }: Chart,
    { id, label, wound, values }: Action,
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

function penaltyNote(penalty: Finding["penalty"]): string {
  if (!penalty) return "";
  return t(penalty === "effect" && host.appliesImpairments() ? "PenaltyApplied" : "PenaltyDisplayed");
}
