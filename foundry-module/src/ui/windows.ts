// Foundry windows around the shared views: their base class, a patient's chart, and odds.

import type { OddsResult } from "../base/protocol";
import { notify, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { findActor } from "../foundry/hp";
import { nameOf } from "../foundry/patients";
import { chartView } from "../views/chart";
import { oddsPlot } from "../views/odds";
import { subjectOf } from "./platform";

const { ApplicationV2 } = foundry.applications.api;

/** A window that builds its content once, and keeps it up to date by itself. */
export abstract class SutureWindow extends ApplicationV2 {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: ["suture-window"],
  };

  #content: { element: HTMLElement; stop(): void } | null = null;

  protected abstract build(): { element: HTMLElement; stop(): void };

  async open(): Promise<void> {
    await this.render({ force: true });
    this.bringToFront();
  }

  protected override async _renderHTML(): Promise<HTMLElement> {
    this.#content ??= this.build();
    return this.#content.element;
  }

  protected override _replaceHTML(element: HTMLElement, content: HTMLElement): void {
    if (element.parentElement !== content) content.replaceChildren(element);
  }

  protected override _onClose(): void {
    this.#content?.stop();
    this.#content = null;
  }
}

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
    position: { width: 820, height: 700 },
  };

  readonly #actor: Actor;

  constructor(actor: Actor) {
    super(game.user.isGM ? {} : { position: { width: 700, height: 440 } });
    this.#actor = actor;
  }

  override get title(): string {
    return t("ChartTitle", { name: nameOf(this.#actor) });
  }

  protected build() {
    const patient = this.#actor.uuid;
    const panel = chartView(subjectOf(this.#actor), openChart);
    return {
      element: panel.element,
      stop() {
        panel.stop();
        windows.delete(patient);
      },
    };
  }
}

/** For odds asked in chat, where a message would reach the players' browsers. */
export class OddsWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = { classes: ["suture-odds-window"], position: { width: 420 } };

  readonly #odds: OddsResult;

  constructor(odds: OddsResult) {
    super();
    this.#odds = odds;
  }

  override get title(): string {
    return t("OddsTitle", { name: this.#odds.name });
  }

  protected build() {
    return { element: oddsPlot(this.#odds), stop() {} };
  }
}
