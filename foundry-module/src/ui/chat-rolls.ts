// "Apply as a hit", in the menu of a roll in chat. It opens the palette with the roll in its line, so the GM
// sees whom it will hit and with what, and can add to it, before Enter.
//
// A game system's own damage card is left to its own buttons, which Suture reads. They count resistances and
// shields, and with a second way to apply the card, its damage could land twice.

import { platform } from "../base/platform";
import { isRunning } from "../base/settings";
import { notify, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { isPatient, nameOf, rules } from "../foundry/patients";
import { openPalette } from "./palette";

const [LABEL, ICON] = ["SUTURE.Line.FromRoll", "fa-solid fa-droplet"];

export function addRollMenu(): void {
  Hooks.on("getChatMessageContextOptions", (_, entries) => {
    const visible = (entry: HTMLElement) => game.user.isGM && isRunning() && !!rollIn(entry);
    const choose = (entry: HTMLElement) => {
      const message = rollIn(entry);
      if (message) applyAsHit(message).catch((error: Error) => notify("warn", error.message));
    };
    // Foundry 14 renamed an entry's fields, and warns of the old ones.
    entries.push(
      game.release.generation >= 14
        ? { label: LABEL, icon: ICON, visible, onClick: (_: Event, entry: HTMLElement) => choose(entry) }
        : { name: LABEL, icon: `<i class="${ICON}"></i>`, condition: visible, callback: choose },
    );
  });
}

function rollIn(entry: HTMLElement): ChatMessage | undefined {
  const message = game.messages.get(entry.dataset.messageId ?? "");
  if (!message?.isRoll || !message.isContentVisible) return undefined;
  // Rules with no HP hear nothing of those buttons.
  return rules.countHp && message.rolls.some((roll) => gameSystem().appliesRoll?.(roll))
    ? undefined
    : message;
}

async function applyAsHit(message: ChatMessage): Promise<void> {
  const [first, ...rest] = victimsOf(message);
  if (!first) return notify("warn", t("Line.NobodySelected"));
  const total = Math.floor(message.rolls.reduce((sum, roll) => sum + (roll.total ?? 0), 0));
  // Such as the type in `2d6[fire]`.
  const words = message.rolls.flatMap(({ formula }) => formula.match(/(?<=\[)[^\]]+/g) ?? []);
  const { line } = await platform.link.ask("line_for_roll", { total, words });
  const others = new Map(rest.map((actor) => [actor.uuid, nameOf(actor)]));
  openPalette(first, { roll: { message: message.id ?? "", line, others } });
}

/** The selected tokens. If that is nobody, or only whoever rolled, it is whom the roller has targeted. */
function victimsOf({ speaker, author }: ChatMessage): Actor[] {
  const [selected, targeted] = [canvas.tokens?.controlled ?? [], [...(author?.targets ?? [])]];
  const tokens = targeted.length && selected.every(({ id }) => id === speaker.token) ? targeted : selected;
  return [...new Set(tokens.map(({ actor }) => actor).filter(isPatient))];
}
