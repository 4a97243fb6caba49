// Drawing chat cards. A message holds only what any player may read (foundry/outbox.ts posts it). A GM's browser
// asks the daemon for the whole of each card, with its buttons, and draws that over the message.

import type { GmStepView, Vocabulary } from "../base/protocol";
import { notify } from "../base/text";
import { findActor } from "../foundry/hp";
import { currentDelivery } from "../foundry/outbox";
import { link } from "../link/link";
import type { News } from "../link/queue";
import { refill } from "../views/dom";
import { gmStepView, saveControls } from "../views/steps";
import { openChart } from "./windows";

const cards = new Map<string, { reports: GmStepView[]; vocabulary: Vocabulary }>();
/** One message can be drawn in several places: the log, a popped-out log, a notification. */
const drawn = new Map<string, WeakRef<Element>[]>();
const wanted = new Set<string>();
/** Of the rules in force, once some card has been fetched under them. */
let vocabulary: Vocabulary | null = null;

export function drawCards(): void {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const content = element.querySelector(".message-content");
    const { id } = message;
    if (!id || !content || !message.getFlag("suture", "card")) return;
    if (!game.user.isGM) {
      // A player can flag a message of their own too.
      const saves = message.author?.isGM ? (message.getFlag("suture", "saves") ?? []) : [];
      const own = saves.filter(({ patient }) => findActor(patient)?.isOwner);
      content.querySelector(".suture-why")?.before(...own.map(saveControls));
      return;
    }
    drawn.set(id, [...(drawn.get(id) ?? []).filter((each) => each.deref()), new WeakRef(content)]);
    if (cards.has(id)) draw(id);
    else fetchSoon([id]);
  });
  Hooks.on("deleteChatMessage", ({ id }) => {
    drawn.delete(id ?? "");
    cards.delete(id ?? "");
  });
  link.stateChanged.listen(() => {
    vocabulary = null;
    // Anything may have changed while the link was down.
    for (const id of cards.keys()) if (!drawn.has(id)) cards.delete(id);
    fetchSoon(drawn.keys());
  });
  link.changed.listen(onChange);
  link.queue.cardsAtStake = (name) => unsettled({ byTurn: name === "turn" });
}

/** The cards with a button that can expire through a change to some other card. A turn leaves type chips alone. */
function unsettled({ byTurn = false } = {}): string[] {
  const mayExpire = (step: GmStepView) =>
    (step.wants_type && !byTurn) || step.can_redo || step.owed || step.care || (step.way_left && !byTurn);
  return [...cards].filter(([, { reports }]) => reports.some(mayExpire)).map(([id]) => id);
}

function onChange({ steps, rules, cards: updates }: News): void {
  if (rules) vocabulary = null;
  const changed = steps.flatMap(({ card }) => card ?? []);
  const missing = new Set([...changed, ...(updates ? Object.keys(updates) : unsettled())]);
  for (const [id, update] of Object.entries(updates ?? {})) {
    const earlier = update.is_whole ? [] : cards.get(id)?.reports;
    if (!earlier || !vocabulary) continue;
    keep(id, [...earlier, ...update.steps], vocabulary);
    missing.delete(id);
  }
  // Asked for before the card is posted, so that it is drawn at its full height and the log scrolls to it.
  void fetchNow([...missing]);
  // What happens to a hidden token writes no document, so only this screen hears of it.
  for (const { story } of steps.filter(({ secret }) => secret)) {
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
  for (const id of ids) {
    // A restored backup has forgotten this card, and its steps' numbers will be given to others.
    const forgotten = !(id in reply.reports) && cards.get(id);
    if (forgotten) reply.reports[id] = forgotten.reports.map(withoutControls);
  }
  vocabulary = reply.vocabulary;
  for (const [id, reports] of Object.entries(reply.reports)) keep(id, reports, vocabulary);
}

function keep(id: string, reports: GmStepView[], vocabulary: Vocabulary): void {
  if (JSON.stringify(reports) === JSON.stringify(cards.get(id)?.reports)) return;
  cards.set(id, { reports, vocabulary });
  // Drawing a round's card takes longer than writing the HP that it tells of, so those go first.
  queueMicrotask(async () => {
    await currentDelivery();
    draw(id);
  });
}

function withoutControls({ root, story }: GmStepView): GmStepView {
  return {
    root,
    story: { ...story, saves: [] },
    can_undo: false,
    can_redo: false,
    wants_type: false,
    owed: null,
    way_left: null,
    care: null,
    hits: [],
    amendment: null,
  };
}

function draw(id: string): void {
  const card = cards.get(id);
  for (const each of drawn.get(id) ?? []) {
    const content = each.deref();
    if (card && content)
      refill(
        content,
        card.reports.map((step) => gmStepView(step, card.vocabulary, openChart)),
      );
  }
}
