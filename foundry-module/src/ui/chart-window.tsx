// Foundry's windows for a patient's chart, and for odds that were asked in chat.

import { useLayoutEffect, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { OddsResult } from "../base/protocol";
import { notify, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { findActor } from "../foundry/hp";
import { nameOf } from "../foundry/patients";
import { Button } from "../views/controls";
import { Problem } from "../views/live";
import { OddsPlot } from "../views/odds-plot";
import { Chart } from "../views/patient-chart";
import { subjectOf } from "./platform";
import { SutureWindow } from "./window";

const [TOOLS_WIDTH, SIDEBAR_WIDTH] = [100, 350];
const windows = new Map<string, ChartWindow>();

export function openChart(named: string): void {
  const found = findActor(named);
  const actor = found && gameSystem().presentForm(found);
  if (!actor?.isOwner) {
    notify("warn", t(actor ? "NotYours" : "NoActor"));
    return;
  }
  const window = windows.get(actor.uuid) ?? new ChartWindow(actor);
  windows.set(actor.uuid, window);
  void window.open();
}

class ChartWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["suture-chart"],
    window: { resizable: true },
  };

  readonly #actor: Actor;

  constructor(actor: Actor) {
    const [width, height] = game.user.isGM ? [820, 700] : [720, 580];
    // In the middle of the map, where it covers neither the scene's tools nor the tracker and the chat.
    const left = Math.max(TOOLS_WIDTH, (innerWidth - SIDEBAR_WIDTH - width) / 2);
    super({ position: { width, height, left } });
    this.#actor = actor;
  }

  override get title(): string {
    return t("ChartTitle", { name: nameOf(this.#actor) });
  }

  protected view() {
    return <Chart subject={subjectOf(this.#actor)} openChart={openChart} />;
  }

  protected override _onClose(): void {
    super._onClose();
    windows.delete(this.#actor.uuid);
  }
}

/** In a window, because a chat message would reach the players' browsers. */
export class OddsWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = { classes: ["suture-odds-window"], position: { width: 600 } };

  readonly #odds: OddsResult;

  constructor(odds: OddsResult) {
    super();
    this.#odds = odds;
  }

  override get title(): string {
    return t("OddsTitle", { name: this.#odds.name });
  }

  protected view() {
    return <TypedOdds odds={this.#odds} />;
  }
}

/** What was typed cannot be run again, since it may have done more than ask. So the plot says when it is old. */
function TypedOdds({ odds }: { odds: OddsResult }) {
  const [isOld, setOld] = useState(false);
  useLayoutEffect(() => platform.link.changed.listen(() => setOld(true)), []);
  return (
    <div class="suture suture-panel">
      {isOld && (
        <Problem>
          <span class="suture-grow">{t("OddsStale")}</span>
          <Button onPress={() => openChart(odds.id)}>{t("OpenChart")}</Button>
        </Problem>
      )}
      <OddsPlot odds={odds} />
    </div>
  );
}
