// The screen's notifications, one at a time.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Signal } from "../base/signal";
import { Button } from "../views/controls";
import { say } from "./words";

interface Toast {
  level: "info" | "warn";
  text: string;
}

const SHOWN_MS = { info: 6000, warn: 15000 };
const told = new Signal<Toast>();

export function toast(level: Toast["level"], text: string): void {
  told.emit({ level, text });
}

/** Carry out what someone pressed. A refusal is shown to them, and resolves to false. */
export async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    toast("warn", (error as Error).message);
    return false;
  }
}

export function Toasts({ page }: { page: string }) {
  const [shown, show] = useState<Toast | null>(null);
  const layer = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => told.listen(show), []);
  // It speaks of the page that it was shown on.
  useLayoutEffect(() => show(null), [page]);
  useLayoutEffect(() => {
    // Shown afresh, to lie above a dialog that has opened since.
    layer.current?.hidePopover();
    layer.current?.showPopover();
    if (!shown) return;
    const timer = setTimeout(() => show(null), SHOWN_MS[shown.level]);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div ref={layer} class="screen-toasts" aria-live="polite" popover="manual">
      {shown && (
        <p data-level={shown.level}>
          <span class="suture-grow">{shown.text}</span>
          <Button class="suture-plain" onPress={() => show(null)}>
            {say("Dismiss")}
          </Button>
        </p>
      )}
    </div>
  );
}
