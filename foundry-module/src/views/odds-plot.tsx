// The chance of death over time: a line for each course of treatment, and the same in words beneath.

import type { OddsResult, OddsSeries } from "../base/protocol";
import { t } from "../base/text";

type Fate = "dead" | "down";

const [WIDTH, HEIGHT] = [640, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 628, 10, 168];
const LINE_STYLES = 6;
const BEST = "best";

export function OddsPlot({ odds: { unit, steps, series, assumptions } }: { odds: OddsResult }) {
  const x = (period: number) => LEFT + ((RIGHT - LEFT) * (period - 1)) / Math.max(steps - 1, 1);
  const y = (chance: number) => BOTTOM - (BOTTOM - TOP) * chance;
  // Where the game system or the GM decides who dies, going down is all that there is to tell.
  const happens = (fate: Fate) => series.some((each) => each[fate].some(Boolean));
  const fate = happens("down") && !happens("dead") ? "down" : "dead";
  const caption = t(`OddsCaption.${fate}`, { unit: t(`OddsUnit.${unit}`), steps });
  const stride = Math.ceil(steps / 10);
  const ticks = Array.from({ length: Math.floor(steps / stride) }, (_, index) => (index + 1) * stride);
  const courses = series
    .map((course, index) => ({ course, style: course.treatment === BEST ? BEST : index % LINE_STYLES }))
    .toSorted((a, b) => Number(b.style === BEST) - Number(a.style === BEST));
  return (
    <figure class="suture suture-odds">
      <figcaption class="suture-quiet">{caption}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={caption}>
        {[0, 0.25, 0.5, 0.75, 1].map((chance) => (
          <g key={chance}>
            <line x1={LEFT} x2={RIGHT} y1={y(chance)} y2={y(chance)} />
            <text x={LEFT - 6} y={y(chance) + 4} text-anchor="end">
              {percent(chance)}
            </text>
          </g>
        ))}
        {ticks.map((period) => (
          <text key={period} x={x(period)} y={HEIGHT - 4} text-anchor="middle">
            {period}
          </text>
        ))}
        {courses.map(({ course: { label, [fate]: chances }, style }) => (
          <g key={label} class={`suture-course-${style}`}>
            <polyline points={chances.map((chance, index) => `${x(index + 1)},${y(chance)}`).join(" ")} />
            <circle cx={x(chances.length)} cy={y(chances.at(-1) ?? 0)} r={3.5} />
          </g>
        ))}
      </svg>
      <ul>
        {courses.map(({ course, style }) => (
          <li key={course.label} class="suture-row">
            <svg viewBox="0 0 24 6" class={`suture-course-${style}`} aria-hidden="true">
              <polyline points="0,3 24,3" />
            </svg>
            <span class="suture-grow">
              {course.healer && style !== BEST
                ? t("OddsBy", { label: course.label, healer: course.healer })
                : course.label}
            </span>
            <strong>{outcome(course, fate)}</strong>
          </li>
        ))}
      </ul>
      {assumptions.length > 0 && (
        <details>
          <summary>{t("OddsAssumptions")}</summary>
          {assumptions.map((assumption) => (
            <small key={assumption}>{assumption}</small>
          ))}
        </details>
      )}
    </figure>
  );
}

function outcome({ exact, error, ...course }: OddsSeries, fate: Fate): string {
  const chance = course[fate].at(-1) ?? 0;
  if (exact) return percent(chance);
  return t("OddsEstimate", {
    chance: percent(Number(chance.toFixed(3))),
    error: percent(Math.max(error, 0.001)),
  });
}

/** Never rounds a chance into a certainty. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return "< 0.1%";
  if (chance > 0.999 && chance < 1) return "> 99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}
