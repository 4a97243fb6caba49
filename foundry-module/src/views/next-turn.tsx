// What a patient's next turn brings, and what they cannot do in it.

import { platform, type TextKey } from "../base/platform";
import type { Finding, PatientChart } from "../base/protocol";
import { t } from "../base/text";

export function NextTurn({ chart, limits }: { chart: PatientChart; limits: Finding[] }) {
  const coming = [...chart.prognosis.brings, ...chart.coming_rolls];
  if (!coming.length && !limits.length) return null;
  const byReach = Map.groupBy(limits, (limit) => reachOf(chart.patient, limit));
  return (
    <div class="suture-next-turn">
      {coming.length > 0 && (
        <p>
          <strong>{t("Chart.NextTurn")}</strong> {coming.join(" · ")}
        </p>
      )}
      {[...byReach].map(([reach, alike]) => (
        <p key={reach} class="suture-finding suture-limits">
          {alike.map(({ text, detail }, index) => (
            <span key={text}>
              {index > 0 && " · "}
              {text}
              {detail && <span class="suture-quiet"> ({asAside(detail)})</span>}
            </span>
          ))}
          {reach && <small>{t(reach)}</small>}
        </p>
      ))}
    </div>
  );
}

function asAside(sentence: string): string {
  return sentence.replace(/\.$/, "").replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
}

/** The words for whether it takes effect on their sheet. */
export function reachOf(patient: string, { penalty, condition }: Finding): TextKey | null {
  if (condition) return platform.conditionNote(patient, condition);
  if (!penalty) return null;
  return penalty === "effect" && platform.appliesImpairments() ? "PenaltyApplied" : "PenaltyDisplayed";
}
