// A follow-up is what a game system or a module does in answer to something else, as against what a person does.
// Foundry does not say which is which, so it is judged by time, and by whether anything has been pressed since.

/** An answer comes within a few trips to Foundry's server. */
export const SLOWEST_FOLLOW_UP_MS = 3000;

let lastInput = Number.NEGATIVE_INFINITY;

export function watchInput(): void {
  for (const type of ["pointerdown", "keydown", "input"]) {
    window.addEventListener(type, () => (lastInput = performance.now()), { capture: true, passive: true });
  }
}

/** Whether what this browser does now follows from what happened at `time`, with nothing pressed since. */
export function isFollowUpTo(time: number | undefined): boolean {
  return time !== undefined && lastInput <= time && performance.now() - time < SLOWEST_FOLLOW_UP_MS;
}
