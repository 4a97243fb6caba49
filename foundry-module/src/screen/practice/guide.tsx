// What to try next, as the daemon advises, with the button that does it.

import type { Advice } from "../../base/protocol";
import { Button } from "../../views/controls";
import { LivePanel, Problem, useLive } from "../../views/live";
import { link } from "../platform";
import { attempt } from "../toasts";
import { say } from "../words";

const STAGES: Record<Advice["stage"], string> = {
  people: say("StagePeople"),
  hit: say("StageHit"),
  fight: say("StageFight"),
  treat: say("StageTreat"),
  rest: say("StageRest"),
  recovered: say("StageRecovered"),
};

/** The button stays the same element, so that Enter after Enter plays it all through. */
export function Guide({ onFollowed }: { onFollowed(advice: Advice): void }) {
  const live = useLive(async () => (await link.ask("advice", {})).advice);
  const follow = (advice: Advice) =>
    attempt(() => link.ask("follow_advice", { button: advice.button }).then(() => onFollowed(advice)));
  return (
    <section class="screen-card screen-across screen-guide" aria-label={say("Guide")}>
      {link.refusal && <Problem>{say("TableRefused", { why: link.refusal })}</Problem>}
      <LivePanel live={live} quiet>
        {(advice) => (
          <>
            <Progress stage={advice.stage} />
            <p class="suture-grow" role="status">
              <strong>{advice.headline}</strong>
              <span>{advice.text}</span>
            </p>
            <Button class="suture-go" onPress={() => follow(advice)}>
              {advice.button}
            </Button>
          </>
        )}
      </LivePanel>
    </section>
  );
}

function Progress({ stage }: { stage: Advice["stage"] }) {
  const reached = Object.keys(STAGES).indexOf(stage);
  return (
    <ol class="screen-progress">
      {Object.entries(STAGES).map(([id, label], index) => (
        <li
          key={id}
          data-done={index < reached || stage === "recovered" || undefined}
          aria-current={id === stage ? "step" : undefined}
        >
          {label}
        </li>
      ))}
    </ol>
  );
}
