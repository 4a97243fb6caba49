// The practice campaign: patients, turns and the module's chart, with no Foundry.

import type { PatientList } from "../../base/protocol";
import { healthView, statusList } from "../../views/chart";
import {
  button,
  buttonRow,
  fill,
  form,
  h,
  labelled,
  numberInput,
  refill,
  submitButton,
} from "../../views/dom";
import { LivePanel } from "../../views/live-panel";
import { RulesChoice } from "../../views/rules-choice";
import { ChartSlot } from "../chart-slot";
import { daemon } from "../daemon";
import { journal } from "../journal";
import { card, hint, type Page, page } from "../parts";
import { link, PRACTICE } from "../platform";
import { attempt, toast } from "../toasts";
import { say } from "../words";

/** One word of the command language, whatever it holds. */
function quoted(word: string): string {
  return `'${word.normalize("NFKC").replaceAll("'", `'"'"'`)}'`;
}

class Practice {
  readonly #chart = new ChartSlot((patient) => this.open(patient));
  readonly #chartHint = hint(say("NoChart"));
  readonly #list = h("div");
  readonly #turns = h("div", { class: "suture-forms" });
  readonly #name = h("input", {
    type: "text",
    name: "name",
    required: true,
    maxlength: 200,
    autocomplete: "off",
  });
  readonly #hp = numberInput("max-hp", { min: 1, value: 20, required: true });
  readonly #hpField = labelled(say("Hp"), this.#hp);
  readonly #panel = new LivePanel(
    () => link.ask("patients", {}),
    (list) => this.#show(list),
  );
  readonly people = card(say("Patients"), this.#panel.element);
  readonly chart = card(say("Chart"), this.#chartHint, this.#chart.element);
  #latest: PatientList = { patients: [], combat: null, has_hp: true };

  constructor() {
    const add = form(
      { class: "suture-row suture-bottom screen-add", "aria-label": say("AddPatient") },
      () => this.#add(),
      labelled(say("Name"), this.#name),
      this.#hpField,
      submitButton(say("Add")),
    );
    this.#panel.start(this.#list, add, this.#turns);
  }

  open(patient: string): void {
    this.#chart.show(patient, this.#latest);
    this.#show(this.#latest);
  }

  stop(): void {
    this.#panel.stop();
    this.#chart.stop();
  }

  #show(list: PatientList): void {
    const { patients, combat, has_hp } = list;
    this.#latest = list;
    const kept = patients.find(({ patient }) => patient === this.#chart.patient) ?? patients[0];
    this.#chart.show(kept?.patient ?? null, list);
    this.#chartHint.hidden = !!kept;
    this.#hpField.hidden = this.#hp.disabled = !has_hp;
    const item = ({ patient, name, health, statuses }: PatientList["patients"][number]) =>
      h(
        "li",
        { "data-open": patient === kept?.patient },
        button(
          { class: "suture-name", "aria-pressed": String(patient === kept?.patient) },
          () => this.open(patient),
          name,
        ),
        patient === combat?.current &&
          h("span", { class: "screen-state", "data-on": true }, say("TheirTurn")),
        healthView(health),
        statusList(statuses),
      );
    const examples = () => this.#run(this.#admission("Vincent", 14), this.#admission("Brawn", 20));
    refill(
      this.#list,
      patients.length
        ? h("ul", { class: "screen-patients" }, patients.map(item))
        : [hint(say("NoPatients")), button({ class: "screen-main" }, examples, say("AddExamples"))],
    );
    this.#showTurns(list);
  }

  #showTurns({ patients, combat }: PatientList): void {
    const name = patients.find(({ patient }) => patient === combat?.current)?.name;
    const press = (label: string, code: string, main = false) =>
      button({ class: main && "screen-main" }, () => this.#run(code), label);
    const everyone = patients.map(({ patient }) => quoted(patient)).join(" ");
    refill(
      this.#turns,
      combat && h("strong", {}, say(name ? "RoundOf" : "Round", { round: combat.round, name: name ?? "" })),
      buttonRow(
        combat
          ? [
              press(say("NextTurn"), "next", true),
              press(say("PreviousTurn"), "back"),
              press(say("EndFight"), "end"),
            ]
          : patients.length > 0 && press(say("StartFight"), `combat ${everyone}`, true),
      ),
    );
  }

  #admission(name: string, hp: number): string {
    return `add ${quoted(name)}${this.#latest.has_hp ? ` hp=${hp}` : ""}`;
  }

  async #add(): Promise<void> {
    if (await this.#run(this.#admission(this.#name.value.trim(), this.#hp.valueAsNumber)))
      this.#name.value = "";
  }

  async #run(...lines: string[]): Promise<boolean> {
    try {
      await link.ask("execute", { code: lines.join("\n") });
      await this.#panel.refresh();
      return true;
    } catch (error) {
      // Nobody typed these lines, so their numbers mean nothing.
      toast("warn", (error as Error).message.replace(/^line \d+: /, ""));
      return false;
    }
  }
}

export function practicePage(): Page {
  link.enter(PRACTICE);
  const practice = new Practice();
  const steps = journal((patient) => practice.open(patient));
  const [choice, title] = [new RulesChoice(), h("summary")];
  const rules = new LivePanel(
    async () => (await link.ask("overview", {})).overview,
    (overview) => {
      fill(
        title,
        say("Rules", { title: overview.rulesets.find(({ id }) => id === overview.ruleset)?.title ?? "" }),
      );
      choice.show(overview);
    },
    { quiet: true },
  );
  rules.start(h("details", { class: "screen-rules" }, title, choice.element));
  const clear = () =>
    attempt(() => daemon.ask("clear_practice", {}).then(() => toast("info", say("Cleared"))));
  return page(
    "practice",
    [() => practice.stop(), steps.stop, () => rules.stop(), () => link.leave()],
    h(
      "div",
      { class: "screen-stack" },
      card(
        say("Practice"),
        hint(say("PracticeHint")),
        rules.element,
        buttonRow(button({}, clear, say("Clear"))),
      ),
      practice.people,
      steps.element,
    ),
    practice.chart,
  );
}
