// Writing a card to its chat message. A message holds only what any player may read, and ui/chat.tsx draws the
// rest over it for a GM.
//
// A round's card gains a line at a time. The daemon sends only the lines from the first that changed, and the
// others are kept from the message. One that gains a line after other messages have come is moved to the foot, which
// Foundry can do only by deleting the message and making it again.

import { type ComponentChild, render } from "preact";
import type { Posting, StepSummary } from "../base/protocol";
import { t } from "../base/text";
import { Round, Summary } from "../views/summary";

/** The ids of the rounds' cards that this tab has posted. */
const digests = new Set<string>();

export async function postCard(card: Posting): Promise<void> {
  const message = game.messages.get(card.id);
  if (card.withdrawn) {
    await message?.delete();
    return;
  }
  if (card.is_digest) digests.add(card.id);
  const content = storedContent(card, message?.content ?? "");
  const flags = { suture: { card: true, saves: savesOn(card, message) } };
  // A GM may have changed who sees it. That stands until the card itself turns public or private.
  const keepsAudience = message?.content.includes("suture-story") === Boolean(card.public);
  const byDefault = card.public ? [] : game.users.filter((user) => user.isGM).map((user) => user.id);
  const whisper = message && keepsAudience ? [...message.whisper] : byDefault;
  if (message && !(card.has_gained && isFarUp(message))) {
    if (message.content !== content)
      await message.update({ content, flags, ...(keepsAudience ? {} : { whisper }) });
    return;
  }
  if (message) await message.delete();
  const data = { _id: card.id, content, whisper, speaker: { alias: "Suture" }, flags };
  await ChatMessage.implementation.create(data, { keepId: true });
}

/** A round's two cards lie together, and neither moves for the other. */
function isFarUp({ id }: ChatMessage): boolean {
  const [last, before] = game.messages.contents.slice(-2).reverse();
  return last?.id !== id && !(before?.id === id && digests.has(last?.id ?? ""));
}

/** Each with the place of its step in the message, so that a player's browser knows where to draw it. */
function savesOn({ public: summary, kept, lines }: Posting, message?: ChatMessage) {
  const earlier = (message?.getFlag("suture", "saves") ?? []).filter(({ line = 0 }) => line < kept);
  const steps = summary && !summary.round ? [summary] : lines;
  return [
    ...earlier,
    ...steps.flatMap(({ saves }, index) => saves.map((save) => ({ ...save, line: kept + index }))),
  ];
}

function storedContent({ public: summary, kept, lines }: Posting, earlier: string): string {
  if (!summary) return draw(<p class="suture suture-quiet">{t("PrivateCard")}</p>).innerHTML;
  if (!summary.round) return draw(stored(summary)).innerHTML;
  const card = draw(<Round round={summary.round}>{lines.map((each) => stored(each, true))}</Round>);
  const posted = document.createElement("template");
  posted.innerHTML = earlier;
  const staying = [...posted.content.querySelectorAll(".suture-line")].slice(0, kept);
  card.querySelector(".suture-round-title")?.after(...staying);
  return card.innerHTML;
}

function stored(summary: StepSummary, isLine = false) {
  return <Summary summary={summary} isLine={isLine} data-needs-care={summary.needs_care ?? undefined} />;
}

function draw(view: ComponentChild): HTMLElement {
  const element = document.createElement("div");
  render(view, element);
  // Foundry would turn [[1d6]] or @UUID[…] in a name into a roll or a link. A word joiner breaks both.
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    texts.currentNode.nodeValue = texts.currentNode.nodeValue?.replace(/[[@]/g, "$&\u2060") ?? "";
  return element;
}
