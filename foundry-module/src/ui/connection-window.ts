import { link } from "../link/link";
import { LinkLost } from "../link/socket";
import { t } from "../text";
import { button, fill, form, h, labelled } from "./dom";
import { SutureWindow } from "./window";

let instance: ConnectionWindow | undefined;

export function openConnectionWindow(): void {
  instance ??= new ConnectionWindow();
  void instance.open();
}

export class ConnectionWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-connection",
    window: { title: "SUTURE.ConnectionTitle" },
    position: { width: 420 },
  };

  protected build() {
    const status = h("p", { class: "suture-link-state", role: "status" });
    const problem = h("p", { class: "suture-problem", role: "alert", hidden: true });
    const code = h("input", { type: "text", name: "code", placeholder: "ABC-123", autocomplete: "off" });
    const address = h("input", {
      type: "text",
      name: "address",
      value: game.settings.get("suture", "address"),
    });

    const adopt = async (fresh: boolean) => {
      problem.hidden = true;
      try {
        const typed = address.value.trim();
        if (!code.value.trim() && !game.settings.get("suture", "token")) throw new Error(t("CodeNeeded"));
        await link.adopt(typed.includes("://") ? typed : `ws://${typed}`, { code: code.value.trim(), fresh });
        code.value = "";
      } catch (error) {
        const silent = error instanceof LinkLost;
        problem.textContent = silent ? t("NoAnswer", { address: address.value }) : (error as Error).message;
        problem.hidden = false;
      }
    };
    const pairing = form(
      {},
      () => adopt(false),
      h("ol", {}, h("li", {}, t("StepStart")), h("li", {}, t("StepCode"))),
      h(
        "div",
        { class: "suture-row suture-bottom" },
        labelled(t("PairingCode"), code),
        h("button", { type: "submit" }, t("Connect")),
      ),
      h("details", {}, h("summary", {}, t("OtherAddress")), labelled(t("Address"), address)),
    );
    const startAnew = button({}, () => adopt(true), t("StartAnew"));
    const done = button({}, () => this.close(), t("Done"));

    const show = () => {
      const { state } = link;
      const standingBy = state === "connected" && !link.holdsLease;
      status.dataset.state = state;
      fill(status, t(standingBy ? "StandingBy" : `Link.${state}`), state === "failed" && ` ${link.problem}`);
      pairing.hidden = state === "connected";
      startAnew.hidden = state !== "missing";
      done.hidden = state !== "connected";
    };
    show();
    const element = h("div", { class: "suture suture-column" }, status, pairing, problem, startAnew, done);
    return { element, stop: link.stateChanged.listen(show) };
  }
}
