import { strict } from "./strict.js";

let listeners = [];
let lastId = 0;

function invoke(listener, args) {
  if (listener.once) Hooks.off(listener.hook, listener.id);
  try {
    return listener.fn(...args);
  } catch (error) {
    console.error(`Error in a ${listener.hook} hook: ${error?.stack ?? error}`);
  }
}

const listenersOf = (hook) => listeners.filter((listener) => listener.hook === hook);

/** Synchronous: a listener's promise is never awaited, and its error stops nothing. */
export const Hooks = strict("Hooks", {
  on(hook, fn, { once = false } = {}) {
    lastId += 1;
    listeners.push({ hook, fn, once, id: lastId });
    return lastId;
  },

  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  off(hook, fnOrId) {
    const leaving = listenersOf(hook).find(({ fn, id }) => fn === fnOrId || id === fnOrId);
    listeners = listeners.filter((listener) => listener !== leaving);
  },

  call: (hook, ...args) => listenersOf(hook).every((listener) => invoke(listener, args) !== false),

  callAll(hook, ...args) {
    for (const listener of listenersOf(hook)) invoke(listener, args);
    return true;
  },
});
