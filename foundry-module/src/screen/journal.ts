// Every step of the campaign, newest first, a page at a time.

import { createElement } from "preact";
import { button, buttonRow, h, refill } from "../views/dom";
import { asElement } from "../views/dom-bridge";
import { LivePanel } from "../views/live-panel";
import { Step } from "../views/steps";
import { card, hint, type Page } from "./parts";
import { link } from "./platform";
import { say } from "./words";

export function journal(openChart: (patient: string) => void): Page {
  const steps = h("ol", { class: "screen-journal suture-history" });
  const paging = buttonRow();
  /** Where each newer page ended. */
  const ends: number[] = [];
  const turn = (label: string, move: () => unknown) =>
    button(
      {},
      () => {
        move();
        return panel.refresh();
      },
      label,
    );
  const panel = new LivePanel(
    () => link.ask("journal", { before: ends.at(-1) ?? null }),
    ({ reports, more, vocabulary }) => {
      refill(
        steps,
        reports.map((step) => h("li", {}, asElement(createElement(Step, { step, vocabulary, openChart })))),
      );
      refill(
        paging,
        !reports.length && hint(say("NoSteps")),
        ends.length > 0 && turn(say("Newer"), () => ends.pop()),
        more && turn(say("Older"), () => ends.push(reports.at(-1)?.root ?? 0)),
      );
    },
    { quiet: true },
  );
  panel.start(steps, paging);
  return { element: card(say("Journal"), panel.element), stop: () => panel.stop() };
}
