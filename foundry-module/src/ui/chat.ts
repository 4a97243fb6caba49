// Chat cards. A message holds only what any player may read; a GM's browser draws the rest over it.

import { link } from "../link/link";
import type { Change, Posting, Report, Story, Vocabulary } from "../protocol";
import { notify, t } from "../text";
import { openChart } from "./chart-window";
import { h, refill } from "./dom";
import { reportView, storyView } from "./story";

const reports = new Map<string, { report: Report; vocabulary: Vocabulary }>();
/** One message can be drawn in several places: the log, a popped-out log, a notification. */
const drawn = new Map<string, WeakRef<Element>[]>();
const wanted = new Set<string>();

export async function postCard(card: Posting): Promise<void> {
  const message = game.messages.get(card.id);
  if (card.withdrawn) {
    await message?.delete();
    return;
  }
  const content = storedContent(card.public);
  if (message) {
    if (message.content !== content) await message.update({ content });
  } else if (card.new) {
    const whisper = card.public ? [] : game.users.filter((user) => user.isGM).map((user) => user.id);
    const data = {
      _id: card.id,
      content,
      whisper,
      speaker: { alias: "Suture" },
      flags: { suture: { card: true } },
    };
    await ChatMessage.implementation.create(data, { keepId: true });
  }
}

export function drawCardsForGm(): void {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const content = element.querySelector(".message-content");
    const { id } = message;
    if (!id || !content || !game.user.isGM || !message.getFlag("suture", "card")) return;
    drawn.set(id, [...(drawn.get(id) ?? []).filter((each) => each.deref()), new WeakRef(content)]);
    if (reports.has(id)) draw(id);
    else fetchSoon([id]);
  });
  Hooks.on("deleteChatMessage", ({ id }) => {
    drawn.delete(id ?? "");
    reports.delete(id ?? "");
  });
  link.stateChanged.listen(() => fetchSoon(drawn.keys()));
  link.changed.listen(onChange);
}

function onChange({ steps }: Change): void {
  // Chips, Redo and time owed can lapse through a change to some other card.
  const unsettled = [...reports]
    .filter(([, { report }]) => report.wants_type || report.can_redo || report.owed)
    .map(([id]) => id);
  // Asked for before the card is posted, so that it is drawn at its full height and the log scrolls to it.
  void fetchNow([...steps.flatMap(({ card }) => card ?? []), ...unsettled]);
  // What happens to a hidden token writes no document, so only this screen hears of it.
  for (const { story, secret } of steps) {
    if (secret)
      notify("info", story.passages.map(({ name, text }) => (name ? `${name}: ${text}` : text)).join(" "));
  }
}

/** The log draws its messages one after another, and one request serves them all. */
function fetchSoon(ids: Iterable<string>): void {
  for (const id of ids) wanted.add(id);
  queueMicrotask(() => {
    void fetchNow([...wanted]);
    wanted.clear();
  });
}

async function fetchNow(ids: string[]): Promise<void> {
  // After a lost link, everything that is drawn is asked for again.
  const reply = ids.length ? await link.ask("cards", { ids }).catch(() => null) : null;
  if (!reply) return;
  for (const [id, report] of Object.entries(reply.reports)) {
    if (JSON.stringify(report) === JSON.stringify(reports.get(id)?.report)) continue;
    reports.set(id, { report, vocabulary: reply.vocabulary });
    draw(id);
  }
}

function draw(id: string): void {
  const known = reports.get(id);
  for (const each of drawn.get(id) ?? []) {
    const content = each.deref();
    if (known && content) refill(content, reportView(known.report, known.vocabulary, openChart));
  }
}

function storedContent(story: Story | null): string {
  const view = story ? storyView(story) : h("p", { class: "suture suture-quiet" }, t("PrivateCard"));
  // Foundry would turn [[1d6]] or @UUID[…] in a name into a roll or a link. A word joiner breaks both.
  return view.outerHTML.replace(/[[@]/g, "$&\u2060");
}
