// Any game system: HP are where the GM has said, and stats there or under their own names.

import { attributes } from "../base/settings";
import { statsOn, watchAttributeNames } from "../foundry/attribute-names";
import type { GameSystem } from "../foundry/game-system";
import { toNumber } from "../foundry/hp";
import { asEffect, flaggedIds, keepOnly } from "./effects";

/** These mean the same in any game system that has them. Its `stunned` often takes far more than an action. */
const SAME_ANYWHERE = ["bleeding", "prone", "unconscious"];

export const generic: GameSystem = {
  hp: null,
  hasDyingAndRest: false,
  hasConcentration: false,
  appliesImpairments: false,
  readStats: (actor) => ({
    ...Object.fromEntries(statsOn(actor).map(([stat, value]) => [`stat:${stat}`, value])),
    ...(Object.values(attributes().gauges).some(Boolean) && { gauges: 1 }),
  }),
  traits: () => [],
  kits: () => [],
  watch: watchAttributeNames,
  storedAt: (_, path) => path,
  numberOnSheet: (actor, path) => toNumber(foundry.utils.getProperty(actor, path)),
  causeOf: () => null,
  announcesAmounts: false,
  floatsHp: () => false,
  presentForm: (actor) => actor,
  isCastOff: () => false,
  writeOptions: () => ({}),
  ourStatuses: (actor) => flaggedIds(actor.effects),
  show: (actor, statuses) =>
    keepOnly(actor, "ActiveEffect", () =>
      statuses.map((status) =>
        asEffect(
          actor,
          status,
          SAME_ANYWHERE.find((id) => id === status.condition),
        ),
      ),
    ),
  conditionNote: () => "PenaltyDisplayed",
};
