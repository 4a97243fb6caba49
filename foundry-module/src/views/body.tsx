// A figure seen from the front, so its left is on the reader's right. It shows where the injuries are.
//
// Where hits have places, each part is a button, and the arrow keys move between them. Otherwise the whole is one.

import { useState } from "preact/hooks";
import type { Finding } from "../base/protocol";
import { idInWords, t } from "../base/text";
import { Button, Buttons } from "./controls";
import { Icon, toneOf } from "./marks";

const [WIDTH, HEIGHT] = [200, 398];
const MOST_ICONS = 3;

interface Shape {
  part: string;
  path: string;
  /** Where its icons go. */
  x: number;
  y: number;
  isMirrored?: boolean;
}

function pair(name: string, x: number, y: number, path: string): Shape[] {
  return [
    { part: `right-${name}`, path, x, y },
    { part: `left-${name}`, path, x: WIDTH - x, y, isMirrored: true },
  ];
}

const SHAPES: Shape[] = [
  {
    part: "head",
    path: "M100 5c-14 0-23 10-23 25 0 8 2 15 6 21 2 4 4 6 6 8v9c3 3 7 4 11 4s8-1 11-4v-9c2-2 4-4 6-8 4-6 6-13 6-21 0-15-9-25-23-25z",
    x: 100,
    y: 32,
  },
  {
    part: "torso",
    path: "M86 71c4 3 9 5 14 5s10-2 14-5l13 6c1 14 3 26 7 37-1 18-5 34-6 50 0 12 3 22 4 35-9 6-20 9-32 9s-23-3-32-9c1-13 4-23 4-35-1-16-5-32-6-50 4-11 6-23 7-37z",
    x: 100,
    y: 130,
  },
  ...pair("shoulder", 54, 98, "M70 78c-15 2-25 10-27 26l-1 9c7 3 15 3 22 0 3-11 5-23 6-35z"),
  ...pair(
    "arm",
    45,
    156,
    "M41 116c7 3 15 4 22 1 0 14-3 27-8 40-1 16-8 32-14 47l-14-4c1-17 3-35 10-49 1-12 2-24 4-35z",
  ),
  ...pair("hand", 27, 223, "M26 203l14 4c2 9 0 18-3 27-2 6-7 9-12 8-5-2-7-9-6-17l-5 3c-3-1-3-4-1-7z"),
  ...pair(
    "leg",
    77,
    268,
    "M67 202c9 6 20 9 31 9-1 26-5 50-8 72v28c0 18-4 36-5 54H71c-1-18-7-34-7-52 0-12 4-20 3-30-5-26-5-54 0-81z",
  ),
  ...pair("foot", 72, 382, "M71 368h14c1 7 3 14 2 20-1 4-6 5-13 5s-17 0-18-4c0-5 10-9 15-21z"),
];

/** The icon whose colour a place takes. */
function gravest(findings: Finding[]): string | undefined {
  const icons = findings.flatMap(({ icon }) => icon ?? []);
  return ["dying", "bleeding", "wounded"].find((icon) => icons.includes(icon)) ?? icons[0];
}

interface BodyProps {
  findings: Finding[];
  /** Where a hit can land. */
  parts: string[];
  /** Null is the whole. */
  chosen: string | null | undefined;
  /** Without it the figure is only a picture. */
  onChoose: ((part: string | null, from: Element | null) => void) | undefined;
}

export function Body({ findings, parts, chosen, onChoose }: BodyProps) {
  const [current, setCurrent] = useState("torso");
  const at = (part: string | null) => findings.filter((each) => each.part === part);
  const reachable = onChoose ? SHAPES.map(({ part }) => part).filter((part) => parts.includes(part)) : [];
  const stop = reachable.includes(current) ? current : reachable[0];
  const hurt = SHAPES.filter(({ part }) => at(part).length > 0);
  // Where nothing has a place, the whole figure takes a colour.
  const overall = parts.length || hurt.length ? undefined : gravest(findings);

  const asButton = (part: string | null, label: string) => ({
    role: "button" as const,
    tabindex: part === null || part === stop ? 0 : -1,
    "aria-label": label,
    "aria-expanded": chosen === part,
    onClick: ({ currentTarget, detail }: MouseEvent) =>
      detail <= 1 && onChoose?.(part, currentTarget as Element),
    onFocus: () => part && setCurrent(part),
    onKeyDown: (event: KeyboardEvent) => {
      const target = event.currentTarget as Element;
      const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
      if (!step && event.key !== "Enter" && event.key !== " ") return;
      // Foundry would also move the selected token, or pause the game.
      event.stopPropagation();
      event.preventDefault();
      if (!step) return onChoose?.(part, target);
      const next = reachable.at((reachable.indexOf(part ?? "") + step) % reachable.length);
      target.parentElement?.querySelector<SVGElement>(`[data-part="${next}"]`)?.focus();
    },
  });
  const shapes = SHAPES.map(({ part, path, isMirrored }) => {
    const here = at(part);
    const words = [idInWords(part), ...here.map(({ text }) => text)];
    const tone = here.length ? `suture-hurt ${toneOf(gravest(here))}` : undefined;
    return (
      <path
        key={part}
        d={path}
        class={tone}
        data-part={part}
        transform={isMirrored ? `matrix(-1 0 0 1 ${WIDTH} 0)` : undefined}
        {...(reachable.includes(part) && asButton(part, words.join(". ")))}
      >
        {(here.length > 0 || reachable.includes(part)) && <title>{words.join("\n")}</title>}
      </path>
    );
  });
  const places = hurt.map(({ part }) => idInWords(part)).join(", ");
  const summary = places ? t("HurtAt", { parts: places }) : t("Chart.Body");
  const whole = reachable.length
    ? { role: "group" as const, "aria-label": summary }
    : onChoose
      ? asButton(null, `${summary}. ${t("Chart.ClickBody")}`)
      : { role: "img" as const, "aria-label": summary };
  const undrawn = onChoose ? parts.filter((part) => !reachable.includes(part)) : [];
  return (
    <div class="suture-figure">
      <div class="suture-figure-frame">
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: its label is among the attributes that are spread. */}
        <svg
          viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
          class={overall && `suture-unwell ${toneOf(overall)}`}
          {...whole}
        >
          {shapes}
        </svg>
        {hurt.map((shape) => (
          <Badge key={shape.part} shape={shape} icons={at(shape.part).flatMap(({ icon }) => icon ?? [])} />
        ))}
      </div>
      {undrawn.length > 0 && (
        <Buttons>
          {undrawn.map((part) => (
            <Button key={part} onPress={() => onChoose?.(part, document.activeElement)}>
              {idInWords(part)}
            </Button>
          ))}
        </Buttons>
      )}
      {onChoose && <small>{t(parts.length ? "Chart.ClickPart" : "Chart.ClickBody")}</small>}
    </div>
  );
}

function Badge({ shape: { x, y }, icons }: { shape: Shape; icons: string[] }) {
  if (!icons.length) return null;
  const shown = [...new Set(icons)].slice(0, MOST_ICONS);
  const place = { left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / HEIGHT}%` };
  return (
    <span class="suture-spot" style={place} aria-hidden="true">
      {shown.map((icon) => (
        <Icon key={icon} name={icon} />
      ))}
      {icons.length > shown.length && <b>{icons.length}</b>}
    </span>
  );
}
