// Using an item through one of its activities, and the messages that this leaves.
// dnd5e keeps an item's activities in a collection. Here they are a list, each with an `_id` and a `type`.
import { Hooks } from "../../core/hooks.js";
import { Roll } from "../../core/roll.js";
import { getProperty, mergeObject } from "../../core/utils.js";
import { ChatMessage } from "../../documents/chat-message.js";
import { DamageRoll, damageRolls, rollTypeOf } from "./damage.js";
import { consumeUse } from "./item.js";
import { RELEASE } from "./release.js";

/** dnd5e 6 keeps in `system` what 5 keeps in flags (data/chat-message/roll-message-data.mjs, e36e631a95). */
const stored = (data) => (RELEASE.messageTypes ? { system: data } : { flags: { dnd5e: data } });
const ORIGIN = RELEASE.messageTypes ? "origin" : "originatingMessage";

/** documents/chat-message.mjs */
export class ChatMessage5e extends ChatMessage {
  getAssociatedActor() {
    const { scene, token, actor } = this.speaker;
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor);
  }

  getAssociatedItem() {
    return fromUuidSync(this._stored("item.uuid")) ?? undefined;
  }

  getAssociatedActivity() {
    const item = this.getAssociatedItem();
    return item && activityOf(item, this._stored("activity.type"));
  }

  getOriginatingMessage() {
    return game.messages.get(this._stored(ORIGIN)) ?? this;
  }

  getAssociatedRolls(type) {
    return game.messages.filter((each) => each._stored(ORIGIN) === this.id && rollTypeOf(each) === type);
  }

  _stored(path) {
    return getProperty(RELEASE.messageTypes ? this.system : this.flags.dnd5e, path);
  }
}

/** Its first, or its first of that type. */
export function activityOf(item, type) {
  const activity = item.system.activities.find((each) => !type || each.type === type);
  return { ...activity, item };
}

function rolled(type, data, details = {}) {
  if (RELEASE.messageTypes) return { type, system: { ...data, ...details } };
  return stored({ ...data, messageType: "roll", roll: { type, ...details } });
}

/** `use` and `_createUsageMessage` in documents/activity/mixin.mjs. */
export async function postUsage(activity) {
  const speaker = ChatMessage.getSpeaker({ actor: activity.item.actor });
  const config = { data: mergeObject({ content: activity.item.name, speaker }, stored(aboutOf(activity))) };
  Hooks.callAll("dnd5e.preCreateUsageMessage", activity, config);
  return ChatMessage.create(config.data);
}

function aboutOf({ type, item }) {
  return { activity: { type }, item: { type: item.type, id: item.id, uuid: item.uuid } };
}

/**
 * A use, and then `rollDamage` in documents/activity/mixin.mjs and `rollAttack` in attack.mjs, whose message
 * alone names the ammunition. Returns the id of the damage or healing card, if there are `parts`.
 */
export async function useItem(actor, name, { parts, critical, activity: type, ammunition }) {
  const item = actor.items.find((each) => each.name === name);
  const activity = activityOf(item, type);
  const speaker = ChatMessage.getSpeaker({ actor });
  const usage = await postUsage(activity);
  if (item.system.uses?.max) await consumeUse(item);
  if (!parts) return null;

  const data = { ...aboutOf(activity), [ORIGIN]: usage.id };
  if (activity.type === "attack") {
    const shot = ammunition ? { ammunition: actor.items.find((each) => each.name === ammunition).id } : {};
    await new Roll("15").toMessage({ speaker, ...rolled("attack", data, shot) });
  }
  const kind = rolled(activity.type === "heal" ? "healing" : "damage", data);
  return (await DamageRoll.toMessage(damageRolls(parts, critical), { content: name, speaker, ...kind })).id;
}
