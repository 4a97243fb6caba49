// "Will they live?" Worked out only when the GM asks, and put away once the chart has moved on.

import { platform } from "../base/platform";
import type { OddsResult, OddsSeries } from "../base/protocol";
import { t } from "../base/text";
import { snapshotsFor } from "./commands";
import { fill, form, h, note, numberInput, select, submitButton, svg, titled } from "./dom";

export class Odds {
  readonly element: HTMLElement;
  readonly #answer = h("div", { role: "status" });
  readonly #periods = numberInput("steps", {
    value: 10,
    min: 1,
    max: 1000,
    required: true,
    "aria-label": t("OddsSteps"),
  });
  readonly #unit = select("odds-unit", [
    ["rounds", t("Rounds")],
    ["minutes", t("Minutes")],
    ["hours", t("Hours")],
    ["days", t("Days")],
    ["rest", t("DaysInBed")],
  ]);
  #charts = 0;

  constructor(patient: string, healer: () => string | null) {
    this.#unit.ariaLabel = t("OddsUnitLabel");
    const ask = form(
      { class: "suture-row suture-odds-form" },
      () => this.#ask(patient, healer()),
      this.#periods,
      this.#unit,
      submitButton(t("OddsAsk")),
    );
    this.element = titled(t("Odds"), ask, this.#answer);
  }

  markStale(): void {
    this.#charts += 1;
    if (this.#answer.hasChildNodes()) this.#say(t("OddsStale"));
  }

  async #ask(patient: string, healer: string | null): Promise<void> {
    const askedAt = this.#charts;
    const rest = this.#unit.value === "rest";
    const span = { [rest ? "days" : this.#unit.value]: this.#periods.valueAsNumber, rest };
    this.#say(t("OddsWorking"));
    try {
      const { odds } = await platform.link.ask("odds", {
        patient,
        healer,
        ...span,
        best: true,
        // The ablest healer may be anyone in the party.
        readings: [...snapshotsFor(patient, healer), ...platform.partySnapshots()],
      });
      if (askedAt === this.#charts) fill(this.#answer, oddsPlot(odds));
    } catch (error) {
      this.#say((error as Error).message);
    }
  }

  #say(text: string): void {
    fill(this.#answer, note(text));
  }
}

type Fate = "dead" | "down";

const [WIDTH, HEIGHT] = [320, 124];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 310, 8, 104];
const LINE_STYLES = 6;
const BEST = "best";

/** The chance of death over time: a line for each course of treatment, and the same in words beneath. */
export function oddsPlot({ unit, steps, series, assumptions }: OddsResult): HTMLElement {
  const isBest = (index: number) => series[index]?.treatment === BEST;
  const x = (period: number) => LEFT + ((RIGHT - LEFT) * period) / Math.max(steps, 1);
  const y = (chance: number) => BOTTOM - (BOTTOM - TOP) * chance;
  // Where the game system or the GM decides who dies, going down is all that there is to tell.
  const happens = (fate: Fate) => series.some((each) => each[fate].some(Boolean));
  const fate = happens("down") && !happens("dead") ? "down" : "dead";
  const caption = t(`OddsCaption.${fate}`, { unit: t(`OddsUnit.${unit}`), steps });
  const rules = [0, 0.5, 1].flatMap((chance) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 5, y: y(chance) + 3, "text-anchor": "end" }, percent(chance)),
  ]);
  const stride = Math.ceil(steps / (steps > 10 ? 5 : 10));
  const ticks = Array.from({ length: steps }, (_, index) => index + 1)
    .filter((period) => period % stride === 0)
    .map((period) => svg("text", { x: x(period), y: HEIGHT - 5, "text-anchor": "middle" }, String(period)));
  const style = (index: number) => `suture-course-${isBest(index) ? BEST : index % LINE_STYLES}`;
  const lines = series.flatMap(({ [fate]: chances }, index) => {
    const points = chances.map((chance, period) => `${x(period + 1)},${y(chance)}`).join(" ");
    const end = { cx: x(chances.length), cy: y(chances.at(-1) ?? 0), r: 2.5, class: style(index) };
    return [svg("polyline", { points, class: style(index) }), svg("circle", end)];
  });
  const key = series.map((each, index) =>
    h(
      "li",
      { class: `suture-row${isBest(index) ? " suture-best" : ""}` },
      svg("svg", { viewBox: "0 0 24 6" }, svg("polyline", { points: "0,3 24,3", class: style(index) })),
      h("span", { class: "suture-grow" }, each.label),
      h("strong", {}, outcome(each, fate)),
    ),
  );
  const bestFirst = [...key.filter((_, index) => isBest(index)), ...key.filter((_, index) => !isBest(index))];
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": caption };
  return h(
    "figure",
    { class: "suture suture-odds" },
    h("figcaption", { class: "suture-quiet" }, caption),
    svg("svg", frame, ...rules, ...ticks, ...lines),
    h("ul", {}, bestFirst),
    assumptions.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("OddsAssumptions")),
        assumptions.map((assumption) => h("small", {}, assumption)),
      ),
  );
}

function outcome({ exact, error, ...course }: OddsSeries, fate: Fate): string {
  const chance = percent(course[fate].at(-1) ?? 0);
  return exact ? chance : t("OddsEstimate", { chance, error: percent(Math.max(error, 0.001)) });
}

/** Never rounds a chance into a certainty. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return "< 0.1%";
  if (chance > 0.999 && chance < 1) return "> 99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}
