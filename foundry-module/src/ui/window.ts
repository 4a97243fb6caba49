// The base of Suture's windows in Foundry.

import { type ComponentChild, render } from "preact";

const { ApplicationV2 } = foundry.applications.api;

/** A window around one view, which keeps itself up to date. */
export abstract class SutureWindow extends ApplicationV2 {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: ["suture-window"],
  };

  #content: HTMLElement | undefined;

  protected abstract view(): ComponentChild;

  async open(): Promise<void> {
    await this.render({ force: true });
    this.bringToFront();
  }

  protected override async _renderHTML(): Promise<ComponentChild> {
    return this.view();
  }

  protected override _replaceHTML(view: ComponentChild, content: HTMLElement): void {
    this.#content = content;
    render(view, content);
  }

  protected override _onClose(): void {
    if (this.#content) render(null, this.#content);
  }
}
