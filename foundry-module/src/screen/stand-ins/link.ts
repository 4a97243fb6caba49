// The connection to whichever campaign is on the screen.

import type { Content, Reply, RequestName } from "../../protocol";
import { Signal } from "../../signal";
import { desk } from "../desk";
import { Line } from "../line";
import { toast } from "../toasts";

export const PRACTICE = "practice";

class CampaignLink {
  readonly changed = new Signal();
  readonly stateChanged = new Signal();
  #line: Line | null = null;

  get isUp(): boolean {
    return this.#line?.isUp ?? false;
  }

  enter(campaign: string): void {
    this.leave();
    this.#line = new Line("/", {
      // The screen has no world and no module version to declare.
      greet: (ask) =>
        ask("connect", { campaign, token: desk.token, create: campaign === PRACTICE } as Content<"connect">),
      stateChanged: () => this.stateChanged.emit(),
      hear: (type, content) => {
        if (type === "changed") this.changed.emit();
        if (type === "notice") toast("warn", (content as { text: string }).text);
      },
    });
  }

  leave(): void {
    this.#line?.close();
    this.#line = null;
  }

  async ask<N extends RequestName>(name: N, content: Content<N>): Promise<Reply<N>> {
    if (!this.#line) throw new Error("No campaign is open.");
    return this.#line.ask(name, content);
  }
}

export const link = new CampaignLink();
