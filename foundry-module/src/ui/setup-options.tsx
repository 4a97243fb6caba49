// What Suture leaves to the game system and the players, and stopping it altogether.

import type { Overview } from "../base/protocol";
import { t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { withdrawFromWorld } from "../foundry/statuses";
import { command } from "../views/commands";
import { Button, Titled } from "../views/controls";
import { OptionCard, useChoice } from "../views/option-cards";

export function Options({ overview: { host, preferences, has_hp } }: { overview: Overview }) {
  return (
    <div class="suture-option-cards">
      {has_hp && (
        <>
          <Option
            name="host-dying"
            label="HostDying"
            saved={host.dying}
            save={(dying) => command("configure", { host: { ...host, dying }, preferences })}
          />
          <Option
            name="host-rest"
            label="HostRest"
            saved={host.rest}
            save={(rest) => command("configure", { host: { ...host, rest }, preferences })}
          />
        </>
      )}
      <Option
        name="players-roll"
        label="PlayersRoll"
        saved={preferences.players_roll_saves}
        save={(players_roll_saves) => command("configure", { host, preferences: { players_roll_saves } })}
      />
      {gameSystem().hasConcentration && (
        <Option
          name="concentration"
          label="Concentration"
          saved={game.settings.get("suture", "concentration")}
          save={async (wanted) => void (await game.settings.set("suture", "concentration", wanted))}
        />
      )}
    </div>
  );
}

interface OptionProps {
  name: string;
  label: "HostDying" | "HostRest" | "PlayersRoll" | "Concentration";
  saved: boolean;
  save(checked: boolean): Promise<unknown>;
}

function Option({ name, label, saved, save }: OptionProps) {
  const [checked, choose] = useChoice(saved, save);
  return (
    <OptionCard name={name} checked={checked} title={t(label)} onChange={choose}>
      {t(`${label}Hint`)}
    </OptionCard>
  );
}

export function Withdraw() {
  return (
    <Titled title={t("WithdrawTitle")}>
      <div class="suture-row">
        <span class="suture-quiet suture-grow">{t("WithdrawHint")}</span>
        <Button onPress={withdrawFromWorld}>{t("Withdraw")}</Button>
      </div>
    </Titled>
  );
}
