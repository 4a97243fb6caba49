// For views that read Foundry or the link directly, and so must be told when to look again.

import { useLayoutEffect, useState } from "preact/hooks";
import { Signal } from "../base/signal";

/** Redraws the view whenever one of the signals is emitted, and returns how often that has happened. */
export function useSignals(...signals: Signal[]): number {
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    const stops = signals.map((signal) => signal.listen(() => setCount((before) => before + 1)));
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return count;
}

/** The same, for actors that come, change or go. A burst of changes counts once. */
export function useActorChanges(): number {
  const [changed] = useState(() => new Signal());
  useLayoutEffect(() => {
    const soon = foundry.utils.debounce(() => changed.emit(), 300);
    const hooks = (["createActor", "updateActor", "deleteActor"] as const).map(
      (hook) => [hook, Hooks.on(hook, () => void soon())] as const,
    );
    return () => {
      for (const [hook, id] of hooks) Hooks.off(hook, id);
    };
  }, []);
  return useSignals(changed);
}
