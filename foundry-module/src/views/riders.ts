// Riders, which are what a hit brings besides its damage: choosing those of an attack, and the list of attacks that
// have some.

import { platform } from "../base/platform";
import type { Attack, AttackList, Riders, Vocabulary } from "../base/protocol";
import { notify, t } from "../base/text";
import { command } from "./commands";
import { button, buttonRow, type Child, h, note, refill, titled } from "./dom";
import { LivePanel } from "./live-panel";

export const NONE: Riders = { afflictions: [], lodges: "" };

/** One thing that can be carried under the rules in force. */
export interface Rider {
  id: string;
  label: string;
  group: string;
  isObject: boolean;
}

export function ridersIn({ afflictions, hit_fields }: Vocabulary): Rider[] {
  const objects = hit_fields.find(({ id }) => id === "embedded")?.choices ?? [];
  return [
    ...afflictions.map((each) => ({ ...each, isObject: false })),
    ...objects.map((id) => ({ id, label: inWords(id), group: t("Lodges"), isObject: true })),
  ];
}

function inWords(id: string): string {
  return id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export function has({ afflictions, lodges }: Riders, { id, isObject }: Rider): boolean {
  return isObject ? lodges === id : afflictions.includes(id);
}

export function toggled(riders: Riders, rider: Rider): Riders {
  const [was, others] = [has(riders, rider), riders.afflictions.filter((id) => id !== rider.id)];
  if (rider.isObject) return { ...riders, lodges: was ? "" : rider.id };
  return { ...riders, afflictions: was ? others : [...others, rider.id] };
}

export function byGroup(riders: Rider[]): [string, Rider[]][] {
  const groups = [...new Set(riders.map(({ group }) => group))];
  return groups.map((group) => [group, riders.filter((each) => each.group === group)]);
}

function describe({ afflictions, lodges }: Riders, vocabulary: Vocabulary): string {
  const known = ridersIn(vocabulary);
  const word = (id: string, isObject: boolean) => {
    const rider = known.find((each) => each.id === id && each.isObject === isObject);
    const what = isObject ? t("ObjectLodges", { object: inWords(id) }) : (rider?.label ?? inWords(id));
    return rider ? what : t("NotInTheseRules", { what });
  };
  const words = [...afflictions.map((id) => word(id, false)), ...(lodges ? [word(lodges, true)] : [])];
  return words.join(", ") || t("CarriesNothing");
}

/** `attack` is its id, or null for everything of that name. `done` is called once something has been chosen. */
export function attackView(name: string, attack: string | null, done: () => void): LivePanel<AttackList> {
  const body = h("div", { class: "suture-column suture-riders" });
  const panel = new LivePanel(
    () => platform.link.ask("attacks", { name, attack }),
    ({ attacks, chosen, vocabulary }) => {
      const [now, known] = [chosen?.riders ?? NONE, ridersIn(vocabulary)];
      const choose = async (riders: Riders) => {
        if (!(await command("set_attack", { name, attack, riders }))) return;
        notify("info", t("NowCarries", { name, what: describe(riders, vocabulary) }));
        done();
      };
      const chip = (rider: Rider) =>
        button({ "aria-pressed": String(has(now, rider)) }, () => choose(toggled(now, rider)), rider.label);
      refill(
        body,
        note(known.length ? t(attack ? "CarriesHint" : "CarriesByNameHint", { name }) : t("NothingToCarry")),
        byGroup(known).map(([group, riders]) => titled(group, buttonRow(riders.map(chip)))),
        attackList(attacks, vocabulary),
      );
    },
  );
  panel.start(body);
  return panel;
}

export function attackList(attacks: Attack[], vocabulary: Vocabulary): Child {
  const row = ({ id, name, riders }: Attack) =>
    h(
      "li",
      { class: "suture-row" },
      h("span", { class: "suture-grow" }, h("strong", {}, name), `: ${describe(riders, vocabulary)}`),
      button({}, () => command("set_attack", { attack: id, name, riders: NONE }), t("RemoveAttack")),
    );
  return attacks.length > 0 && titled(t("Attacks"), h("ul", { class: "suture-attacks" }, attacks.map(row)));
}
