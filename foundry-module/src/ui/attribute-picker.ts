// Where an unknown game system keeps HP and stats, picked from what its sheets really hold.

import type { Overview } from "../base/protocol";
import { attributes, isRunning, setAttributes } from "../base/settings";
import { t } from "../base/text";
import { namesakesOf, numbersIn } from "../foundry/attribute-names";
import { gameSystem } from "../foundry/game-system";
import { PENALTIES } from "../foundry/gauges";
import { asOnSheet, type Bar, hpOf } from "../foundry/hp";
import { type Child, h, labelled, note, select } from "../views/dom";

const MOST_SAMPLES = 25;
const MOST_PREVIEWED = 3;

export function attributePicker({ has_hp, vocabulary, gauges }: Overview, redraw: () => void): Child[] {
  const samples = sampleActors();
  const shown = has_hp ? preview(samples) : h("p", {}, t("RulesWithoutHp"));
  if (gameSystem().hp) return [note(t("KnownSystem", { system: game.system.title })), shown];

  const found = new Map<string, string>();
  for (const actor of samples.toReversed()) {
    for (const [path, value] of numbersIn(actor.system)) {
      found.set(path, `${path.replaceAll(".", " › ")} (${actor.name}: ${value})`);
    }
  }
  const picker = (
    name: string,
    label: string,
    none: string,
    value: string,
    save: (path: string) => Promise<void>,
    taken: string[] = [],
  ) => {
    const free = [...found.keys()].filter((path) => !taken.includes(path));
    const paths = [...new Set([...free, value])].filter(Boolean).sort();
    const list = select(name, [
      ["", none],
      ...paths.map((path): [string, string] => [path, found.get(path) ?? path]),
    ]);
    list.value = value;
    list.addEventListener("change", () => save(list.value).then(redraw));
    return labelled(label, list);
  };
  const { hp, maxHp, stats, gauges: written } = attributes();
  const numbers = vocabulary.stats.filter(({ is_flag }) => !is_flag);
  const sourceOf = (stat: string) =>
    stats[stat] ?? (namesakesOf(stat).length === 1 ? (namesakesOf(stat)[0] ?? "") : "");
  // Nothing is both read and written, or each wound would lower its own stat again.
  const writtenTo = Object.values(written);
  const hpPaths = has_hp ? samples.flatMap((actor) => hpOf(actor)?.path.replace(/^system\./, "") ?? []) : [];
  const inUse = [maxHp, ...hpPaths, ...numbers.map(({ id }) => sourceOf(id)), ...writtenTo];
  const statPickers = numbers.map(({ id, label }) => {
    const save = (path: string) => setAttributes({ stats: { ...attributes().stats, [id]: path } });
    return picker(`stat-${id}`, label, t("OnTheChart"), sourceOf(id), save, writtenTo);
  });
  const labels = [...PENALTIES.map((id) => [id, t(`Gauges.${id}`)] as const), ...Object.entries(gauges)];
  const gaugePickers = labels.map(([id, label]) => {
    const save = (path: string) => setAttributes({ gauges: { ...attributes().gauges, [id]: path } });
    return picker(`gauge-${id}`, label, t("Gauges.Nowhere"), written[id] ?? "", save, inUse);
  });
  const matched = numbers.filter(({ id }) => !(id in stats) && sourceOf(id)).map(({ label }) => label);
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
    matched.length > 0 && note(t("MatchedByName", { stats: matched.join(", ") })),
    h(
      "details",
      { "data-key": "stats" },
      h("summary", {}, t("StatsFromSheet")),
      h("div", { class: "suture-fields" }, statPickers),
    ),
    h(
      "details",
      { "data-key": "gauges" },
      h("summary", {}, t("Gauges.Title")),
      note(t("Gauges.Hint")),
      h("div", { class: "suture-fields" }, gaugePickers),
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
