// The state of the link, what to do about it, and the form that pairs this browser.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formerCampaigns, switchCampaign } from "../base/settings";
import { type TextKey, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { missedEvents } from "../foundry/missed-events";
import { link } from "../link/link";
import { type Choice, completeAddress, pair, whySilent } from "../link/pairing";
import { Refusal } from "../link/socket";
import { Button, Buttons, entered, Form, Labelled } from "../views/controls";
import { useLive } from "../views/live";
import { Icon } from "../views/marks";
import { useSignals } from "./following";

/** Whatever parts a world from a campaign is asked first. */
interface Question {
  text: string;
  yes: TextKey;
  act(): Promise<void>;
}

export function Pairing() {
  useSignals(link.stateChanged);
  const { state, daemon } = link;
  const holder = useRef<HTMLDivElement>(null);
  const [problem, setProblem] = useState("");
  const [question, ask] = useState<Question | null>(null);
  // Both are about how things stood.
  useLayoutEffect(() => ask(null), [state, game.settings.get("suture", "campaign")]);
  useLayoutEffect(() => setProblem(""), [!!daemon.session]);

  const connect = async (choice: Choice) => {
    setProblem("");
    const form = holder.current?.querySelector("form");
    if (form) setProblem(await pairBy(form, choice));
  };
  // Foundry refuses world settings to a GM without that permission.
  const goBack = (campaign: string) =>
    switchCampaign(campaign).catch(({ message }: Error) =>
      setProblem(t("SettingRefused", { cause: message })),
    );
  const offer = (choice: Choice, label: "UseThisWorld" | "StartAnew") => (
    <Button onPress={() => ask({ text: t(`${label}Ask`), yes: `${label}Yes`, act: () => connect(choice) })}>
      {t(label)}
    </Button>
  );
  return (
    <div class="suture-pairing" ref={holder}>
      <LinkState />
      {state === "deciding" && <MissedEvents />}
      <CodeForm connect={() => connect("keep")} />
      {problem && (
        <p class="suture-problem" role="alert">
          {problem}
        </p>
      )}
      {(state === "mismatch" || state === "missing") && (
        <Buttons>
          {state === "mismatch" && offer("this world", "UseThisWorld")}
          {offer("new campaign", "StartAnew")}
        </Buttons>
      )}
      <FormerCampaigns
        onPress={(campaign) =>
          ask({ text: t("GoBackAsk", { campaign }), yes: "GoBackYes", act: () => goBack(campaign) })
        }
      />
      {question && <Confirmation key={question.text} {...question} close={() => ask(null)} />}
    </div>
  );
}

function LinkState() {
  const { state, daemon, isUp } = link;
  const advice = useLive(() => whySilent(game.settings.get("suture", "address"))).value;
  if (state === "unpaired" && !game.settings.get("suture", "campaign")) return <Welcome />;
  const isStandingBy = daemon.session?.epoch === null && state !== "waiting";
  return (
    <div class="suture-link-report" data-wanting={!isUp || undefined} role="status">
      <p class="suture-link-state" data-wanting={!isUp || undefined}>
        {isStandingBy ? t("StandingBy") : state === "deciding" ? t("Back") : link.explanation}
      </p>
      {/* Of these two, the daemon's own words add nothing. */}
      {!isUp && daemon.problem && !["missing", "rejected"].includes(state) && <p>{daemon.problem}</p>}
      {state === "away" && advice && <strong>{t(advice)}</strong>}
    </div>
  );
}

function Welcome() {
  return (
    <div class="suture-welcome">
      <Icon name="suture" />
      <h2>{t("WelcomeTitle")}</h2>
      <p>{t("Welcome")}</p>
    </div>
  );
}

function MissedEvents() {
  return (
    <div class="suture-editor suture-question">
      <p>{t("Missed", missedEvents())}</p>
      <Buttons>
        <Button class="suture-go" onPress={() => link.decide?.(true)}>
          {t("ApplyMissed")}
        </Button>
        <Button onPress={() => link.decide?.(false)}>{t("SkipMissed")}</Button>
      </Buttons>
    </div>
  );
}

/** Folded away unless a code is what this browser lacks. It is never removed, so what is typed stays. */
function CodeForm({ connect }: { connect(): Promise<void> }) {
  const { state, daemon, isUp } = link;
  const needsCode = ["unpaired", "rejected", "missing"].includes(state);
  const fold = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (needsCode && fold.current) fold.current.open = true;
  }, [needsCode]);
  return (
    <details ref={fold} hidden={!!daemon.session || ["mismatch", "outdated"].includes(state)}>
      <summary hidden={needsCode}>{t(isUp ? "PairToo" : "PairElsewhere")}</summary>
      <Form class="suture-code-form" onSend={connect}>
        <ol>
          <li>{t(game.settings.get("suture", "campaign") ? "StepFind" : "StepStart")}</li>
          <li>{t("StepCode")}</li>
        </ol>
        <div class="suture-row suture-bottom">
          <Labelled label={t("PairingCode")}>
            <input type="text" name="code" placeholder="ABC-123" autocomplete="off" spellcheck={false} />
          </Labelled>
          <button type="submit" class="suture-go">
            {t("Connect")}
          </button>
        </div>
        <details>
          <summary>{t("OtherAddress")}</summary>
          <Labelled label={t("Address")}>
            <input type="text" name="address" defaultValue={game.settings.get("suture", "address")} />
          </Labelled>
        </details>
      </Form>
    </details>
  );
}

/** Resolves to what went wrong and what to do about it, or to "". */
async function pairBy(form: HTMLFormElement, choice: Choice): Promise<string> {
  const code = entered(form, "code").trim();
  if (!code && !game.settings.get("suture", "token")) return t("CodeNeeded");
  let address = entered(form, "address");
  try {
    address = completeAddress(address);
    await pair(address, code, choice, gameSystem().hasDyingAndRest);
    form.reset();
    return "";
  } catch (error) {
    if (!(error instanceof Refusal)) return `${t("NoAnswer", { address })} ${t(await whySilent(address))}`;
    return error.kind === "VersionMismatch" ? `${error.message} ${t("Link.outdated")}` : error.message;
  }
}

function FormerCampaigns({ onPress }: { onPress(campaign: string): void }) {
  const former = formerCampaigns();
  if (!former.length) return null;
  return (
    <details class="suture-former" open={!link.isUp}>
      <summary>{t("FormerCampaigns")}</summary>
      {former.map(({ campaign, left, by }) => (
        <div key={campaign} class="suture-row">
          <span class="suture-grow">
            {t("FormerCampaign", { campaign, by, when: new Date(left).toLocaleString() })}
          </span>
          <Button onPress={() => onPress(campaign)}>{t("GoBack")}</Button>
        </div>
      ))}
    </details>
  );
}

/** Cancel is under the keyboard. */
function Confirmation({ text, yes, act, close }: Question & { close(): void }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector("button")?.focus(), []);
  return (
    <div ref={box} class="suture-editor suture-question" role="alertdialog" aria-label={t("AreYouSure")}>
      <p>{text}</p>
      <Buttons>
        <Button onPress={close}>{t("Cancel")}</Button>
        <Button onPress={() => act().finally(close)}>{t(yes)}</Button>
      </Buttons>
    </div>
  );
}
