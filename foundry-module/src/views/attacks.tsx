// Choosing what an attack's hits carry, and the list of attacks that carry something.

import { platform } from "../base/platform";
import type { Attack, Riders, Vocabulary } from "../base/protocol";
import { notify, t } from "../base/text";
import { command } from "./commands";
import { Button, Buttons, Titled } from "./controls";
import { LivePanel, useLive } from "./live";
import { byGroup, describe, has, NONE, ridersIn, toggled } from "./riders";

interface AttackRidersProps {
  name: string;
  /** Its id, or null for everything of that name. */
  attack: string | null;
  onChosen(): void;
}

export function AttackRiders({ name, attack, onChosen }: AttackRidersProps) {
  const live = useLive(() => platform.link.ask("attacks", { name, attack }));
  return (
    <LivePanel live={live}>
      {({ attacks, chosen, vocabulary }) => {
        const [now, known] = [chosen?.riders ?? NONE, ridersIn(vocabulary)];
        const choose = async (riders: Riders) => {
          if (!(await command("set_attack", { name, attack, riders }))) return;
          notify("info", t("NowCarries", { name, what: describe(riders, vocabulary) }));
          onChosen();
        };
        return (
          <div class="suture-column suture-riders">
            <p>
              {known.length ? t(attack ? "CarriesHint" : "CarriesByNameHint", { name }) : t("NothingToCarry")}
            </p>
            {byGroup(known).map(([group, riders]) => (
              <Titled key={group} title={group}>
                <Buttons>
                  {riders.map((rider) => (
                    <Button
                      key={rider.id}
                      aria-pressed={has(now, rider)}
                      onPress={() => choose(toggled(now, rider))}
                    >
                      {rider.label}
                    </Button>
                  ))}
                </Buttons>
              </Titled>
            ))}
            <Attacks attacks={attacks} vocabulary={vocabulary} />
          </div>
        );
      }}
    </LivePanel>
  );
}

export function Attacks({ attacks, vocabulary }: { attacks: Attack[]; vocabulary: Vocabulary }) {
  if (!attacks.length) return null;
  return (
    <Titled title={t("Attacks")}>
      <ul class="suture-attacks">
        {attacks.map(({ id, name, riders }) => (
          <li key={id} class="suture-row">
            <span class="suture-grow">
              <strong>{name}</strong>: {describe(riders, vocabulary)}
            </span>
            <Button
              class="suture-plain"
              onPress={() => command("set_attack", { attack: id, name, riders: NONE })}
            >
              {t("RemoveAttack")}
            </Button>
          </li>
        ))}
      </ul>
    </Titled>
  );
}
