// `/suture help`. It is a window, since a chat message would stay in the log and reach every browser.

import type { Article } from "../base/protocol";
import { t } from "../base/text";
import { link } from "../link/link";
import { button, buttonRow, type Child, fill, h, titled } from "../views/dom";
import { SutureWindow } from "./windows";

class HelpWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-help",
    position: { width: 560 },
    window: { resizable: true },
  };

  readonly page = h("div", { class: "suture suture-column" });

  override get title(): string {
    return t("Manual.Title");
  }

  protected build() {
    return { element: this.page, stop() {} };
  }
}

let helpWindow: HelpWindow | undefined;

/** A player is told only what a player can do: the rules in force may hold a GM's secret diseases. */
export async function openHelp(topic: string): Promise<void> {
  const content = !game.user.isGM ? [view(inChat())] : topic ? await explanation(topic) : await contents();
  helpWindow ??= new HelpWindow();
  fill(helpWindow.page, content);
  await helpWindow.open();
  helpWindow.page.parentElement?.scrollTo(0, 0);
}

async function contents(): Promise<HTMLElement[]> {
  const reference = await link.ask("help", { topic: "" }).then(
    ({ articles }) => articles.map(view),
    (error: Error) => [h("p", { class: "suture-problem" }, error.message)],
  );
  return [view(inChat()), ...reference];
}

async function explanation(topic: string): Promise<HTMLElement[]> {
  const { articles } = await link.ask("help", { topic });
  return [...articles.map(view), buttonRow(button({}, () => openHelp(""), t("Manual.Contents")))];
}

function inChat(): Article {
  const { isGM } = game.user;
  return {
    title: t("Manual.InChat"),
    text: t(isGM ? "Manual.Gm" : "Manual.Player"),
    facts: [
      ["/suture", t(isGM ? "Manual.Party" : "Manual.Chart")],
      ["/suture chart", t("Manual.Chart")],
      ["/suture treat", t("Manual.Treat")],
    ],
    house_rules: [],
  };
}

function view({ title, text, facts, house_rules }: Article): HTMLElement {
  const rows = [...facts, ...house_rules.map((change) => [t("Manual.HouseRule"), change])];
  const row = ([name, value]: string[]) =>
    h(
      "li",
      { class: "suture-option" },
      h("p", { class: "suture-grow" }, h("strong", {}, `${name}: `), value),
    );
  return titled(title, h("p", {}, withCode(text)), h("ul", {}, rows.map(row)));
}

/** What stands between backticks is for typing. */
function withCode(text: string): Child[] {
  return text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));
}
