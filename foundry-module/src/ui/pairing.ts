// The state of the link, what to do about it, and the form that pairs this browser.

import { type FormerCampaign, formerCampaigns, switchCampaign } from "../base/settings";
import { type TextKey, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { missedEvents } from "../foundry/take-over";
import { link } from "../link/link";
import { type Choice, completeAddress, pair, whySilent } from "../link/pairing";
import { Refusal } from "../link/socket";
import { button, buttonRow, fill, form, h, labelled, submitButton } from "../views/dom";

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

function situation(): string {
  return `${link.state} ${game.settings.get("suture", "campaign")}`;
}

export class Pairing {
  readonly #status = h("p", { class: "suture-link-state", role: "status" });
  readonly #help = h("p", { class: "suture-help" });
  readonly #problem = h("p", { class: "suture-problem", role: "alert", hidden: true });
  readonly #choices = buttonRow();
  readonly #question = h("div", {
    class: "suture-editor",
    role: "alertdialog",
    "aria-label": t("AreYouSure"),
    hidden: true,
  });
  readonly #former = h("details", { class: "suture-former" });
  readonly #firstStep = h("li");
  /** The state of the link and the campaign that the question was asked about. */
  #askedIn = "";
  readonly #code = h("input", { type: "text", name: "code", placeholder: "ABC-123", autocomplete: "off" });
  readonly #address = h("input", {
    type: "text",
    name: "address",
    value: game.settings.get("suture", "address"),
  });
  readonly #form = form(
    {},
    () => this.#pair("keep"),
    h("ol", {}, this.#firstStep, h("li", {}, t("StepCode"))),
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
    this.#form,
    this.#choices,
    this.#former,
    this.#question,
    this.#problem,
  );

  async show(): Promise<void> {
    const { state, daemon } = link;
    const standingBy = daemon.session?.epoch === null && state !== "waiting";
    this.#status.dataset.state = state;
    fill(
      this.#status,
      standingBy ? t("StandingBy") : state === "deciding" ? t("Back") : link.explanation,
      // Of these two, the daemon's own words add nothing.
      !link.isUp && !["missing", "rejected"].includes(state) && ` ${daemon.problem}`,
    );
    this.#form.hidden = !!daemon.session || ["mismatch", "outdated"].includes(state);
    fill(this.#firstStep, t(game.settings.get("suture", "campaign") ? "StepFind" : "StepStart"));
    if (this.#askedIn !== situation()) this.#question.hidden = true;
    this.#showFormer();
    const choice = (chosen: Choice, label: "UseThisWorld" | "StartAnew") =>
      button({}, () => this.#ask(t(`${label}Ask`), `${label}Yes`, () => this.#pair(chosen)), t(label));
    fill(
      this.#choices,
      state === "deciding" && missedEventsControls(),
      state === "mismatch" && choice("this world", "UseThisWorld"),
      (state === "mismatch" || state === "missing") && choice("new campaign", "StartAnew"),
    );
    const help = state === "away" && t(await whySilent(game.settings.get("suture", "address")));
    fill(this.#help, link.state === "away" && help);
  }

  #showFormer(): void {
    const former = formerCampaigns();
    const item = ({ campaign, left, by }: FormerCampaign) => {
      const goBack = () => this.#attempt(() => switchCampaign(campaign));
      return h(
        "div",
        { class: "suture-row" },
        h(
          "span",
          { class: "suture-grow" },
          t("FormerCampaign", { campaign, by, when: new Date(left).toLocaleString() }),
        ),
        button({}, () => this.#ask(t("GoBackAsk", { campaign }), "GoBackYes", goBack), t("GoBack")),
      );
    };
    this.#former.hidden = !former.length;
    this.#former.open ||= !link.isUp;
    fill(this.#former, h("summary", {}, t("FormerCampaigns")), former.map(item));
  }

  /** Whatever parts a world from a campaign is asked first, with Cancel under the keyboard. */
  #ask(question: string, yes: TextKey, act: () => Promise<void>): void {
    const close = () => {
      this.#question.hidden = true;
    };
    const cancel = button({}, close, t("Cancel"));
    const confirm = button({}, () => act().finally(close), t(yes));
    fill(this.#question, h("p", {}, question), buttonRow(cancel, confirm));
    this.#askedIn = situation();
    this.#question.hidden = false;
    cancel.focus();
  }

  /** Foundry refuses world settings to a GM without that permission. */
  async #attempt(work: () => Promise<void>): Promise<void> {
    this.#problem.hidden = true;
    await work().catch((error: Error) => {
      this.#problem.textContent = error.message;
      this.#problem.hidden = false;
    });
  }

  async #pair(choice: Choice): Promise<void> {
    this.#problem.hidden = true;
    const code = this.#code.value.trim();
    let address = this.#address.value;
    try {
      if (!code && !game.settings.get("suture", "token")) throw new Refusal({ evalue: t("CodeNeeded") });
      address = completeAddress(address);
      await pair(address, code, choice, gameSystem().hasDyingAndRest);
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
