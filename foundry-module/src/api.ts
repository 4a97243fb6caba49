// For macros and other modules, and `/suture` in chat. docs/macros.md describes both.

import type { OddsResult, Shown } from "./base/protocol";
import type { Options } from "./base/protocol-parts";
import { notify, t } from "./base/text";
import { findActor } from "./foundry/hp";
import { isPatient, nameOf, ownCharacter, partyActors } from "./foundry/patients";
import { snapshotsOf, snapshotsWithSurroundings } from "./foundry/snapshots";
import { link } from "./link/link";
import { attackOf } from "./ui/attack-window";
import { OddsWindow, openChart } from "./ui/chart-window";
import { openHelp } from "./ui/help-window";
import { openPalette } from "./ui/palette";
import { openPartyWindow } from "./ui/party-window";

type Subject = Actor | TokenDocument | Token | string;

function actorOf(subject: Subject): Actor {
  const actor =
    typeof subject === "string" ? findActor(subject) : subject instanceof Actor ? subject : subject.actor;
  if (!actor) throw new Error(t("NoActor"));
  return actor;
}

function about(subject: Subject, ...others: Actor[]) {
  const actor = actorOf(subject);
  return { patient: actor.uuid, readings: snapshotsOf([actor, ...others]) };
}

/** `crit: true` and `"removal-dl": 12` as the daemon takes them. */
function asOptions(given: Record<string, string | number | boolean>): Options {
  const set = Object.entries(given).filter(([, value]) => value !== false);
  return Object.fromEntries(set.map(([name, value]) => [name, value === true ? "yes" : String(value)]));
}

/**
 * A text without case, accents, spaces or punctuation. The daemon's matching of names is stricter than this,
 * so whoever it could take a line to mean is among those whose letters the line holds.
 */
function lettersOf(text: string): string {
  const capitals = text.normalize("NFKD").toLowerCase().toUpperCase();
  return capitals.replace(/[\s\p{P}\p{M}\p{Cf}\p{Lm}\p{Sk}−]/gu, "");
}

/** A linked token may have another name than its actor. */
function namesOf({ name, actor }: TokenDocument): string[] {
  return actor ? [name, nameOf(actor)] : [];
}

