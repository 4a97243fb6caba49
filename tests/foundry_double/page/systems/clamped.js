import { Hooks } from "../core/hooks.js";
import { setProperty } from "../core/utils.js";
import { Actor } from "../documents/actor.js";
import { TokenDocument } from "../documents/scene.js";

const HP = "system.attributes.hp";
const REST_MINUTES = { short: 60, long: 480 };
const CONDITIONS = [
  ["dead", "skull"],
  ["bleeding", "blood"],
  ["blinded", "blind"],
  ["burning", "fire"],
  ["diseased", "biohazard"],
  ["exhaustion", "downgrade"],
  ["frightened", "terror"],
  ["incapacitated", "silenced"],
  ["paralyzed", "paralysis", "incapacitated"],
  ["poisoned", "poison"],
  ["prone", "falling"],
  ["restrained", "net"],
  ["stable", "regen"],
  ["stunned", "daze", "incapacitated"],
  ["unconscious", "unconscious", "incapacitated"],
];

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

class ClampedActor extends Actor {
  /** Also what a chat card calls to preview damage. */
  calculateDamage(given, options = {}) {
    const damages = structuredClone(given);
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    for (const damage of damages) {
      damage.value = Math.trunc(
        damage.value * (options.multiplier ?? 1) * this._susceptibility(damage, options),
      );
    }
    damages.amount = damages.reduce((sum, { value }) => sum + value, 0);
    return Hooks.call("dnd5e.calculateDamage", this, damages, options) && damages;
  }

  async applyDamage(given, options = {}) {
    if (typeof given === "number") options.ignore ??= true;
    const damages = this.calculateDamage(typeof given === "number" ? [{ value: given }] : given, options);
    if (!damages) return this;
    const { amount } = damages;
    const { value, max, temp } = this.system.attributes.hp;
    const absorbed = clamp(amount, 0, temp);
    const updates = {
      [`${HP}.temp`]: temp - absorbed,
      [`${HP}.value`]: clamp(value - amount + absorbed, 0, max),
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
    return this._rest("short", "Short", config);
  }

  longRest(config) {
    return this._rest("long", "Long", config);
  }

  prepareData() {
    super.prepareData();
    const { attributes, abilities } = this.system;
    attributes.hp.effectiveMax = attributes.hp.max;
    abilities.con.mod = Math.floor((abilities.con.value - 10) / 2);
  }

  _susceptibility({ type }, { ignore }) {
    if (type === "healing") return -1;
    if (ignore === true) return 1;
    const has = (trait) => this.system.traits[trait].value.includes(type);
    return (has("di") ? 0 : 1) * (has("dr") ? 0.5 : 1) * (has("dv") ? 2 : 1);
  }

  async _rest(type, label, given) {
    const config = { type, duration: REST_MINUTES[type], advanceTime: false, ...given };
    if (!Hooks.call(`dnd5e.pre${label}Rest`, this, config)) return undefined;
    if (!Hooks.call(`dnd5e.${type}Rest`, this, config)) return undefined;
    const updateData = type === "long" ? { [`${HP}.value`]: this.system.attributes.hp.max } : {};
    const result = { type, longRest: type === "long", updateData };
    if (!Hooks.call("dnd5e.preRestCompleted", this, result, config)) return result;
    await this.update(result.updateData, { isRest: true });
    if (config.advanceTime && game.user.isGM) await game.time.advance(60 * config.duration);
    Hooks.callAll("dnd5e.restCompleted", this, result, config);
    return result;
  }

  async _preUpdate(_changed, options) {
    setProperty(options, "dnd5e.hp", { ...this.system.attributes.hp });
  }

  _cleanChanges(changes) {
    const hp = changes.system?.attributes?.hp;
    if (hp && "value" in hp)
      hp.value = clamp(Math.round(hp.value), 0, hp.max ?? this.system.attributes.hp.max);
    return super._cleanChanges(changes);
  }

  _onUpdate(changed, options, userId) {
    if (!changed.system?.attributes?.hp || options.isRest) return;
    const hp = this.system.attributes.hp.value - options.dnd5e.hp.value;
    const temp = this.system.attributes.hp.temp - options.dnd5e.hp.temp;
    const total = hp + temp;
    if (!total) return;
    Hooks.callAll(
      total > 0 ? "dnd5e.healActor" : "dnd5e.damageActor",
      this,
      { hp, temp, total },
      changed,
      userId,
    );
  }
}

class ClampedToken extends TokenDocument {
  getBarAttribute(barName, options) {
    const bar = super.getBarAttribute(barName, options);
    if (bar?.attribute === "attributes.hp") bar.value += this.actor.system.attributes.hp.temp;
    return bar;
  }
}

/** Like dnd5e 5.3, with its hook names. */
export const system = {
  title: "Clamped",
  bar: "attributes.hp",
  template: () => ({
    abilities: { con: { value: 10 } },
    attributes: { hp: { value: 10, max: 10, temp: 0 } },
    traits: { di: { value: [] }, dr: { value: [] }, dv: { value: [] } },
  }),
  init() {
    CONFIG.Actor.documentClass = ClampedActor;
    CONFIG.Token.documentClass = ClampedToken;
    CONFIG.time.roundTime = 6;
    // Late, so that a status registered in a module's init hook is lost.
    Hooks.once("i18nInit", () => {
      CONFIG.statusEffects = CONDITIONS.map(([id, icon, ...statuses]) => ({
        id,
        _id: `dnd5e${id}`.padEnd(16, "0").slice(0, 16),
        name: id[0].toUpperCase() + id.slice(1),
        img: `icons/svg/${icon}.svg`,
        statuses,
      }));
    });
  },
};
