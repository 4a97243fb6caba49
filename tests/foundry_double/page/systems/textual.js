import { Actor } from "../documents/actor.js";

function asText(data) {
  const health = data.system?.health ?? {};
  for (const key of Object.keys(health)) health[key] = String(health[key]);
  return data;
}

class TextualActor extends Actor {
  async _preCreate() {
    this._adopt(asText(this.toObject()));
  }

  _cleanChanges(changes) {
    return asText(super._cleanChanges(changes));
  }
}

/** Like a sheet builder: hit points are stored as strings. */
export const system = {
  title: "Textual",
  bar: "health",
  template: () => ({
    health: { value: "10", max: "10" },
    props: { level: 3, motto: "Onward", stats: { might: "12", grit: "14" } },
  }),
  init() {
    CONFIG.Actor.documentClass = TextualActor;
  },
};
