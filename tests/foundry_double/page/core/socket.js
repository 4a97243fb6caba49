import { onFrame, send } from "./connection.js";
import { strict } from "./strict.js";

let listeners = [];

export const socket = strict("game.socket", {
  connected: true,

  on(name, fn) {
    listeners.push({ name, fn });
  },

  off(name, fn) {
    listeners = listeners.filter((each) => each.name !== name || (fn && each.fn !== fn));
  },

  emit(name, data, options) {
    send({ kind: "emit", name, data, recipients: options?.recipients });
  },
});

onFrame("emitted", ({ name, data, senderId }) => {
  for (const { fn } of listeners.filter((each) => each.name === name)) fn(data, senderId);
});

// A query's handler is not told who asked.
onFrame("queried", async ({ query, name, data, timeout }) => {
  try {
    send({ kind: "answer", query, result: await CONFIG.queries[name](data, { timeout }) });
  } catch (error) {
    send({ kind: "answer", query, error: String(error) });
  }
});
