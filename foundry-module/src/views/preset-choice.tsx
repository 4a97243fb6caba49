// Choosing among the presets of the rule set in force, beside what each would make of a blow to the party.
// A change of preset costs no injury, so it needs no confirming.

import { useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { Overview, Preset, Previewed } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { Choices, Labelled, Titled } from "./controls";
import { useLive } from "./live";
import { OneOf, OptionCard, useChoice } from "./option-cards";

/** Shows nothing for a rule set that has only its printed rules. */
export function PresetChoice({ overview, party }: { overview: Overview; party: Previewed[] }) {
  const { ruleset, rulesets } = overview;
  const [chosen, choose] = useChoice(overview.preset, (preset) =>
    command("choose_rules", { ruleset, preset }),
  );
  const presets = rulesets.find(({ id }) => id === ruleset)?.presets ?? [];
  if (presets.length < 2) return null;
  return (
    <div class="suture-presets">
      <Titled title={t("Presets.Title")}>
        <OneOf label={t("Presets.Title")}>
          {presets.map(({ id, title, summary }, place) => (
            <OptionCard
              key={id}
              name="preset"
              value={id}
              checked={id === chosen}
              title={title}
              badge={place > 0 && t("Presets.Own")}
              onChange={() => choose(id)}
            >
              {summary}
            </OptionCard>
          ))}
        </OneOf>
        <Preview presets={presets} chosen={chosen} party={party} />
      </Titled>
    </div>
  );
}

function Preview({ presets, chosen, party }: { presets: Preset[]; chosen: string; party: Previewed[] }) {
  // The window around this one says why the daemon is away.
  const { value } = useLive(() => platform.link.ask("previews", { party }), [JSON.stringify(party)]);
  const [blow, setBlow] = useState("");
  const blows = Object.keys(value?.previews ?? {});
  const rows = value?.previews[blow] ?? value?.previews[blows[0] ?? ""];
  if (!rows) return null;
  const mark = (id: string) => (id === chosen ? "suture-chosen" : undefined);
  return (
    <div class="suture-preset-preview">
      <Labelled label={t(party.length ? "Presets.OnParty" : "Presets.OnStandIns")}>
        <select name="preview" onChange={(event) => setBlow(event.currentTarget.value)}>
          <Choices of={blows.map((each) => [each, each])} />
        </select>
      </Labelled>
      <table>
        <thead>
          <tr>
            <td />
            {presets.map(({ id, title }) => (
              <th key={id} scope="col" class={mark(id)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, max_hp, outcomes }, place) => (
            <tr key={place}>
              <th scope="row">
                <span title={name}>{name}</span>
                <small>{t("Presets.Hp", { hp: max_hp })}</small>
              </th>
              {presets.map(({ id }) => (
                <td key={id} class={mark(id)}>
                  {outcomes[id] || t("Presets.OnlyHp")}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
