import { Hooks } from "../../core/hooks.js";
import { getProperty, setProperty } from "../../core/utils.js";
import { Actor } from "../../documents/actor.js";
import { applyDamage, calculateDamage } from "./damage.js";
import { RELEASE } from "./release.js";
import { rest } from "./rests.js";
import { applyChange5e, prepareDerived } from "./sheet.js";
import { revertOriginalForm, transformInto } from "./transformation.js";

const HP = "system.attributes.hp";

export const staticId = (id) => `dnd5e${id}`.padEnd(16, "0").slice(0, 16);

/** documents/actor/actor.mjs */
export class Actor5e extends Actor {
  get isPolymorphed() {
    return this.getFlag("dnd5e", "isPolymorphed") || false;
  }

  calculateDamage(damages, options = {}) {
    return calculateDamage(this, damages, options);
  }

  applyDamage(damages, options = {}) {
    return applyDamage(this, damages, options);
  }

  /** A plain update, with no damage hook. */
  async applyTempHP(amount) {
    return amount > (this.system.attributes.hp.temp ?? 0) ? this.update({ [`${HP}.temp`]: amount }) : this;
  }

  /** The bar shows HP and temporary HP together, and a number typed there is read so. */
  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    if (attribute !== "attributes.hp") return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    const { hp } = this.system.attributes;
    return this.applyDamage(
      isDelta ? -value : hp.value + hp.temp - value,
      RELEASE.isDelta ? { isDelta } : {},
    );
  }

  shortRest(config) {
    return rest(this, { ...config, type: "short" });
  }

  longRest(config) {
    return rest(this, { ...config, type: "long" });
  }

  transformInto(source, settings) {
    return transformInto(this, source, settings);
  }

  revertOriginalForm() {
    return revertOriginalForm(this);
  }

  prepareData() {
    Object.defineProperty(this.system, "_source", { value: this._source.system, configurable: true });
    const { size, ...lists } = this.system.traits ?? {};
    for (const trait of Object.values(lists)) trait.value = new Set(trait.value);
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

  /** `preUpdateHP` in data/actor/templates/attributes.mjs: it notes the prepared HP, and clamps nothing. */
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

  /** `onUpdateHP`, in the same file. */
  async _onUpdate(changed, options, userId) {
    if (!getProperty(changed, HP) || this.type === "group") return;
    const mine = userId === game.userId;
    // So on the initiator the hooks below come after updateActor, and elsewhere before it.
    if (mine) await this._markBloodied();
    if (options.isRest || options.isAdvancement || !options.dnd5e?.hp) return;
    const now = this.system.attributes.hp;
    const [hp, temp] = ["value", "temp"].map((key) => now[key] - options.dnd5e.hp[key]);
    const total = hp + temp;
    if (!total) return;
    this._displayTokenEffect(total);
    const hurt = total < 0 && (temp < 0 || now.value < now.effectiveMax);
    if (mine && hurt && options.dnd5e.concentrationCheck !== false) this._promptConcentration();
    Hooks.callAll(`dnd5e.${total > 0 ? "heal" : "damage"}Actor`, this, { hp, temp, total }, changed, userId);
  }

  /** In documents/actor/actor.mjs. */
  _displayTokenEffect(total) {
    for (const token of this.isToken ? [this.token] : this.getActiveTokens(true, true)) {
      if (!token.object?.visible || token.isSecret) continue;
      canvas.interface.createScrollingText(token.object.center, total > 0 ? `+${total}` : `${total}`);
    }
  }

  /** `updateBloodied`, in the same file. */
  _markBloodied() {
    const { value, effectiveMax } = this.system.attributes.hp;
    if (!effectiveMax || game.settings.get("dnd5e", "bloodied") === "none") return undefined;
    const _id = staticId("bloodied");
    if (value > effectiveMax * CONFIG.DND5E.bloodied.threshold) return this.effects.get(_id)?.delete();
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
