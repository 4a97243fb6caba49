// Suture's settings in Foundry. It is the one file in base/ that needs Foundry, so the shared views cannot use it.

import type { World } from "./protocol";
import { Signal } from "./signal";

export const DEFAULT_PORT = 30417;

/** Paths under an actor's `system`, picked by the GM. An empty HP means the token's first bar. */
export interface Attributes {
  hp: string;
  maxHp: string;
  /** Whether the bar counts HP down or damage up. Empty until the GM has seen the question. */
  direction: "" | "down" | "up";
  /** By stat. One that is left out is matched by name, and an empty path reads nothing. */
  stats: Record<string, string>;
  /** By gauge, where it is written. */
  gauges: Record<string, string>;
}

export const campaignChanged = new Signal();
export const attributesChanged = new Signal();
export const notesChanged = new Signal();

export function registerSettings(): void {
  const text = { config: false, type: String, default: "" } as const;
  const address = `ws://127.0.0.1:${DEFAULT_PORT}`;
  game.settings.register("suture", "address", { ...text, scope: "client", default: address });
  // Only a client setting stays in this browser. Every other scope reaches the players.
  game.settings.register("suture", "token", { ...text, scope: "client" });
  game.settings.register("suture", "sealKeys", { ...text, scope: "client" });

  const world = { config: false, scope: "world" } as const;
  game.settings.register("suture", "campaign", { ...text, ...world, onChange: () => campaignChanged.emit() });
  game.settings.register("suture", "serial", { ...text, ...world });
  game.settings.register("suture", "sealLock", { ...text, ...world });
  game.settings.register("suture", "detour", { ...text, ...world });
  game.settings.register("suture", "formerCampaigns", { ...text, ...world });
  game.settings.register("suture", "notes", { ...text, ...world, onChange: () => notesChanged.emit() });
  game.settings.register("suture", "running", {
    ...world,
    type: Boolean,
    default: false,
    onChange: () => campaignChanged.emit(),
  });
  game.settings.register("suture", "attributes", {
    ...text,
    ...world,
    onChange: () => attributesChanged.emit(),
  });
  game.settings.register("suture", "concentration", { ...world, type: Boolean, default: false });
}

/** Until a GM has finished setting it up, Suture touches nothing in the world. */
export function isRunning(): boolean {
  return game.settings.get("suture", "running");
}

export function attributes(): Attributes {
  return {
    hp: "",
    maxHp: "",
    direction: "",
    stats: {},
    gauges: {},
    ...JSON.parse(game.settings.get("suture", "attributes") || "{}"),
  };
}

export async function setAttributes(changes: Partial<Attributes>): Promise<void> {
  await game.settings.set("suture", "attributes", JSON.stringify({ ...attributes(), ...changes }));
}

export function thisWorld(): World {
  const [serial, detour] = [game.settings.get("suture", "serial"), game.settings.get("suture", "detour")];
  return { id: game.world.id, serial, detour, title: game.world.title };
}

/** A campaign that this world has left, with what it needs to be known there again. */
export interface FormerCampaign {
  campaign: string;
  serial: string;
  /** When it was left, in milliseconds since 1970, and by which GM. */
  left: number;
  by: string;
}

/** The one left last comes first. */
export function formerCampaigns(): FormerCampaign[] {
  const all: FormerCampaign[] = JSON.parse(game.settings.get("suture", "formerCampaigns") || "[]");
  return all.filter(({ campaign }) => campaign !== game.settings.get("suture", "campaign"));
}

/** Every change of campaign goes through here, so that the world never forgets the one that it had. */
export async function switchCampaign(campaign: string): Promise<void> {
  const former = formerCampaigns();
  const leaving = game.settings.get("suture", "campaign");
  if (leaving) {
    const left = { campaign: leaving, serial: thisWorld().serial, left: Date.now(), by: game.user.name };
    await game.settings.set("suture", "formerCampaigns", JSON.stringify([left, ...former]));
  }
  const returning = former.find((each) => each.campaign === campaign);
  if (returning) {
    await game.settings.set("suture", "detour", foundry.utils.randomID());
    await game.settings.set("suture", "serial", returning.serial);
  }
  if (game.settings.get("suture", "notes")) await game.settings.set("suture", "notes", "");
  // Last, since this restarts the link in every GM's tab.
  await game.settings.set("suture", "campaign", campaign);
}
