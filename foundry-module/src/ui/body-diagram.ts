// A figure seen from the front, so its left is on the reader's right.

import type { Finding } from "../protocol";
import { t } from "../text";
import { svg } from "./dom";

type Box = [x: number, y: number, width: number, height: number];

const WIDTH = 64;
const MIDDLE: Record<string, Box> = { head: [24, 1, 16, 18], torso: [20, 21, 24, 38] };
const RIGHT_SIDE: Record<string, Box> = {
  shoulder: [8, 21, 11, 10],
  arm: [8, 32, 9, 24],
  hand: [7, 57, 9, 9],
  leg: [20, 60, 11, 38],
  foot: [16, 99, 15, 7],
};
const PARTS: [string, Box][] = [
  ...Object.entries(MIDDLE),
  ...Object.entries(RIGHT_SIDE).flatMap(([part, [x, y, width, height]]): [string, Box][] => [
    [`right-${part}`, [x, y, width, height]],
    [`left-${part}`, [WIDTH - x - width, y, width, height]],
  ]),
];

/** Null where nothing has a place on it. */
export function bodyDiagram(findings: Finding[]): SVGElement | null {
  const placed = findings.filter(({ part }) => PARTS.some(([name]) => name === part));
  if (!placed.length) return null;
  const shapes = PARTS.map(([part, [x, y, width, height]]) => {
    const here = placed.filter((finding) => finding.part === part).map(({ text }) => text);
    const box = { x, y, width, height, rx: part === "head" ? 8 : 3.5, "data-part": part };
    return here.length
      ? svg("rect", { ...box, class: "suture-hurt" }, svg("title", {}, here.join("\n")))
      : svg("rect", box);
  });
  const parts = [...new Set(placed.map(({ part }) => part?.replaceAll("-", " ")))].join(", ");
  const frame = {
    class: "suture-figure",
    viewBox: `0 0 ${WIDTH} 107`,
    role: "img",
    "aria-label": t("HurtAt", { parts }),
  };
  return svg("svg", frame, ...shapes);
}
