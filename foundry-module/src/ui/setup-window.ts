// The first-run window, and afterwards the place to see why Suture is not connected, or to change its rules.

import type { Overview, Previewed } from "../base/protocol";
import { isRunning, setAttributes } from "../base/settings";
import { type TextKey, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { barOf } from "../foundry/hp";
import { nameOf, partyActors } from "../foundry/patients";
import { withdrawFromWorld } from "../foundry/statuses";
import { link } from "../link/link";
import { runSelfCheck } from "../self-check/run";
import { command } from "../views/commands";
import { button, buttonRow, type Child, h, refill, titled } from "../views/dom";
import { LivePanel } from "../views/live-panel";
import { RulesChoice } from "../views/rules-choice";
import { attributePicker, barDirection } from "./attribute-picker";
import { openExceptions } from "./exceptions-window";
import { openHouseRules } from "./house-rules-window";
import { Pairing } from "./pairing";
import { SutureWindow } from "./windows";

let instance: SetupWindow | undefined;

export function openSetup(): void {
  instance ??= new SetupWindow();
  void instance.open();
}

export class SetupWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-setup",
    window: { title: "SUTURE.SetupTitle", resizable: true },
    position: { width: 560, height: 700 },
  };

  protected build() {
    const pairing = new Pairing();
    const rules = new RulesChoice({ system: game.system.id, party: partyToPreview });
    const sheets = h("div", { class: "suture-forms" });
    const options = h("div");
    const footer = buttonRow();
    // Where HP need no confirming, Start stays in sight however long the rest is.
    footer.classList.toggle("suture-footer", !!gameSystem().hp);
    let latest: Overview | undefined;
    const show = (overview: Overview) => {
      latest = overview;
      rules.show(overview);
      refill(
        sheets,
        attributePicker(overview, () => show(overview)),
      );
      refill(options, optionViews(overview));
      refill(footer, this.#footer());
    };
    const panel = new LivePanel(async () => (await link.ask("overview", {})).overview, show, { quiet: true });
    panel.start(
      titled(t("SetupRules"), rules.element),
      titled(t("SetupHp"), sheets, buttonRow(button({}, openExceptions, t("Exceptions.Open")))),
      titled(t("SetupOptions"), options),
      footer,
    );

    // The example is read from an actor, which the GM may well change to see whether it follows.
    const hook = Hooks.on(
      "updateActor",
      () => latest && !panel.element.querySelector("select:focus") && show(latest),
    );
    const stopListening = link.stateChanged.listen(() => {
      void pairing.show();
      refill(footer, this.#footer());
    });
    void pairing.show();
    return {
      element: h(
        "div",
        { class: "suture suture-column" },
        titled(t("SetupConnect"), pairing.element),
        panel.element,
        selfCheckView(),
      ),
      stop() {
        panel.stop();
        stopListening();
        Hooks.off("updateActor", hook);
      },
    };
  }

  #footer(): Child[] {
    if (isRunning()) {
      return [
        button({}, () => this.close(), t("Done")),
        button({}, openHouseRules, t("House.Open")),
        button({ title: t("WithdrawHint") }, withdrawFromWorld, t("Withdraw")),
      ];
    }
    const start = async () => {
      if (!gameSystem().hp) await setAttributes({ direction: barDirection() });
      await game.settings.set("suture", "running", true);
      await this.close();
    };
    return [
      button({ class: "suture-start" }, start, t("Start")),
      h("span", { class: "suture-quiet suture-grow" }, t("StartHint")),
    ];
  }
}

/** Read from the sheets, since before Start the daemon knows nobody. */
function partyToPreview(): Previewed[] {
  return partyActors().flatMap((actor) => {
    const max = barOf(actor)?.max;
    return max ? [{ patient: actor.uuid, name: nameOf(actor), max_hp: max }] : [];
  });
}

function optionViews({ host, preferences, has_hp }: Overview): Child[] {
  const option = (
    name: string,
    label: TextKey,
    checked: boolean,
    save: (checked: boolean) => Promise<unknown>,
  ) => {
    const box = h("input", { type: "checkbox", name, checked });
    box.addEventListener("change", async () => {
      if ((await save(box.checked)) === false) box.checked = checked;
    });
    return h("label", { class: "suture-option" }, box, t(label));
  };
  return [
    has_hp &&
      option("host-dying", "HostDying", host.dying, (dying) =>
        command("configure", { host: { ...host, dying }, preferences }),
      ),
    has_hp &&
      option("host-rest", "HostRest", host.rest, (rest) =>
        command("configure", { host: { ...host, rest }, preferences }),
      ),
    option("players-roll", "PlayersRoll", preferences.players_roll_saves, (players_roll_saves) =>
      command("configure", { host, preferences: { players_roll_saves } }),
    ),
    gameSystem().hasConcentration &&
      option("concentration", "Concentration", game.settings.get("suture", "concentration"), (wanted) =>
        game.settings.set("suture", "concentration", wanted),
      ),
  ];
}

function selfCheckView(): HTMLElement {
  const results = h("textarea", { readonly: true, rows: 12, hidden: true, "aria-label": t("SelfCheck") });
  const run = async () => {
    results.hidden = false;
    results.value = t("Checking");
    results.value = isRunning() ? await runSelfCheck() : t("CheckNeeds");
    results.select();
    results.scrollIntoView({ block: "nearest" });
  };
  const row = h(
    "div",
    { class: "suture-row" },
    h("span", { class: "suture-quiet suture-grow" }, t("SelfCheckHint")),
    button({}, run, t("RunSelfCheck")),
  );
  return titled(t("SelfCheck"), row, results);
}

/** A dot under the list of players, which shows a GM the link's state and opens this window. */
export function addIndicator(): void {
  let indicator: HTMLElement | undefined;
  const update = () => {
    if (!indicator) return;
    indicator.dataset.state = link.state;
    indicator.title = link.explanation;
    indicator.textContent = t(
      link.isUp ? "Indicator.up" : link.decide ? "Indicator.deciding" : "Indicator.down",
    );
  };
  Hooks.on("renderPlayers", (_, element) => {
    if (!game.user.isGM) return;
    indicator ??= button({ id: "suture-indicator", class: "suture-link-state" }, openSetup);
    element.append(indicator);
    update();
  });
  link.stateChanged.listen(update);
}
