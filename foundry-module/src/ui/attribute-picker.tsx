// Where an unknown game system keeps HP and stats, picked from what its sheets really hold.

import type { Overview } from "../base/protocol";
import { attributes, attributesChanged, isRunning, setAttributes } from "../base/settings";
import { t } from "../base/text";
import { namesakesOf, numbersIn } from "../foundry/attribute-names";
import { gameSystem } from "../foundry/game-system";
import { PENALTIES } from "../foundry/gauges";
import { asOnSheet, type Bar, hpOf } from "../foundry/hp";
import { Choices, Labelled, Note } from "../views/controls";
import { OneOf, OptionCard, useChoice } from "../views/option-cards";
import { useSignals } from "./following";

const MOST_SAMPLES = 25;
const MOST_PREVIEWED = 3;

export function AttributePicker({ overview: { has_hp, vocabulary, gauges } }: { overview: Overview }) {
  useSignals(attributesChanged);
  const samples = sampleActors();
  const preview = has_hp ? <BarPreview samples={samples} /> : <p>{t("RulesWithoutHp")}</p>;
  if (gameSystem().hp) {
    return (
      <>
        <p>{t("KnownSystem", { system: game.system.title })}</p>
        {preview}
      </>
    );
  }

  const found = new Map<string, string>();
  for (const actor of samples.toReversed()) {
    for (const [path, value] of numbersIn(actor.system)) {
      found.set(path, `${path.replaceAll(".", " › ")} (${actor.name}: ${value})`);
    }
  }
  const { hp, maxHp, stats, gauges: written } = attributes();
  const numbers = vocabulary.stats.filter(({ is_flag }) => !is_flag);
  const sourceOf = (stat: string) =>
    stats[stat] ?? (namesakesOf(stat).length === 1 ? (namesakesOf(stat)[0] ?? "") : "");
  // Nothing is both read and written, or each wound would lower its own stat again.
  const writtenTo = Object.values(written);
  const hpPaths = has_hp ? samples.flatMap((actor) => hpOf(actor)?.path.replace(/^system\./, "") ?? []) : [];
  const inUse = [maxHp, ...hpPaths, ...numbers.map(({ id }) => sourceOf(id)), ...writtenTo];
  const writable = [...PENALTIES.map((id) => [id, t(`Gauges.${id}`)] as const), ...Object.entries(gauges)];
  const matched = numbers.filter(({ id }) => !(id in stats) && sourceOf(id)).map(({ label }) => label);
  return (
    <>
      {has_hp && (
        <div class="suture-row">
          <PathPicker
            name="hp"
            label={t("WhereHp")}
            none={t("FirstBar")}
            found={found}
            saved={hp}
            save={(path) => setAttributes({ hp: path })}
          />
          {hp && (
            <PathPicker
              name="max-hp"
              label={t("MaxHp")}
              none={t("HighestSeen")}
              found={found}
              saved={maxHp}
              save={(path) => setAttributes({ maxHp: path })}
            />
          )}
        </div>
      )}
      {has_hp && samples.some((actor) => hpOf(actor)?.max) && <Direction saved={barDirection(samples)} />}
      {preview}
      {matched.length > 0 && <Note>{t("MatchedByName", { stats: matched.join(", ") })}</Note>}
      <details data-key="stats">
        <summary>{t("StatsFromSheet")}</summary>
        <div class="suture-fields">
          {numbers.map(({ id, label }) => (
            <PathPicker
              key={id}
              name={`stat-${id}`}
              label={label}
              none={t("OnTheChart")}
              found={found}
              taken={writtenTo}
              saved={sourceOf(id)}
              save={(path) => setAttributes({ stats: { ...attributes().stats, [id]: path } })}
            />
          ))}
        </div>
      </details>
      <details data-key="gauges">
        <summary>{t("Gauges.Title")}</summary>
        <Note>{t("Gauges.Hint")}</Note>
        <div class="suture-fields">
          {writable.map(([id, label]) => (
            <PathPicker
              key={id}
              name={`gauge-${id}`}
              label={label}
              none={t("Gauges.Nowhere")}
              found={found}
              taken={inUse}
              saved={written[id] ?? ""}
              save={(path) => setAttributes({ gauges: { ...attributes().gauges, [id]: path } })}
            />
          ))}
        </div>
      </details>
    </>
  );
}

interface PathPickerProps {
  name: string;
  label: string;
  /** What it means to pick no path. */
  none: string;
  /** The sheets' numbers in words, by path. */
  found: Map<string, string>;
  taken?: string[];
  saved: string;
  save(path: string): Promise<void>;
}

function PathPicker({ name, label, none, found, taken = [], saved, save }: PathPickerProps) {
  const [chosen, choose] = useChoice(saved, save);
  const free = [...found.keys()].filter((path) => !taken.includes(path));
  const paths = [...new Set(["", ...free, chosen])].sort();
  return (
    <Labelled label={label}>
      <select name={name} value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        <Choices of={paths.map((path) => [path, found.get(path) ?? (path || none)])} />
      </select>
    </Labelled>
  );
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

function Direction({ saved }: { saved: "down" | "up" }) {
  const [chosen, choose] = useChoice(saved, (direction) => setAttributes({ direction }));
  return (
    <OneOf label={t("WhichDirection")}>
      <p class="suture-quiet">{t("WhichDirection")}</p>
      {(["down", "up"] as const).map((each) => (
        <OptionCard
          key={each}
          name="direction"
          value={each}
          checked={each === chosen}
          title={t(`Direction.${each}`)}
          onChange={() => choose(each)}
        >
          {t(`Direction.${each}Hint`)}
        </OptionCard>
      ))}
    </OneOf>
  );
}

function BarPreview({ samples }: { samples: Actor[] }) {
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
  return (
    <div class={`suture-bar-preview suture-verdict suture-tone-${shown.length ? "condition" : "bleeding"}`}>
      {(shown.length ? shown : [t("NoHpExample")]).map((line, place) => (
        <p key={place}>{line}</p>
      ))}
    </div>
  );
}
