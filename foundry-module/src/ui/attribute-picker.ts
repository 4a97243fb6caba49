// Where an unknown game system keeps HP and stats, picked from what its sheets really hold.

import type { Overview } from "../protocol";
import { attributes, setAttributes } from "../settings";
import { gameSystem } from "../systems/current";
import { hpOf } from "../table/bars";
import { toNumber } from "../table/numbers";
import { t } from "../text";
import { type Child, h, labelled, note, select } from "./dom";

const MOST_SAMPLES = 25;
const DEEPEST = 5;

export function attributePicker({ has_hp, vocabulary }: Overview, redraw: () => void): Child[] {
  const samples = [
    ...new Set([...(canvas.tokens?.controlled ?? []).flatMap(({ actor }) => actor ?? []), ...game.actors]),
  ]
    .toSorted((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner))
    .slice(0, MOST_SAMPLES);
  const example = samples.map((actor) => ({ name: actor.name, bar: hpOf(actor) })).find(({ bar }) => bar);
  const confirmation = example?.bar
    ? t("HpExample", { name: example.name, hp: example.bar.value, max: example.bar.max ?? "?" })
    : t("NoHpExample");
  const shown = h("p", {}, has_hp ? confirmation : t("RulesWithoutHp"));
  if (gameSystem().hp) return [note(t("KnownSystem", { system: game.system.title })), shown];

  const found = new Map<string, string>();
  for (const actor of samples.toReversed()) {
    for (const [path, value] of numbersIn(actor.system, "")) {
      found.set(path, `${path.replaceAll(".", " › ")} (${actor.name}: ${value})`);
    }
  }
  const picker = (
    name: string,
    label: string,
    none: string,
    value: string,
    save: (path: string) => Promise<void>,
  ) => {
    const paths = [...new Set([...found.keys(), value])].filter(Boolean).sort();
    const list = select(name, [
      ["", none],
      ...paths.map((path): [string, string] => [path, found.get(path) ?? path]),
    ]);
    list.value = value;
    list.addEventListener("change", () => save(list.value).then(redraw));
    return labelled(label, list);
  };
  const { hp, maxHp, stats } = attributes();
  const statPickers = vocabulary.stats
    .filter(({ is_flag }) => !is_flag)
    .map(({ id, label }) =>
      picker(`stat-${id}`, label, t("OnTheChart"), stats[id] ?? "", (path) =>
        setAttributes({ stats: { ...attributes().stats, [id]: path } }),
      ),
    );
  return [
    has_hp &&
      h(
        "div",
        { class: "suture-row" },
        picker("hp", t("TrueHp"), t("FirstBar"), hp, (path) => setAttributes({ hp: path })),
        hp && picker("max-hp", t("MaxHp"), t("HighestSeen"), maxHp, (path) => setAttributes({ maxHp: path })),
      ),
    shown,
    h(
      "details",
      { "data-key": "stats" },
      h("summary", {}, t("StatsFromSheet")),
      h("div", { class: "suture-fields" }, statPickers),
    ),
  ];
}

function* numbersIn(data: object, prefix: string): Generator<[string, number]> {
  for (const [key, value] of Object.entries(data)) {
    const number = toNumber(value);
    if (number !== null) yield [prefix + key, number];
    else if (value?.constructor === Object && prefix.split(".").length < DEEPEST)
      yield* numbersIn(value, `${prefix}${key}.`);
  }
}
