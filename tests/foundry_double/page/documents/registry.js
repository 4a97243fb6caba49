/** The world's top-level collections, by document name. */
export const collections = {};

/** Dispatches "change" once a write has been applied, for the host's interface to redraw. */
export const changes = new EventTarget();

export function fromUuidSync(uuid) {
  if (!uuid) return null;
  const [type, id, ...path] = uuid.split(".");
  let found = collections[type]?.get(id);
  while (found && path.length) {
    const [childType, childId] = path.splice(0, 2);
    found = found._child(childType, childId);
  }
  return found ?? null;
}
