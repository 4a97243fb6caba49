// Set-up. Until Suture is started it leads a GM through a step at a time: connect, choose the rules and, in a game
// system that Suture does not know, confirm HP. Afterwards the same parts are tabs. While the link is down, it shows
// only what to do about that.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Overview, Previewed } from "../base/protocol";
import { isRunning, setAttributes } from "../base/settings";
import { notify, type TextKey, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { barOf } from "../foundry/hp";
import { nameOf, partyActors } from "../foundry/patients";
import { link } from "../link/link";
import { Button, Buttons, Note, Tabs } from "../views/controls";
import { type Live, LivePanel, useLive } from "../views/live";
import { Icon } from "../views/marks";
import { RulesChoice } from "../views/rules-choice";
import { AttributePicker, barDirection } from "./attribute-picker";
import { openExceptions } from "./exceptions-window";
import { useActorChanges, useSignals } from "./following";
import { openHouseRules } from "./house-rules-window";
import { Pairing } from "./pairing";
import { SelfCheck } from "./self-check-report";
import { Options, Withdraw } from "./setup-options";
import { SutureWindow } from "./window";

const ID = "suture-setup";

export function openSetup(): void {
  const open = foundry.applications.instances.get(ID);
  void (open instanceof SetupWindow ? open : new SetupWindow()).open();
}

export class SetupWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: ID,
    window: { title: "SUTURE.SetupTitle", resizable: true },
    position: { width: 660, height: 720 },
  };

  protected view() {
    return <Setup close={() => this.close()} />;
  }
}

interface SetupProps {
  live: Live<Overview>;
  close(): Promise<unknown>;
}

function Setup({ close }: Pick<SetupProps, "close">) {
  useSignals(link.stateChanged);
  useActorChanges();
  const live = useLive(async () => (await link.ask("overview", {})).overview);
  return (
    <div class="suture suture-setup">
      {isRunning() ? <Settings live={live} close={close} /> : <FirstRun live={live} close={close} />}
    </div>
  );
}

function FirstRun({ live, close }: SetupProps) {
  const [wanted, goTo] = useState<TextKey>("Steps.Rules");
  const isKnown = !!gameSystem().hp;
  const steps: TextKey[] = ["Steps.Connect", "Steps.Rules", ...(isKnown ? [] : (["Steps.Hp"] as const))];
  const step = link.isUp ? wanted : "Steps.Connect";
  const isLast = step === steps.at(-1);
  // The keyboard goes on from the top of each step, since the button that led there may be gone.
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (page.current?.matches(":focus-within")) return;
    (page.current?.querySelector<HTMLElement>("[name=code]") ?? page.current)?.focus();
  }, [step]);
  const start = async () => {
    try {
      if (!isKnown) await setAttributes({ direction: barDirection() });
      await game.settings.set("suture", "running", true);
      await close();
    } catch (error) {
      notify("warn", t("SettingRefused", { cause: (error as Error).message }));
    }
  };
  return (
    <>
      <ol class="suture-progress">
        {steps.map((each, place) => (
          <li
            key={each}
            aria-current={each === step && "step"}
            data-done={place < steps.indexOf(step) || undefined}
          >
            {t(each)}
          </li>
        ))}
      </ol>
      <div key={step} ref={page} class="suture-setup-step" tabIndex={-1}>
        {!link.isUp && <Pairing />}
        <WhenUp live={live}>
          {(overview) => (
            <>
              <p>{t(step === "Steps.Hp" ? "Steps.HpHint" : "Steps.RulesHint")}</p>
              {step === "Steps.Hp" ? <AttributePicker overview={overview} /> : <Rules overview={overview} />}
              {isLast && (
                <details>
                  <summary>{t("SetupOptions")}</summary>
                  <Options overview={overview} />
                </details>
              )}
            </>
          )}
        </WhenUp>
      </div>
      {link.isUp && live.value && (
        <footer>
          {step === "Steps.Hp" && <Button onPress={() => goTo("Steps.Rules")}>{t("Steps.Back")}</Button>}
          <span class="suture-quiet suture-grow">
            {t(isLast ? "StartHint" : "Steps.Untouched")} {isLast && <Icon name="suture" />}
          </span>
          <Button class="suture-go" onPress={isLast ? start : () => goTo("Steps.Hp")}>
            {t(isLast ? "Start" : "Steps.Next")}
          </Button>
        </footer>
      )}
    </>
  );
}

function Settings({ live, close }: SetupProps) {
  const [chosen, choose] = useState("rules");
  const tab = (id: string, label: TextKey, content: (overview: Overview) => ComponentChildren) => ({
    id,
    label: t(label),
    content: <WhenUp live={live}>{content}</WhenUp>,
  });
  const tabs = [
    tab("rules", "Rules", (overview) => <Rules overview={overview} />),
    tab("sheets", "SetupSheets", (overview) => (
      <>
        <AttributePicker overview={overview} />
        <Note>{t("Exceptions.What")}</Note>
        <Buttons>
          <Button onPress={openExceptions}>{t("Exceptions.Open")}</Button>
        </Buttons>
      </>
    )),
    tab("options", "SetupOptions", (overview) => (
      <>
        <Options overview={overview} />
        <Withdraw />
      </>
    )),
    { id: "self-check", label: t("SelfCheck"), content: <SelfCheck /> },
  ];
  return (
    <>
      <Pairing />
      {link.isUp ? (
        <Tabs tabs={tabs} chosen={chosen} onChoose={choose} />
      ) : (
        <details class="suture-setup-step">
          <summary>{t("StillStuck")}</summary>
          <SelfCheck />
        </details>
      )}
      <footer>
        {link.isUp && <Button onPress={openHouseRules}>{t("House.Open")}</Button>}
        <span class="suture-grow" />
        <Button onPress={close}>{t("Done")}</Button>
      </footer>
    </>
  );
}

function WhenUp({
  live,
  children,
}: {
  live: Live<Overview>;
  children(overview: Overview): ComponentChildren;
}) {
  return link.isUp ? <LivePanel live={live}>{children}</LivePanel> : null;
}

function Rules({ overview }: { overview: Overview }) {
  return <RulesChoice overview={overview} world={{ system: game.system.id, party: partyToPreview() }} />;
}

/** Read from the sheets, since before Start the daemon knows nobody. */
function partyToPreview(): Previewed[] {
  return partyActors().flatMap((actor) => {
    const max = barOf(actor)?.max;
    return max ? [{ patient: actor.uuid, name: nameOf(actor), max_hp: max }] : [];
  });
}
