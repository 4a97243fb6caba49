// Drawing chat cards. A message holds only what any player may read (foundry/messages.tsx posts it). A GM's browser
// asks the daemon for the whole of each card, with its buttons, and draws that over the message.
//
// Foundry draws a message anew whenever it changes, as the table's card does with each line. The GM's drawing is
// then moved into the new element, so that only the new line is drawn, and an open Why or form stays open.

import { render } from "preact";
import { useMemo } from "preact/hooks";
import type { GmStepView, Vocabulary } from "../base/protocol";
import { notify } from "../base/text";
import { findActor } from "../foundry/hp";
import { currentDelivery } from "../foundry/outbox";
import { link } from "../link/link";
import type { News } from "../link/queue";
import { SaveControls, Step } from "../views/steps";
import { Round } from "../views/summary";
import { openChart } from "./chart-window";
import { TreatOnCard } from "./treat-on-card";

/** A deleted message may only be moving to the foot of the log, so its card is kept for so long. */
const MOVING_MS = 5000;

const cards = new Map<string, { reports: GmStepView[]; vocabulary: Vocabulary }>();
/** The elements for a message's content. It can be drawn in the log, a popped-out log and a notification. */
const drawn = new Map<string, WeakRef<Element>[]>();
/** By such an element: the state of the message that it was made for, and the GM's drawing in it. */
const places = new WeakMap<Element, { edition: string; drawing?: Element }>();
const wanted = new Set<string>();
/** Of the rules in force, once some card has been fetched under them. */
let vocabulary: Vocabulary | null = null;
/** The box in which a player has begun to type a save's total. */
let typing: { save: string; input: HTMLInputElement } | null = null;

export function drawCards(): void {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const content = element.querySelector(".message-content");
    const { id } = message;
    if (!id || !content || !message.getFlag("suture", "card")) return;
    if (content.querySelector(".suture-round")) stayAtFoot(content);
    if (!game.user.isGM) return addPlayersControls(message, content);
    takePlace(id, content, `${message.timestamp} ${message.content}`);
    if (cards.has(id)) draw(id);
    else fetchSoon([id]);
  });
  Hooks.on("deleteChatMessage", ({ id }) => {
    setTimeout(() => {
      if (id && !game.messages.has(id)) for (const kept of [drawn, cards]) kept.delete(id);
    }, MOVING_MS);
  });
  link.stateChanged.listen(() => {
    vocabulary = null;
    // Anything may have changed while the link was down.
    for (const id of cards.keys()) if (!drawn.has(id)) cards.delete(id);
    fetchSoon(drawn.keys());
  });
  link.changed.listen(onChange);
  link.queue.cardsAtStake = (name) => {
    const steps = unsettled({ byTurn: name === "turn" });
    return {
      cards: steps.filter(({ step }) => !step.story.round).map(({ id }) => id),
      lines: steps.filter(({ step }) => step.story.round).map(({ step }) => step.root),
    };
  };
}

function addPlayersControls(message: ChatMessage, content: Element): void {
  // A player can flag a message of their own too.
  if (!message.author?.isGM) return;
  const saves = (message.getFlag("suture", "saves") ?? []).filter(
    ({ patient }) => findActor(patient)?.isOwner,
  );
  for (const [index, story] of content.querySelectorAll(".suture-story").entries()) {
    const own = saves.filter(({ line = 0 }) => line === index);
    const hurt = story.getAttribute("data-needs-care");
    if (!own.length && !hurt) continue;
    const slot = Object.assign(document.createElement("div"), { className: "suture-asks" });
    (story.querySelector(".suture-foot") ?? story.querySelector(".suture-why"))?.before(slot);
    render(
      <>
        {own.map((save) => (
          <SaveControls key={save.key} save={save} />
        ))}
        {hurt && <TreatOnCard patient={hurt} />}
      </>,
      slot,
    );
    for (const [place, input] of slot.querySelectorAll("input").entries())
      keepTyping(`${message.id} ${own[place]?.patient} ${own[place]?.key}`, input);
  }
}

/** A player's controls are made anew with each line, so this carries over what they were typing. */
function keepTyping(save: string, input: HTMLInputElement): void {
  input.addEventListener("input", () => (typing = { save, input }));
  input.form?.addEventListener("submit", () => (typing = null));
  if (typing?.save !== save) return;
  const old = typing.input;
  input.value = old.value;
  requestAnimationFrame(() => {
    if (old.isConnected || !input.isConnected) return;
    typing &&= { save, input };
    if (document.activeElement === document.body) input.focus({ preventScroll: true });
  });
}

