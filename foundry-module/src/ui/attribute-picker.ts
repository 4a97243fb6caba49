// Where an unknown game system keeps HP and stats, picked from what its sheets really hold.

import type { Overview } from "../base/protocol";
import { attributes, isRunning, setAttributes } from "../base/settings";
import { t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { asOnSheet, type Bar, hpOf, toNumber } from "../foundry/hp";
import { type Child, h, labelled, note, select } from "../views/dom";

const MOST_SAMPLES = 25;
const MOST_PREVIEWED = 3;
const DEEPEST = 5;

export function attributePicker({ has_hp, vocabulary }: Overview, redraw: () => void): Child[] {
  const samples = sampleActors();
  const shown = has_hp ? preview(samples) : h("p", {}, t("RulesWithoutHp"));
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
    has_hp && directionChoice(samples, redraw),
    shown,
    h(
      "details",
      { "data-key": "stats" },
      h("summary", {}, t("StatsFromSheet")),
      h("div", { class: "suture-fields" }, statPickers),
    ),
  ];
}

/** What the GM has said, or until then, what the sheets suggest: most creatures are unhurt. */
export function barDirection(samples = sampleActors()): "down" | "up" {
  const { direction } = attributes();
  if (direction || isRunning()) return direction || "down";
  const bars = samples.flatMap((actor) => hpOf(actor, "down") ?? []).filter(({ max }) => max);
  const count = (test: (bar: Bar) => boolean) => bars.filter(test).length;
  return count(({ value }) => value === 0) > count(({ value, max }) => value === max) ? "up" : "down";
}

function sampleActors(): Actor[] {
  const selected = (canvas.tokens?.controlled ?? []).flatMap(({ actor }) => actor ?? []);
  return [...new Set([...selected, ...game.actors])]
    .toSorted((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner))
    .slice(0, MOST_SAMPLES);
}

function directionChoice(samples: Actor[], redraw: () => void): Child {
  if (!samples.some((actor) => hpOf(actor)?.max)) return null;
  const choice = (direction: "down" | "up") => {
    const checked = direction === barDirection(samples);
    const radio = h("input", { type: "radio", name: "direction", value: direction, checked });
    radio.addEventListener("change", () => setAttributes({ direction }).then(redraw));
    return h("label", { class: "suture-option" }, radio, t(`Direction.${direction}`));
  };
  const group = { role: "radiogroup", "aria-label": t("WhichDirection") };
  return h("div", group, h("p", {}, t("WhichDirection")), choice("down"), choice("up"));
}

function preview(samples: Actor[]): HTMLElement {
  const direction = barDirection(samples);
  const lines = samples.flatMap((actor) => {
    const bar = hpOf(actor, direction);
    if (!bar) return [];
    const facts = { name: actor.name, hp: bar.value, max: bar.max ?? "?" };
    const tick = { from: asOnSheet(bar, bar.value), to: asOnSheet(bar, Math.max(0, bar.value - 1)) };
    const outcome = !bar.writable ? t("HpReadOnly") : bar.value <= 0 ? t("HpAlreadyDown") : t("HpTick", tick);
    return `${t("HpExample", facts)} ${gameSystem().hp ? "" : outcome}`.trim();
  });
  const shown = lines.slice(0, gameSystem().hp ? 1 : MOST_PREVIEWED);
  return h(
    "div",
    { class: "suture-bar-preview" },
    (shown.length ? shown : [t("NoHpExample")]).map((line) => h("p", {}, line)),
  );
}

function* numbersIn(data: object, prefix: string): Generator<[string, number]> {
  for (const [key, value] of Object.entries(data)) {
    const number = toNumber(value);
    if (number !== null) yield [prefix + key, number];
    else if (value?.constructor === Object && prefix.split(".").length < DEEPEST)
      yield* numbersIn(value, `${prefix}${key}.`);
  }
}