const api = {
  async hit(subjects: Subject | Subject[], amount: number, type: string | null = null, options = {}) {
    const actors = [subjects].flat().map(actorOf);
    const [first, ...others] = actors;
    if (!first) return;
    const hit = {
      amount,
      damage_type: type,
      options: asOptions(options),
      others: others.map(({ uuid }) => uuid),
    };
    await link.ask("hit", { ...about(first, ...others), ...hit });
  },

  async heal(subject: Subject, amount: number, options = {}) {
    await link.ask("heal", { ...about(subject), amount, options: asOptions(options) });
  },

  async treat(
    subject: Subject,
    treatment: string,
    { by = subject, wound = null as number | null, total = null as number | null, ...options } = {},
  ) {
    const healer = actorOf(by);
    const care = {
      healer: healer.uuid,
      assistant: null,
      treatment,
      wound,
      total,
      faces: [],
      options: asOptions(options),
    };
    await link.ask("treat", { ...about(subject, healer), ...care });
  },

  /** With no afflictions and nothing that lodges, it carries nothing any more. */
  async carry(source: Subject | Item, afflictions: string | string[] = [], { lodges = "" } = {}) {
    const attack = attackOf(source instanceof Item ? source : actorOf(source));
    await link.ask("set_attack", { ...attack, riders: { afflictions: [afflictions].flat(), lodges } });
  },

  /** With no subjects, everyone. */
  async patchUp(subjects: Subject | Subject[] = []) {
    const actors = [subjects].flat().map(actorOf);
    const readings = snapshotsWithSurroundings([...actors, ...partyActors()]);
    await link.ask("patch_up", { patients: actors.map(({ uuid }) => uuid), readings });
  },

  /** `time` is seconds, or words such as "1 week". With none, a journey that was cut short goes on. */
  async travel(time: number | string | null = null, { force = false, ...options } = {}) {
    const seconds = typeof time === "string" ? (await link.ask("duration", { text: time })).seconds : time;
    const readings = snapshotsWithSurroundings(partyActors());
    await link.ask("travel", { seconds, force, conditions: asOptions(options), readings });
  },

  async show(subject: Subject): Promise<Shown | undefined> {
    const { patient, readings } = about(subject);
    return (await link.ask("execute", { code: `show ${patient}`, readings })).results[0] as Shown | undefined;
  },

  /** Tokens on the scene can be named, and `@selected` and `@target` stand for the first of each. */
  async run(code: string): Promise<(Shown | OddsResult)[]> {
    const pointed = {
      "@selected": canvas.tokens?.controlled[0]?.actor,
      "@target": game.user.targets.first()?.actor,
    };
    const letters = lettersOf(code);
    const named =
      canvas.scene?.tokens.filter((token) =>
        namesOf(token).some((name) => letters.includes(lettersOf(name))),
      ) ?? [];
    const actors = [...named.map(({ actor }) => actor), ...partyActors()];
    const scene: Record<string, string[]> = {};
    for (const actor of partyActors()) scene[actor.uuid] = [nameOf(actor)];
    for (const token of named) {
      if (isPatient(token.actor))
        scene[token.actor.uuid] = [...(scene[token.actor.uuid] ?? []), ...namesOf(token)];
    }
    const resolved = code.replace(/@selected|@target/gi, (word) => {
      const actor = pointed[word.toLowerCase() as keyof typeof pointed];
      if (!actor) throw new Error(t("NobodyPointed", { word }));
      actors.push(actor);
      return actor.uuid;
    });
    const readings = snapshotsWithSurroundings(actors);
    return (await link.ask("execute_on_scene", { code: resolved, scene, readings })).results;
  },

  openChart(subject: Subject | null = ownCharacter()) {
    if (subject) openChart(actorOf(subject).uuid);
    else notify("warn", t("NoCharacter"));
  },

  openTreat(subject: Subject | null = ownCharacter()) {
    if (subject) openPalette(actorOf(subject));
    else notify("warn", t("NoCharacter"));
  },

  openParty() {
    if (game.user.isGM) openPartyWindow();
    else notify("warn", t("GmOnly"));
  },
};

export type Api = typeof api;

export function offerApi(): void {
  game.modules.get("suture").api = api;
  link.changed.listen(({ patients }) => patients.length && Hooks.callAll("suture.changed", patients));
  let wasUp: boolean | undefined;
  link.stateChanged.listen(() => {
    if (link.isUp === wasUp) return;
    wasUp = link.isUp;
    Hooks.callAll("suture.link", wasUp);
  });
  Hooks.on("chatMessage", (_, message) => {
    const code = /^\/suture(?:\s+([\s\S]*))?$/i.exec(typedText(message));
    if (code) runFromChat(code[1] ?? "").catch((error: Error) => notify("warn", error.message));
    return !code;
  });
  Hooks.callAll("suture.ready", api);
}

async function runFromChat(code: string): Promise<void> {
  const word = code.trim().toLowerCase();
  const help = /^(?:help|\?)(?:\s+(.*))?$/i.exec(code.trim());
  if (help) await openHelp(help[1] ?? "");
  else if (word === "treat") api.openTreat();
  else if (word === "chart" || (!word && !game.user.isGM)) api.openChart();
  else if (!word) api.openParty();
  else for (const result of await api.run(code)) present(result);
}

function present(result: Shown | OddsResult): void {
  if ("series" in result) void new OddsWindow(result as OddsResult).open();
  else openChart(result.id);
}

/** Foundry 14's chat box is a rich-text editor, and hands over paragraphs. */
function typedText(message: string): string {
  if (!message.startsWith("<p>")) return message.trim();
  const { body } = new DOMParser().parseFromString(message.replace(/<br>|<\/p>/g, "\n$&"), "text/html");
  return body.textContent.trim();
}