/** Notes a new element for the message, and gives it the drawing of one that it is about to replace. */
function takePlace(id: string, content: Element, edition: string): void {
  const others = (drawn.get(id) ?? []).flatMap((each) => each.deref() ?? []);
  const outdated = others.filter((each) => places.get(each)?.edition !== edition);
  const old = outdated.find((each) => each.isConnected) ?? outdated.at(-1);
  const drawing = old && places.get(old)?.drawing;
  if (drawing) {
    const focused = drawing.querySelector<HTMLElement>(":focus");
    // Until Foundry has replaced it, the old element must look as it did.
    drawing.replaceWith(drawing.cloneNode(true));
    content.replaceChildren(drawing);
    if (focused) requestAnimationFrame(() => focused.focus({ preventScroll: true }));
  }
  places.set(content, { edition, drawing });
  const staying = others.filter((each) => each !== old && (each.isConnected || !outdated.includes(each)));
  drawn.set(
    id,
    [...staying, content].map((each) => new WeakRef(each)),
  );
}

/** Foundry scrolls to a new message, but not to a new line. Whoever has scrolled up is left where they are. */
function stayAtFoot(content: Element): void {
  requestAnimationFrame(() => {
    const last = content.closest("[data-message-id]")?.parentElement?.lastElementChild;
    if (last && last.getBoundingClientRect().top < innerHeight) last.scrollIntoView({ block: "end" });
  });
}

/** The steps with a button that can expire through a change to some other card. A turn leaves type chips alone. */
function unsettled({ byTurn = false } = {}): { id: string; step: GmStepView }[] {
  const mayExpire = (step: GmStepView) =>
    (step.wants_type && !byTurn) || step.can_redo || step.owed || step.care || (step.way_left && !byTurn);
  return [...cards].flatMap(([id, { reports }]) => reports.filter(mayExpire).map((step) => ({ id, step })));
}

function onChange({ steps, rules, cards: updates }: News): void {
  if (rules) vocabulary = null;
  const changed = steps.flatMap(({ card }) => card ?? []);
  const missing = new Set([
    ...changed,
    ...(updates ? Object.keys(updates) : unsettled().map(({ id }) => id)),
  ]);
  for (const [id, update] of Object.entries(updates ?? {})) {
    const earlier = update.is_whole ? [] : cards.get(id)?.reports;
    if (!earlier || !vocabulary) continue;
    keep(
      id,
      [...new Map([...earlier, ...update.steps].map((step) => [step.root, step])).values()],
      vocabulary,
    );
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
  const earlier = cards.get(id)?.reports ?? [];
  if (
    cards.has(id) &&
    reports.length === earlier.length &&
    JSON.stringify(reports) === JSON.stringify(earlier)
  )
    return;
  cards.set(id, { reports, vocabulary });
  // Drawing a round's card takes longer than writing the HP that it tells of, so those go first.
  queueMicrotask(async () => {
    await currentDelivery();
    for (const content of draw(id))
      if (reports.length > earlier.length && earlier.length) stayAtFoot(content);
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
    outlooks: {},
    hits: [],
    amendment: null,
  };
}

/** Returns the elements that it drew in. */
function draw(id: string): Element[] {
  const card = cards.get(id);
  if (!card) return [];
  const steps = card.reports.map((step) => (
    <CardStep key={step.root} step={step} vocabulary={card.vocabulary} />
  ));
  const round = card.reports[0]?.story.round;
  const contents = (drawn.get(id) ?? []).flatMap((each) => each.deref() ?? []);
  for (const content of contents) {
    const place = places.get(content);
    if (!place) continue;
    if (!place.drawing) {
      place.drawing = document.createElement("div");
      content.replaceChildren(place.drawing);
    }
    render(round ? <Round round={round}>{steps}</Round> : steps, place.drawing);
  }
  return contents;
}

/** It is drawn again only if the step has changed. */
function CardStep({ step, vocabulary }: { step: GmStepView; vocabulary: Vocabulary }) {
  // On a line it would only be in the way of a GM, who has the palette.
  const hurt = !step.story.round && step.story.needs_care;
  return useMemo(
    () => (
      <Step step={step} vocabulary={vocabulary} openChart={openChart}>
        {hurt && <TreatOnCard patient={hurt} />}
      </Step>
    ),
    [step, vocabulary],
  );
}
