// What the screen's pages are made of.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CampaignRules } from "../base/protocol";
import { Button } from "../views/controls";
import { daemon, useStatus } from "./daemon";
import { link, PRACTICE } from "./platform";
import { attempt } from "./toasts";
import { say } from "./words";

interface Parent {
  children: ComponentChildren;
}

export function Page({ layout, children }: Parent & { layout: "narrow" | "halves" | "practice" }) {
  return <div class={`screen-page screen-${layout}`}>{children}</div>;
}

/** `beside` goes at the end of the title's line. */
export function Card({ title, beside, children }: Parent & { title: string; beside?: ComponentChildren }) {
  return (
    <section class="screen-card" aria-label={title}>
      <header class="screen-card-title">
        <h2>{title}</h2>
        {beside}
      </header>
      {children}
    </section>
  );
}

export function Hint({ children }: Parent) {
  return <p class="screen-hint">{children}</p>;
}

/** A dot, which is green while `on`, and a word. */
export function State({ on, children }: Parent & { on: boolean }) {
  return (
    <span class="screen-state" data-on={on || undefined}>
      {children}
    </span>
  );
}

/** Draws its children only once the link leads to that campaign, so that they can never ask another. */
export function InCampaign({ name, children }: Parent & { name: string }) {
  const [entered, setEntered] = useState<string | null>(null);
  useLayoutEffect(() => {
    const leave = link.enter(name);
    setEntered(name);
    return leave;
  }, [name]);
  return entered === name ? children : null;
}

/** Open for as long as it is drawn. Escape calls `onClose`. */
export function Dialog({
  label,
  kind,
  onClose,
  children,
}: Parent & { label: string; kind: "question" | "chart"; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={`screen-${kind}`} aria-label={label} onCancel={onClose}>
      {children}
    </dialog>
  );
}

interface Asking extends Parent {
  /** The label of the button that does it. */
  yes: string;
  act(): Promise<unknown>;
}

export function Question({ yes, act, onClose, children }: Asking & { onClose(): void }) {
  return (
    <Dialog label={yes} kind="question" onClose={onClose}>
      {children}
      <div class="screen-actions">
        <Button onPress={onClose}>{say("Cancel")}</Button>
        <Button class="suture-go" onPress={() => attempt(act).then(onClose)}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}

/** A button that asks, with its children, before `act` is done. */
export function AskFirst({ label, ...asking }: Asking & { label: string }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onPress={() => setAsking(true)}>{label}</Button>
      {isAsking && <Question {...asking} onClose={() => setAsking(false)} />}
    </>
  );
}

/** What is wrong with the campaigns' files, in the daemon's words. `children` say where to go about it. */
export function FileProblems({ children }: Partial<Parent>) {
  return useStatus().file_problems.map((problem) => (
    <p key={problem} class="suture-problem" role="alert">
      <span class="suture-grow">{problem}</span>
      {children}
    </p>
  ));
}

/** A link that looks like a button. */
export function GoTo({ page, main, children }: Parent & { page: string; main?: boolean }) {
  return (
    <a class={`screen-link${main ? " suture-go" : ""}`} href={`#/${page}`}>
      {children}
    </a>
  );
}

export function NoCampaign({ why = say("NoCampaigns") }: { why?: string }) {
  return (
    <>
      <Hint>{why}</Hint>
      <div class="suture-buttons">
        <GoTo page="start" main>
          {say("Connect")}
        </GoTo>
        <GoTo page="practice">{say("OpenPractice")}</GoTo>
      </div>
    </>
  );
}

/** Which rules a campaign is really playing by, in a few words. */
export function playsBy({ title, changes, restored, has_own }: CampaignRules): string {
  if (restored === null && !changes.length) return say(has_own ? "PlaysOwn" : "PlaysBook", { title });
  const ofFile = daemon.status?.rules_notice ? "PlaysLastGood" : "PlaysFile";
  const ofBackup = changes.length ? "PlaysRestored" : "PlaysRestoredBook";
  const shared = say(restored === null ? ofFile : ofBackup, { title });
  return has_own ? say("PlaysOwnToo", { shared }) : shared;
}

export function campaignAddress(name: string): string {
  return name === PRACTICE ? "#/practice" : `#/campaign/${encodeURIComponent(name)}`;
}

export function ownRulesAddress(campaign: string): string {
  return `#/house-rules/${encodeURIComponent(campaign)}`;
}
