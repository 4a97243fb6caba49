// What a player has lost, shown to them for a few seconds as their character's turn starts.
//
// Their own browser sees the turn change and asks, so the GM's does nothing for it until the HP are written
// (foundry/relayed.ts). The notice is an element of this page alone: it posts nothing, and takes no focus.

import { render } from "preact";
import type { TurnNotice } from "../base/protocol";
import { t } from "../base/text";
import { isPatient, nameOf } from "../foundry/patients";
import { link } from "../link/link";
import { Button } from "../views/controls";
import { Chip, Portrait } from "../views/marks";
import { openChart } from "./chart-window";

const SHOWN_MS = 15_000;

export function noticeTurns(): void {
  // A screen reader announces only what is put into a region that was there before.
  const region = Object.assign(document.createElement("div"), { id: "suture-turn-notice", role: "status" });
  document.body.append(region);
  /** A re-sort changes the turn's index but begins no turn, and neither does loading the page. */
  const begun = new Set(game.combats.map(turnOf));
  let shown: { turn: string; timer: ReturnType<typeof setTimeout> } | undefined;

  const hide = () => {
    clearTimeout(shown?.timer);
    shown = undefined;
    render(null, region);
  };
  const isOn = (turn: string) => game.combats.some((combat) => turnOf(combat) === turn);
  const look = async (combat: Combat, wentBack = false) => {
    const [turn, actor] = [turnOf(combat), combat.started ? combat.combatant?.actor : null];
    if (shown && !isOn(shown.turn)) hide();
    // The turns that were rewound will start again.
    if (wentBack) for (const each of begun) if (each.startsWith(`${combat.id} `)) begun.delete(each);
    const isNew = !begun.has(turn) && !wentBack;
    begun.add(turn);
    if (!isNew || !isPatient(actor) || !actor.isOwner) return;
    // With the daemon away the turn has cost nothing yet, so there is nothing to say.
    const reply = await link.ask("turn_notice", { patient: actor.uuid }).catch(() => null);
    if (!reply?.notice || !isOn(turn)) return;
    hide();
    shown = { turn, timer: setTimeout(hide, SHOWN_MS) };
    render(<Notice actor={actor} notice={reply.notice} onClose={hide} />, region);
  };

  Hooks.on("updateCombat", (combat, changed, options) => {
    const { direction = 0 } = options as { direction?: number };
    if ("round" in changed || "turn" in changed) void look(combat, direction < 0);
  });
  // Taking out whoever is acting passes the turn on, under the same index.
  Hooks.on("deleteCombatant", ({ parent }) => void (parent && look(parent)));
  Hooks.on("deleteCombat", ({ id }) => void (shown?.turn.startsWith(`${id} `) && hide()));
}

function turnOf({ id, round, combatant }: Combat): string {
  return `${id} ${round} ${combatant?.id}`;
}

function Notice({ actor, notice, onClose }: { actor: Actor; notice: TurnNotice; onClose(): void }) {
  const { health, harm, penalties } = notice;
  const name = nameOf(actor);
  return (
    <div class={`suture suture-notice suture-tone-${harm.length ? "bleeding" : "stunned"}`}>
      <Portrait patient={actor.uuid} name={name} />
      <div class="suture-grow">
        <p class="suture-row">
          <strong class="suture-grow">{t("Notice.Title", { name })}</strong>
          {health && harm.length > 0 && (
            <span class="suture-hp">{t("Hp", { hp: health.hp, max: health.max_hp })}</span>
          )}
        </p>
        <ul class="suture-marks">
          {harm.map((text) => (
            <Chip key={text} icon="bleeding">
              {text}
            </Chip>
          ))}
          {penalties.map((text) => (
            <Chip key={text}>{text}</Chip>
          ))}
        </ul>
      </div>
      <div class="suture-notice-buttons">
        <Button class="suture-plain" aria-label={t("Notice.Dismiss")} onPress={onClose}>
          ✕
        </Button>
        <Button
          class="suture-plain"
          onPress={() => {
            onClose();
            openChart(actor.uuid);
          }}
        >
          {t("Notice.Chart")}
        </Button>
      </div>
    </div>
  );
}
