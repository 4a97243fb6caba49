// The party and its downtime, for a window in Foundry or a page of the GM screen.

import { platform } from "../base/platform";
import type { Member, Overview, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { healthView, statusList } from "./chart";
import { command, timeCommand } from "./commands";
import {
  button,
  buttonRow,
  fill,
  form,
  h,
  note,
  numberInput,
  refill,
  select,
  submitButton,
  titled,
} from "./dom";
import { fieldControls } from "./fields";
import { LivePanel } from "./live-panel";
import { patchUpBox, patchUpControls } from "./patch-up";
import { attackList } from "./riders";
import { countText } from "./stats";
import { gmStepView } from "./steps";
import { durationField, forceBox, owedControls } from "./time";
import { travelButtons } from "./travel";

/** In a list of nurses, beside "" for nobody. No id has a space. */
const SUGGESTED = "the ablest";

/** `rulesButton` goes beside the name of the rules. */
export function partyView(
  openChart: (patient: string) => void,
  rulesButton: () => HTMLElement,
): LivePanel<Overview> {
  const owed = h("div");
  const downtime = new Downtime(openChart);
  const latest = h("div");
  const attacks = h("div");
  const rules = buttonRow();
  const panel = new LivePanel(
    async () =>
      (
        await platform.link.ask("overview", {
          readings: platform.isRunning() ? platform.partySnapshots() : [],
        })
      ).overview,
    (overview) => {
      const { latest_skip, vocabulary } = overview;
      fill(owed, overview.owed && h("div", { class: "suture-problem" }, owedControls(overview.owed)));
      downtime.show(overview);
      const step =
        latest_skip && gmStepView({ ...latest_skip, owed: null, care: null }, vocabulary, openChart);
      refill(latest, step && titled(t("LatestSkip"), step));
      refill(attacks, attackList(overview.attacks, vocabulary));
      const title = overview.rulesets.find(({ id }) => id === overview.ruleset)?.title;
      refill(rules, h("span", { class: "suture-grow" }, title), rulesButton());
    },
  );
  panel.start(owed, titled(t("Downtime"), downtime.element), latest, attacks, titled(t("Rules"), rules));
  return panel;
}

/** The party, and the plan for a rest: who, nursed by whom, in what conditions, for how long. */
class Downtime {
  readonly #party = h("div");
  readonly #plan = h("div");
  readonly element = h("div", { class: "suture-column" }, this.#party, this.#plan);
  /** The plan outlives each redraw of the party. */
  readonly #awake = new Set<string>();
  #members: Member[] = [];
  #vocabulary = "";
  readonly #openChart: (patient: string) => void;

  constructor(openChart: (patient: string) => void) {
    this.#openChart = openChart;
  }

  show({ party, vocabulary, needs_care }: Overview): void {
    this.#members = party;
    if (JSON.stringify(vocabulary) !== this.#vocabulary) {
      this.#vocabulary = JSON.stringify(vocabulary);
      fill(this.#plan, this.#planForm(vocabulary));
    }
    const supplies = vocabulary.stats.filter(({ id }) => vocabulary.supplies.includes(id));
    const headings = [
      t("Rests"),
      t("Patient"),
      vocabulary.nursing && t("Nurse"),
      ...supplies.map(({ label }) => label),
    ];
    const table = h(
      "table",
      { class: "suture-party" },
      h(
        "tr",
        {},
        headings.map((heading) => heading && h("th", { scope: "col" }, heading)),
      ),
      party.map((member) => this.#row(member, vocabulary, supplies)),
    );
    const draining = party.filter(({ drain }) => drain).map(({ name, drain }) => `${name}: ${drain}.`);
    fill(
      this.#party,
      draining.length > 0 &&
        h("p", { class: "suture-problem" }, t("TreatFirst", { who: draining.join(" ") })),
      needs_care && patchUpControls(),
      party.length ? table : note(t("NoParty")),
      vocabulary.nursing && note(vocabulary.nursing),
    );
  }

  #row(member: Member, { nursing }: Vocabulary, supplies: Vocabulary["stats"]): HTMLElement {
    const { patient, name } = member;
    const rests = h("input", {
      type: "checkbox",
      checked: !this.#awake.has(patient),
      "aria-label": t("NameRests", { name }),
    });
    rests.addEventListener("change", () =>
      rests.checked ? this.#awake.delete(patient) : this.#awake.add(patient),
    );
    const supply = ({ id, label, least, most }: Vocabulary["stats"][number]) => {
      if (id === "kit" && member.kit_is_item)
        return h("td", { title: t("KitIsItem") }, countText(member.supplies[id] ?? 0, most));
      const input = numberInput(id, {
        value: member.supplies[id],
        min: least,
        "aria-label": `${name}: ${label}`,
      });
      input.addEventListener("change", () => {
        const stats = { [id]: input.value === "" ? null : input.valueAsNumber };
        if (input.reportValidity()) void command("set_stats", { patient, stats }, patient);
      });
      return h("td", {}, input);
    };
    return h(
      "tr",
      {},
      h("td", {}, rests),
      h(
        "td",
        {},
        buttonRow(
          button({ class: "suture-name", title: t("OpenChart") }, () => this.#openChart(patient), name),
          healthView(member.health),
          statusList(member.statuses),
        ),
      ),
      nursing && h("td", {}, this.#nurseList(member)),
      supplies.map(supply),
    );
  }

  /** The daemon remembers a choice, and until there is one, suggests. */
  #nurseList({ patient, name, nurse, is_nurse_chosen }: Member): HTMLSelectElement {
    const able = this.#members.filter(
      (other) => other.patient === nurse || (other.patient !== patient && !other.hindrance),
    );
    const options = able.map((other): [string, string] => [other.patient, other.name]);
    if (is_nurse_chosen) options.push([SUGGESTED, t("SuggestNurse")]);
    const list = select("nurse", [["", t("Nobody")], ...options]);
    list.ariaLabel = t("NurseOf", { name });
    list.value = nurse ?? "";
    list.addEventListener("change", () => {
      const chosen = list.value === SUGGESTED ? null : list.value;
      void command("choose_nurse", { patient, nurse: chosen }, patient, chosen || null);
    });
    return list;
  }

  #planForm({ rest_fields }: Vocabulary): HTMLElement {
    const length = durationField();
    const conditions = fieldControls(rest_fields);
    const force = forceBox();
    const patchUp = patchUpBox();
    const pass = async (members: Member[]) => {
      const seconds = await length.seconds();
      if (seconds === null) return;
      await timeCommand("wait", {
        seconds,
        force: force.take(),
        resting: members.map(({ patient, nurse }) => ({ patient, nurse })),
        conditions: conditions.values(),
        patch_up: members.length > 0 && patchUp.box.checked,
      });
    };
    const travel = (seconds: number) =>
      timeCommand("travel", { seconds, force: force.take(), conditions: conditions.values() });
    const setOut = async () => {
      const seconds = await length.seconds();
      if (seconds !== null) await travel(seconds);
    };
    return form(
      { class: "suture-forms" },
      () => pass(this.#members.filter(({ patient }) => !this.#awake.has(patient))),
      conditions.all(),
      patchUp.element,
      h(
        "div",
        { class: "suture-row suture-bottom" },
        length.elements,
        submitButton(t("Rest")),
        button({}, () => pass([]), t("WithoutRest")),
        button({ title: t("TravelHint") }, setOut, t("Travel")),
        force.element,
      ),
      travelButtons(travel),
    );
  }
}
