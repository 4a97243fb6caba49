// Custom System Builder. Its bars are worked out afresh at every change, from fields kept under `props`.

import type { GameSystem } from "../foundry/game-system";
import { barOf } from "../foundry/hp";
import { expectWrite, noteCause } from "../foundry/write-causes";
import { typedInBar } from "../foundry/write-tags";
import { wrapActorMethod } from "./common";
import { generic } from "./generic";

const BAR = /^(system\.attributeBar\..+?)(\.value)?$/;

export const customSystemBuilder: GameSystem = {
  ...generic,

  /** Writing to a bar that has no field of its own would replace its formula. */
  storedAt(actor, path) {
    const bar = BAR.exec(path)?.[1];
    if (!bar) return path;
    const { key, editable } = (foundry.utils.getProperty(actor, bar) ?? {}) as {
      key?: string;
      editable?: boolean;
    };
    return key && editable ? `system.props.${key}` : null;
  },

  watch() {
    generic.watch();
    // It turns "-7" into the new value, stopped at 0, before Foundry's hook is called.
    wrapActorMethod<[string, number, boolean?]>("modifyTokenAttribute", async (actor, given, proceed) => {
      const [attribute, value, isDelta] = given;
      if (!isDelta) return proceed(...given);
      const cause = typedInBar(attribute, value);
      if (!cause.damage || barOf(actor)?.value !== 0) {
        return proceed(...given).finally(expectWrite(actor.uuid, () => cause));
      }
      // At 0 already, it finds nothing to write, so the damage needs a write of its own.
      const [result, changes] = [await proceed(...given), {}];
      noteCause(changes, cause);
      await actor.update(changes);
      return result;
    });
  },
};
