import { setup } from "../core/connection.js";
import { Document } from "./document.js";

export class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = () => ({
    name: null,
    actorId: null,
    sceneId: null,
    tokenId: null,
    defeated: false,
    hidden: false,
    initiative: null,
  });

  static async _afterOperation(_combatants, { owedPosition }, combat) {
    if (!owedPosition || !game.user.isGM) return;
    const announced = setup.quirks.resort_fires_turn_change || "round" in owedPosition;
    await combat.update(owedPosition, announced ? {} : { turnEvents: false });
  }

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }

  get name() {
    return this._source.name || this.token?.name || this.actor?.name || "Unknown";
  }

  get img() {
    return this.token?.texture.src ?? "icons/svg/mystery-man.svg";
  }

  get isNPC() {
    return !this.hasPlayerOwner;
  }

  get players() {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }

  get visible() {
    return !this.hidden || this.isOwner;
  }

  get isDefeated() {
    const dead = this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED) ?? false;
    return this.defeated || (setup.quirks.dead_status_defeats && dead);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}
