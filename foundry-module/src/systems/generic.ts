// Any game system: HP and stats are wherever the GM has said, and penalties are only shown.

import { attributes } from "../base/settings";
import type { GameSystem } from "../foundry/game-system";
import { toNumber } from "../foundry/hp";
import { wholeNumbers } from "./common";
import { asEffect, flaggedIds, keepOnly } from "./effects";

export const generic: GameSystem = {
  hp: null,
  hasDyingAndRest: false,
  hasConcentration: false,
  appliesImpairments: false,
  readStats: (actor) =>
    wholeNumbers(
      Object.fromEntries(
        Object.entries(attributes().stats).map(([stat, path]) => [
          `stat:${stat}`,
          path && toNumber(foundry.utils.getProperty(actor.system, path)),
        ]),
      ),
    ),
  watch() {},
  storedAt: (_, path) => path,
  numberOnSheet: (actor, path) => toNumber(foundry.utils.getProperty(actor, path)),
  causeOf: () => null,
  announcesAmounts: false,
  presentForm: (actor) => actor,
  isCastOff: () => false,
  writeOptions: () => ({}),
  ourStatuses: (actor) => flaggedIds(actor.effects),
  show: (actor, statuses) =>
    keepOnly(actor, "ActiveEffect", () => statuses.map((status) => asEffect(actor, status))),
};
