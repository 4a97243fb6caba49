// A temporary actor, two hidden tokens and a combat, which the rest of the module ignores.

import { t } from "../base/text";
import { hpOf } from "../foundry/hp";
import { isSelfCheck } from "../foundry/patients";

export interface Stage {
  base: Actor;
  token: TokenDocument;
  /** The token's own actor. */
  copy: Actor;
  combat: Combat;
}

/** Resolves to whether the assumption holds, or to null where it does not apply. */
export type Probe = (stage: Stage) => Promise<boolean | null>;

const FLAGS = { suture: { selfCheck: true } };
const HOOK_PATIENCE_MS = 1500;
const ANSWER_MS = 500;

/** Wait for the writes that Foundry, a game system or a module makes in answer to ours. */
export function letOthersAnswer(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
}

/** The arguments of the first such hook that `act` sets off, or none if there is none. */
export async function whileHooked(
  hook: string,
  act: () => Promise<unknown>,
): Promise<(object | undefined)[]> {
  let id = 0;
  const heard = new Promise<object[]>((resolve) => {
    id = Hooks.once(hook as "ready", (...given: object[]) => resolve(given));
  });
  try {
    await act();
    return await Promise.race([
      heard,
      new Promise<[]>((resolve) => setTimeout(resolve, HOOK_PATIENCE_MS, [])),
    ]);
  } finally {
    Hooks.off(hook as "ready", id);
  }
}

/** Everything is removed again, also if `play` throws. */
export async function onStage(play: (stage: Stage) => Promise<void>): Promise<void> {
  const scene = canvas.scene;
  // A copy of one of the world's own, since only the game system knows what a valid creature holds.
  const models = game.actors.filter((actor) => (hpOf(actor)?.value ?? 0) > 2);
  const model = models.find((actor) => !actor.hasPlayerOwner) ?? models[0] ?? game.actors.contents[0];
  if (!scene || !model) throw new Error(t("CheckNeeds"));

  const made: ({ delete(): Promise<unknown> } | undefined)[] = [];
  const time = game.time.worldTime;
  // A game system may announce each hit and each turn to everyone.
  const hush = Hooks.on("preCreateChatMessage", ({ speaker }) => {
    const actor = game.actors.get(speaker.actor ?? "");
    return !(actor && isSelfCheck(actor));
  });
  try {
    const name = t("CheckActor");
    const source = {
      ...model.toObject(),
      _id: null,
      name,
      ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE },
      effects: [],
      flags: FLAGS,
    };
    const base = await Actor.implementation.create(source as Actor.CreateData);
    made.push(base);
    const placing = {
      ...model.toObject().prototypeToken,
      name,
      actorId: base?.id,
      actorLink: false,
      hidden: true,
    };
    const tokens = await scene.createEmbeddedDocuments("Token", [placing, placing] as never[]);
    made.push(...tokens);
    const combat = await Combat.implementation.create({ scene: scene.id, flags: FLAGS } as Combat.CreateData);
    made.push(combat);
    const [token] = tokens;
    if (!base || !token?.actor || !combat) throw new Error(t("CheckRefused"));
    const fighters = tokens.map(({ id, actorId }, index) => ({
      tokenId: id,
      sceneId: scene.id,
      actorId,
      hidden: true,
      initiative: 2 - index,
    }));
    await combat.createEmbeddedDocuments("Combatant", fighters);
    await combat.update({ round: 1, turn: 0 });
    await play({ base, token, copy: token.actor, combat });
    // A module may still be marking the creature as dead.
    await letOthersAnswer();
  } finally {
    for (const document of made.toReversed()) await document?.delete();
    Hooks.off("preCreateChatMessage", hush);
    // Only a system that gives each turn a length has moved it, and Previous Turn should have moved it back.
    if (CONFIG.time.turnTime && game.time.worldTime !== time)
      await game.time.advance(time - game.time.worldTime);
  }
}
