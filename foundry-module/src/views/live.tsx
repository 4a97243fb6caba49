// How a view stays up to date. No view keeps the campaign's state or works anything out: it asks the daemon for
// all that it shows, draws the answer, and asks again whenever the campaign or the link changes. A button only
// sends a command (commands.ts), and the change that follows redraws every view that is open.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Kept, platform } from "../base/platform";
import { Signal } from "../base/signal";
import { t } from "../base/text";
import { Button, ReadOnly } from "./controls";

/** Something has changed in Foundry. A player hears nothing from the daemon, so their views follow this. */
export const worldChanged = new Signal();
/** The GM has asked what to do about a link that is down. Each platform opens its own set-up. */
export const helpWanted = new Signal();

export interface Live<T> {
  /** The latest answer, which stays while there is a problem. */
  value?: T;
  /** When it came, in milliseconds since 1970. */
  at?: number;
  /** Why the latest request got no answer. */
  problem?: string;
}

/**
 * Asks now, whenever anything changes, and when one of `inputs` does. An overtaken answer is dropped.
 * `kept` finds an earlier answer, for a view that has had none.
 */
export function useLive<T>(
  ask: () => Promise<T>,
  inputs: unknown[] = [],
  kept?: () => Kept<T> | undefined,
): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useLayoutEffect(() => {
    let asked = 0;
    const refresh = async () => {
      const mine = ++asked;
      const news = await ask().then(
        (value) => ({ value, at: Date.now(), problem: undefined }),
        ({ message }: Error) => ({ problem: message }),
      );
      const older = news.problem ? kept?.() : undefined;
      if (mine === asked) setLive((earlier) => ({ ...older, ...earlier, ...news }));
    };
    const signals = [platform.link.changed, platform.link.stateChanged, worldChanged];
    const stops = signals.map((signal) => signal.listen(refresh));
    void refresh();
    return () => {
      asked += 1;
      for (const stop of stops) stop();
    };
  }, inputs);
  return live;
}

interface PanelProps<T> {
  live: Live<T>;
  /** Leaves it to the surroundings to say that the link is down. */
  quiet?: boolean;
  children(value: T): ComponentChildren;
}

/**
 * While the daemon is away, what was drawn stays, disabled, under the reason. A player goes on reading it, so for
 * them only its buttons are disabled, and not the tabs and lists as well.
 */
export function LivePanel<T>({ live: { value, at, problem }, quiet, children }: PanelProps<T>) {
  const { isUp } = platform.link;
  return (
    <div class="suture suture-panel">
      {problem && (isUp || !quiet) && (
        <Problem>
          <span class="suture-grow">
            {at && <Old at={at} />}
            {problem}
          </span>
          {platform.isGm() && !isUp && <Button onPress={() => helpWanted.emit()}>{t("WhatToDo")}</Button>}
        </Problem>
      )}
      {value !== undefined && (
        <fieldset class="suture-body" disabled={!!problem && platform.isGm()}>
          <ReadOnly.Provider value={!!problem}>{children(value)}</ReadOnly.Provider>
        </fieldset>
      )}
    </div>
  );
}

/** Says when an answer came: with the day, unless that is today. */
export function Old({ at }: { at: number }) {
  const then = new Date(at);
  const isToday = then.toDateString() === new Date().toDateString();
  const time = then.toLocaleString([], { timeStyle: "short", dateStyle: isToday ? undefined : "medium" });
  return <strong class="suture-old">{t("AsItWas", { time })} </strong>;
}

export function Problem({ children }: { children: ComponentChildren }) {
  return (
    <p class="suture-problem" role="status">
      {children}
    </p>
  );
}
