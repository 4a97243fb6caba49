// What this page has under way, so that a test can wait for that and not for a length of time.

/** A timer up to this long is a step in some work. A longer one is a timeout or a retry. */
const SHORT_MS = 50;

const { setTimeout } = globalThis;
const { send } = WebSocket.prototype;
let shortTimersEnd = 0;
let framesSent = 0;

globalThis.setTimeout = (work, ms = 0, ...given) => {
  if (ms <= SHORT_MS) shortTimersEnd = Math.max(shortTimersEnd, performance.now() + ms);
  return setTimeout(work, ms, ...given);
};

WebSocket.prototype.send = function (frame) {
  if (!(typeof frame === "string" && frame.startsWith('{"kind":"ping"'))) framesSent += 1;
  send.call(this, frame);
};

/** How many frames have left on any socket, once the short timers that are now set have run. */
export async function countFrames() {
  await new Promise((resolve) => setTimeout(resolve, Math.ceil(shortTimersEnd - performance.now())));
  return framesSent;
}
