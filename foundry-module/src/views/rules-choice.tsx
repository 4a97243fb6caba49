// Choosing the campaign's rule set, with what that would cost in plain view.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { Overview, Previewed } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { Button, Buttons } from "./controls";
import { LivePanel, useLive } from "./live";
import { OneOf, OptionCard } from "./option-cards";
import { PresetChoice } from "./preset-choice";

/** The world that the rules are for. The GM screen has none. */
interface World {
  /** Foundry's id of its game system. */
  system: string;
  party: Previewed[];
}

export function RulesChoice({ overview, world }: { overview: Overview; world?: World }) {
  const { ruleset, rulesets, has_house_rules } = overview;
  const [considered, consider] = useState<string | null>(null);
  useLayoutEffect(() => consider((id) => (id === ruleset ? null : id)), [ruleset, considered]);
  const chosen = rulesets.find(({ id }) => id === (considered ?? ruleset));
  const system = world?.system ?? "";
  const change = () => {
    const usual = chosen?.presets.find(({ default_in }) => default_in.includes(system));
    return command("choose_rules", { ruleset: chosen?.id ?? ruleset, preset: usual?.id });
  };
  return (
    <div class="suture-column">
      <OneOf label={t("Rules")}>
        {rulesets.map(({ id, title, summary, suits }) => (
          <OptionCard
            key={id}
            name="ruleset"
            value={id}
            checked={id === chosen?.id}
            title={title}
            badge={suits.includes(system) && t("Presets.Suits")}
            onChange={() => consider(id)}
          >
            {summary} {id === ruleset && has_house_rules && t("HouseRules")}
          </OptionCard>
        ))}
      </OneOf>
      {chosen && chosen.id !== ruleset ? (
        <Losses key={chosen.id} title={chosen.title} change={change} cancel={() => consider(null)} />
      ) : (
        <PresetChoice key={ruleset} overview={overview} party={world?.party ?? partyOf(overview)} />
      )}
    </div>
  );
}

interface LossesProps {
  title: string;
  change(): Promise<boolean>;
  cancel(): void;
}

/** Asked for only while a change is being considered, since it takes a look at every patient. */
function Losses({ title, change, cancel }: LossesProps) {
  const live = useLive(async () => (await platform.link.ask("losses", {})).losses);
  const isFree = !platform.isRunning() && live.value?.length === 0;
  const question = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isFree) void change().then((changed) => changed || cancel());
    else question.current?.scrollIntoView({ block: "nearest" });
  }, [isFree, !live.value]);
  if (isFree) return null;
  return (
    <LivePanel live={live} quiet>
      {(losses) => (
        <div class="suture-editor suture-question" ref={question}>
          <strong>{t("RulesChangeTo", { title })}</strong>
          <p>{t(losses.length ? "RulesLose" : "RulesLoseNothing")}</p>
          {losses.map(({ name, what }, place) => (
            <p key={place}>
              <strong>{name}:</strong> {what.join("; ")}
            </p>
          ))}
          <Buttons>
            <Button class="suture-go" onPress={change}>
              {t("ChangeRules")}
            </Button>
            <Button onPress={cancel}>{t("Cancel")}</Button>
          </Buttons>
        </div>
      )}
    </LivePanel>
  );
}

function partyOf({ party }: Overview): Previewed[] {
  return party.flatMap(({ patient, name, health }) =>
    health ? [{ patient, name, max_hp: health.max_hp }] : [],
  );
}
