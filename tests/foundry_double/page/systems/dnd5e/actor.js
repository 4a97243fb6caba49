import { setup } from "../../core/connection.js";
import { Hooks } from "../../core/hooks.js";
import { deepClone, getProperty, setProperty } from "../../core/utils.js";
import { Actor } from "../../documents/actor.js";
import { rest } from "./rests.js";
import { applyChange5e, prepareDerived } from "./sheet.js";

const HP = "system.attributes.hp";

export const staticId = (id) => `dnd5e${id}`.padEnd(16, "0").slice(0, 16);

function afterTraits(traits, { type, value }, { ignore, multiplier = 1 }) {
  const has = (trait) => ignore !== true && traits[trait].value.has(type);
  if (has("di")) return 0;
  const resisted = has("dr") ? Math.trunc((value * multiplier) / 2) : value * multiplier;
  return resisted * (has("dv") ? 2 : 1) * (type === "healing" ? -1 : 1);
}

export class Actor5e extends Actor {
  /** Also what a chat card calls to preview damage. */
  calculateDamage(given, options = {}) {
    const damages = Object.assign(deepClone(given), { amount: 0, temp: 0, tempMax: 0 });
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    for (const damage of damages) {
      damage.value = afterTraits(this.system.traits, damage, options);
      damages[damage.type === "temphp" ? "temp" : "amount"] += damage.value;
    }
    damages.amount = Math.trunc(damages.amount);
    return Hooks.call("dnd5e.calculateDamage", this, damages, options) && damages;
  }

  async applyDamage(given, options = {}) {
    const { hp } = this.system.attributes;
    if (!hp) return this;
    if (typeof given === "number") options.ignore ??= true;
    const damages = this.calculateDamage(typeof given === "number" ? [{ value: given }] : given, options);
    if (!damages) return this;
    const { amount } = damages;
    const absorbed = Math.min(Math.max(amount, 0), hp.temp);
    const updates = {
      [`${HP}.temp`]: Math.max(hp.temp - absorbed, damages.temp),
      [`${HP}.tempmax`]: this._source.system.attributes.hp.tempmax,
      [`${HP}.value`]: Math.min(Math.max(hp.value - amount + absorbed, 0), hp.effectiveMax),
    };
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    const bar = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
    if (!Hooks.call("modifyTokenAttribute", bar, updates)) return this;
    // The options stop here, as in dnd5e.
    await this.update(updates);
    Hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  }

  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    if (attribute !== "attributes.hp") return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    const { hp } = this.system.attributes;
    return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value, { isDelta });
  }

  shortRest(config) {
    return rest(this, { ...config, type: "short" });
  }

  longRest(config) {
    return rest(this, { ...config, type: "long" });
  }

  prepareData() {
    for (const trait of Object.values(this.system.traits ?? {})) trait.value = new Set(trait.value);
    super.prepareData();
    if (this.type !== "group") prepareDerived(this);
    else
      this.system.members = this.system.members.map(({ actor: id }) => ({
        get actor() {
          return game.actors.get(id);
        },
      }));
  }

  _applyChange(change) {
    applyChange5e(this, change);
  }

  async _preUpdate(changed, options) {
    const { hp } = this.system.attributes;
    if (!hp) return;
    if (hp.value <= 0 && getProperty(changed, `${HP}.value`) > 0) {
      changed.system.attributes.death = { success: 0, failure: 0 };
    }
    setProperty(options, "dnd5e.hp", { ...hp });
  }

  /** More than the maximum can be stored; only prepared data is capped. */
  _cleanChanges(changes) {
    const hp = getProperty(changes, HP);
    if (hp && "value" in hp) hp.value = Math.max(Math.round(hp.value), 0);
    return super._cleanChanges(changes);
  }

  async _onUpdate(changed, options, userId) {
    if (!getProperty(changed, HP) || this.type === "group") return;
    const mine = userId === game.userId;
    // So on the initiator the hooks below come after updateActor, and elsewhere before it.
    if (mine) await this._markBloodied();
    if (options.isRest || !options.dnd5e?.hp) return;
    const now = this.system.attributes.hp;
    const [hp, temp] = ["value", "temp"].map((key) => now[key] - options.dnd5e.hp[key]);
    const total = hp + temp;
    if (!total) return;
    if (mine && total < 0 && options.dnd5e.concentrationCheck !== false) this._promptConcentration();
    Hooks.callAll(`dnd5e.${total > 0 ? "heal" : "damage"}Actor`, this, { hp, temp, total }, changed, userId);
  }

  _markBloodied() {
    const { value, effectiveMax } = this.system.attributes.hp;
    if (!effectiveMax || !setup.quirks.dnd5e_marks_bloodied) return undefined;
    const _id = staticId("bloodied");
    if (value > effectiveMax / 2) return this.effects.get(_id)?.delete();
    if (this.effects.has(_id)) return undefined;
    const effect = { _id, name: "Bloodied", img: "icons/svg/degen.svg", statuses: ["bloodied"], showIcon: 2 };
    return this.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
  }

  _promptConcentration() {
    if (!this.statuses.has("concentrating")) return;
    ChatMessage.create({
      content: '<button type="button" data-action="concentration">Concentration</button>',
      speaker: ChatMessage.getSpeaker({ actor: this }),
      whisper: game.users.filter((user) => this.testUserPermission(user, "OWNER")),
    });
  }
}
