// The state of the link, what to do about it, and the form that pairs this browser.

import { whySilent } from "../link/help";
import { link } from "../link/link";
import { type Choice, completeAddress, pair } from "../link/pairing";
import { Refusal } from "../link/socket";
import { missedEvents } from "../table/take-over";
import { t } from "../text";
import { button, buttonRow, fill, form, h, labelled, submitButton } from "./dom";

function missedEventsControls(): HTMLElement {
  return h(
    "div",
    { class: "suture-editor" },
    h("p", {}, t("Missed", missedEvents())),
    buttonRow(
      button({}, () => link.decide?.(true), t("ApplyMissed")),
      button({}, () => link.decide?.(false), t("SkipMissed")),
    ),
  );
}

export class Pairing {
  readonly #status = h("p", { class: "suture-link-state", role: "status" });
  readonly #help = h("p", { class: "suture-help" });
  readonly #problem = h("p", { class: "suture-problem", role: "alert", hidden: true });
  readonly #choices = buttonRow();
  readonly #code = h("input", { type: "text", name: "code", placeholder: "ABC-123", autocomplete: "off" });
  readonly #address = h("input", {
    type: "text",
    name: "address",
    value: game.settings.get("suture", "address"),
  });
  readonly #form = form(
    {},
    () => this.#pair("keep"),
    h("ol", {}, h("li", {}, t("StepStart")), h("li", {}, t("StepCode"))),
    h(
      "div",
      { class: "suture-row suture-bottom" },
      labelled(t("PairingCode"), this.#code),
      submitButton(t("Connect")),
    ),
    h("details", {}, h("summary", {}, t("OtherAddress")), labelled(t("Address"), this.#address)),
  );
  readonly element = h(
    "div",
    { class: "suture-forms" },
    this.#status,
    this.#help,
    this.#choices,
    this.#form,
    this.#problem,
  );

  async show(): Promise<void> {
    const { state, daemon } = link;
    const standingBy = daemon.session?.epoch === null && state !== "waiting";
    this.#status.dataset.state = state;
    fill(
      this.#status,
      t(standingBy ? "StandingBy" : state === "deciding" ? "Back" : `Link.${state}`),
      !link.isUp && ` ${daemon.problem}`,
    );
    this.#form.hidden = !!daemon.session || ["mismatch", "outdated"].includes(state);
    const choice = (chosen: Choice, label: string) => button({}, () => this.#pair(chosen), label);
    fill(
      this.#choices,
      state === "deciding" && missedEventsControls(),
      state === "mismatch" && choice("this world", t("UseThisWorld")),
      (state === "mismatch" || state === "missing") && choice("new campaign", t("StartAnew")),
    );
    const help = state === "away" && t(await whySilent(game.settings.get("suture", "address")));
    fill(this.#help, link.state === "away" && help);
  }

  async #pair(choice: Choice): Promise<void> {
    this.#problem.hidden = true;
    const code = this.#code.value.trim();
    let address = this.#address.value;
    try {
      if (!code && !game.settings.get("suture", "token")) throw new Refusal({ evalue: t("CodeNeeded") });
      address = completeAddress(address);
      await pair(address, code, choice);
      this.#address.value = address;
      this.#code.value = "";
    } catch (error) {
      const silent = async () => `${t("NoAnswer", { address })} ${t(await whySilent(address))}`;
      const advice =
        error instanceof Refusal && error.kind === "VersionMismatch" ? ` ${t("Link.outdated")}` : "";
      this.#problem.textContent = error instanceof Refusal ? error.message + advice : await silent();
      this.#problem.hidden = false;
    }
  }
}
