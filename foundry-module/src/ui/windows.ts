// The base class of windows that are built with views/dom.ts.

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
