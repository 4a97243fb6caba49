// Rolls that a person makes: in Foundry's dice, or at the table and typed in.

import type { Save } from "../protocol";
import { t } from "../text";
import { command } from "../ui/commands";
import { form, h, numberInput } from "../ui/dom";

interface DiceSoNice {
  showForRoll(roll: Roll, user: User, synchronize: boolean): Promise<unknown>;
}

/** No message is posted: the result is on Suture's card. */
export async function roll(formula: string): Promise<{ total: number; faces: number[] }> {
  const rolled = await new Roll(formula).evaluate();
  if (game.modules.get("dice-so-nice")?.active) {
    await (game as unknown as { dice3d?: DiceSoNice }).dice3d?.showForRoll(rolled, game.user, true);
  }
  return {
    total: rolled.total,
    faces: rolled.dice.flatMap(({ results }) => results.map(({ result }) => result)),
  };
}

export function saveControls({ patient, key, formula, rule }: Save): HTMLElement {
  const total = numberInput("total", { placeholder: t("OrTypeTotal"), "aria-label": t("Total") });
  return form(
    { class: "suture-row suture-save", "aria-label": rule },
    async () => {
      const result = total.value === "" ? (await roll(formula)).total : total.valueAsNumber;
      await command("answer_save", { patient, key, total: result });
    },
    h("button", { type: "submit" }, t("RollFormula", { formula })),
    total,
  );
}
