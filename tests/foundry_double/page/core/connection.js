/** The server's first frame: the documents, the quirks, the manifest and who this user is. */
export const setup = {};

const handlers = new Map();
const pending = new Map();
let backlog = [];
let requests = 0;
let link;

export function connect() {
  link = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
  return new Promise((resolve, reject) => {
    link.onerror = () => reject(new Error("The double's server cannot be reached"));
    link.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.kind === "world") resolve(Object.assign(setup, frame));
      else if (backlog) backlog.push(frame);
      else receive(frame);
    };
  });
}

export function disconnect() {
  return new Promise((resolve) => {
    link.onclose = () => resolve();
    link.close();
  });
}

/** Frames wait until the game is ready. */
export function startListening() {
  const frames = backlog;
  backlog = null;
  for (const frame of frames) receive(frame);
}

export function onFrame(kind, handler) {
  handlers.set(kind, handler);
}

export function send(frame) {
  link.send(JSON.stringify(frame));
}

/** Resolves to what the handler of the answering frame returns. */
export function request(frame) {
  return new Promise((resolve, reject) => {
    requests += 1;
    send({ ...frame, request: requests });
    pending.set(requests, { resolve, reject });
  });
}

function receive(frame) {
  const asker = pending.get(frame.request);
  pending.delete(frame.request);
  if (frame.error) {
    asker.reject(new Error(frame.error));
    return;
  }
  const result = frame.kind === "reply" ? frame.result : handlers.get(frame.kind)(frame);
  asker?.resolve(result);
}
