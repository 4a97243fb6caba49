// Every step of the campaign, newest first, a page at a time.

import { useState } from "preact/hooks";
import { Button, Buttons } from "../views/controls";
import { LivePanel, useLive } from "../views/live";
import { Step } from "../views/steps";
import { Card, Hint } from "./parts";
import { link } from "./platform";
import { say } from "./words";

export function Journal({ openChart }: { openChart(patient: string): void }) {
  /** Where each newer page ended. */
  const [ends, setEnds] = useState<number[]>([]);
  const before = ends.at(-1) ?? null;
  const live = useLive(() => link.ask("journal", { before }), [before]);
  return (
    <Card title={say("Journal")}>
      <LivePanel live={live} quiet>
        {({ reports, more, vocabulary }) => (
          <>
            {reports.length ? (
              <ol class="screen-journal suture-history">
                {reports.map((step) => (
                  <li key={step.root}>
                    <Step step={step} vocabulary={vocabulary} openChart={openChart} />
                  </li>
                ))}
              </ol>
            ) : (
              <Hint>{say("NoSteps")}</Hint>
            )}
            <Buttons>
              {before !== null && <Button onPress={() => setEnds(ends.slice(0, -1))}>{say("Newer")}</Button>}
              {more && (
                <Button onPress={() => setEnds([...ends, reports.at(-1)?.root ?? 0])}>{say("Older")}</Button>
              )}
            </Buttons>
          </>
        )}
      </LivePanel>
    </Card>
  );
}
