import { countFrames } from "./activity.js";
import { connect, disconnect, request } from "./core/connection.js";
import { harness } from "./harness.js";
import { start } from "./startup.js";

const started = connect().then(start);

globalThis.double = {
  ...harness,
  started,
  disconnect,
  countFrames,
  async catchUp() {
    await started;
    // The first round trip drains what was sent to this page; the second, what it sent in response.
    await request({ kind: "ping" });
    await request({ kind: "ping" });
  },
};
