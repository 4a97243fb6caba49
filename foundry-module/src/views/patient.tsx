// The patient first: what the chart, the palette and the lists of patients all begin with.

import type { ComponentChildren } from "preact";
import { platform } from "../base/platform";
import type { Health, PatientChart, Shortfall, Status, Track } from "../base/protocol";
import type { Carers } from "../base/protocol-parts";
import { t } from "../base/text";
import { snapshotsFor } from "./commands";
import { type Live, useLive } from "./live";
import { Chip, Icon, Portrait, toneOf } from "./marks";

/** Their chart as this user may read it, with the treatments that those carers could give. */
export function usePatientChart(
  patient: string,
  { healer = null, assistant = null, nearby: findNearby }: Partial<Carers & { nearby(): string[] }> = {},
): Live<PatientChart> {
  const ask = async () => {
    const nearby = healer ? [] : (findNearby?.() ?? []);
    const reply = platform.isGm()
      ? platform.link.ask("chart", {
          patient,
          healer,
          assistant,
          nearby,
          readings: snapshotsFor(patient, healer, assistant, ...nearby),
        })
      : platform.link.ask("player_chart", { patient, healer: healer ?? patient, owner: false });
    return (await reply).chart;
  };
  return useLive(ask, [patient, healer, assistant], () => platform.keptChart?.(patient));
}

export function PatientHeader({ chart, children }: { chart: PatientChart; children?: ComponentChildren }) {
  const { patient, name, health, shortfalls, tracks, statuses, prognosis } = chart;
  return (
    <header class="suture-summary">
      <Portrait patient={patient} name={name} />
      <div class="suture-vitals">
        <div class="suture-name-line">
          <strong title={name}>{name}</strong>
          {children}
          {health && <span class="suture-hp">{t("Hp", { hp: health.hp, max: health.max_hp })}</span>}
        </div>
        {health && <HealthBar health={health} shortfalls={shortfalls} tick={prognosis.loss} />}
        {tracks.length > 0 && <Tracks tracks={tracks} />}
      </div>
      {(statuses.length > 0 || prognosis.warning) && (
        <div class="suture-outlook">
          <Statuses statuses={statuses} amounts={chart.amounts} />
          {prognosis.warning && (
            <p class={`suture-warning ${toneOf("dying")}`}>
              <Icon name="dying" />
              {prognosis.warning}
            </p>
          )}
        </div>
      )}
    </header>
  );
}

export function statusName(label: string): string {
  return platform.statusName?.(label) ?? label;
}

export function Statuses({ statuses, amounts }: { statuses: Status[]; amounts?: Record<string, number> }) {
  if (!statuses.length) return null;
  return (
    <ul class="suture-marks suture-statuses">
      {statuses.map(({ id, icon, label }) => (
        <Chip key={id} icon={icon}>
          {(amounts?.[id] ?? 0) > 1 ? `${statusName(label)} ${amounts?.[id]}` : statusName(label)}
        </Chip>
      ))}
    </ul>
  );
}

interface BarProps {
  health: Health;
  shortfalls?: Shortfall[];
  /** The HP that their next turn takes. */
  tick?: number;
}

/** From the left: the HP that will stay, those that the next turn takes, plain injury, and the shortfalls. */
export function HealthBar({ health: { hp, max_hp }, shortfalls = [], tick = 0 }: BarProps) {
  const held = Math.max(0, hp);
  const going = Math.min(held, tick);
  // Below 0 HP more is missing than the bar is long.
  const whole = Math.max(max_hp, held, held + shortfalls.reduce((sum, { points }) => sum + points, 0), 1);
  const width = (points: number) => ({ width: `${(100 * points) / whole}%` });
  const ticking = tick > 0 && t("BarTick", { loss: tick });
  const short = shortfalls.map(({ label, points }) => `${label} ${points}`);
  const words = [t("Hp", { hp, max: max_hp }), ticking, ...short].filter(Boolean).join(". ");
  return (
    <div class="suture-health-bar" role="img" aria-label={words} title={words}>
      <span class="suture-bar-held" style={width(held - going)} />
      <span class="suture-bar-tick" style={width(going)} />
      <span class="suture-bar-gap" />
      {shortfalls.map(({ label, points, icon }) => (
        <span key={label} class={`suture-bar-short ${toneOf(icon)}`} style={width(points)} />
      ))}
    </div>
  );
}

/** What the bar's stripes and dark end stand for. */
export function BarKey({ chart: { prognosis, shortfalls } }: { chart: PatientChart }) {
  return (
    <span class="suture-bar-key" aria-hidden="true">
      {prognosis.loss > 0 && (
        <span>
          <i class="suture-bar-tick" /> {t("BarTick", { loss: prognosis.loss })}
        </span>
      )}
      {shortfalls.map(({ label, points, icon }) => (
        <span key={label}>
          <i class={`suture-bar-short ${toneOf(icon)}`} /> {label} {points}
        </span>
      ))}
    </span>
  );
}

export function Tracks({ tracks }: { tracks: Track[] }) {
  return (
    <div class="suture-tracks">
      {tracks.map((track) => (
        <span key={track.label} class="suture-track">
          <span aria-hidden="true">{track.label}</span>
          <Boxes track={track} />
        </span>
      ))}
    </div>
  );
}

/** More than this cannot be counted at a glance, and are written as a number. */
const MOST_BOXES = 10;

export function Boxes({ track: { label, filled, boxes } }: { track: Track }) {
  const words = t("TrackCount", { label, filled, boxes });
  const drawn = Math.max(boxes, filled);
  return (
    <span class="suture-boxes" role="img" aria-label={words} title={words}>
      {drawn > MOST_BOXES || !drawn
        ? `${filled} / ${boxes}`
        : Array.from({ length: drawn }, (_, box) => <i key={box} data-filled={box < filled} />)}
    </span>
  );
}
