// `/suture help`. It is a window, since a chat message would stay in the log and reach every browser.

import type { Article } from "../base/protocol";
import { notify, t } from "../base/text";
import { link } from "../link/link";
import { Button, entered, Form } from "../views/controls";
import { Problem } from "../views/live";
import { SutureWindow } from "./window";

interface Page {
  /** Empty for the contents. */
  topic: string;
  articles: Article[];
  /** Why the daemon's part is missing. */
  problem?: string;
}

class HelpWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-help",
    position: { width: 640 },
    window: { title: "SUTURE.Manual.Title", resizable: true },
  };

  page: Page = { topic: "", articles: [] };

  protected view() {
    return <Help {...this.page} />;
  }
}

let helpWindow: HelpWindow | undefined;

/** Rejects, with the daemon's suggestions, if there is no such topic. */
export async function openHelp(topic: string): Promise<void> {
  const page = await pageOn(topic);
  helpWindow ??= new HelpWindow();
  helpWindow.page = page;
  await helpWindow.open();
}

async function pageOn(topic: string): Promise<Page> {
  // A player is told only what a player can do: the rules in force may hold a GM's secret diseases.
  if (!game.user.isGM) return { topic: "", articles: [inChat()] };
  if (topic) return { topic, articles: (await link.ask("help", { topic })).articles };
  return link.ask("help", { topic }).then(
    ({ articles }) => ({ topic, articles: [inChat(), ...articles] }),
    ({ message }: Error) => ({ topic, articles: [inChat()], problem: message }),
  );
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

function Help({ topic, articles, problem }: Page) {
  const lookUp = (wanted: string) => openHelp(wanted).catch(({ message }: Error) => notify("warn", message));
  return (
    <div class="suture suture-help">
      {game.user.isGM && (
        <Form class="suture-row" onSend={(form) => lookUp(entered(form, "topic").trim())}>
          <input
            type="search"
            name="topic"
            class="suture-grow"
            placeholder={t("Manual.Search")}
            aria-label={t("Manual.Search")}
          />
          <button type="submit">{t("Manual.LookUp")}</button>
          {topic && <Button onPress={() => lookUp("")}>{t("Manual.Contents")}</Button>}
        </Form>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div key={topic} class="suture-articles" tabIndex={0}>
        {problem && <Problem>{problem}</Problem>}
        {articles.map((article, place) => (
          <Topic key={place} {...article} />
        ))}
      </div>
    </div>
  );
}

function Topic({ title, text, facts, house_rules }: Article) {
  const rows = [...facts, ...house_rules.map((change) => [t("Manual.HouseRule"), change])];
  return (
    <article>
      <h2>{title}</h2>
      <p>{withCode(text)}</p>
      {rows.length > 0 && (
        <dl>
          {rows.map(([name, value = ""], place) => (
            <div key={place}>
              <dt>{name}</dt>
              <dd>{withCode(value)}</dd>
            </div>
          ))}
        </dl>
      )}
    </article>
  );
}

/** What stands between backticks is for typing. */
function withCode(text: string) {
  return text.split("`").map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part));
}
