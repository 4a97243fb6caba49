// Asked of any object by promises, JSON and Playwright's serialiser.
const PROBES = new Set(["then", "toJSON", "nodeType"]);

export function unmodelled(what) {
  const error = new Error(`The Foundry double does not model ${what}`);
  // Logged as well, so that a catch block cannot hide it.
  console.error(error.message);
  return error;
}

function guard(target, label) {
  return new Proxy(target, {
    get(object, key, receiver) {
      // Playwright also inspects prototypes.
      const probing = typeof key === "symbol" || PROBES.has(key) || Object.hasOwn(receiver, "constructor");
      if (key in object || probing) {
        return Reflect.get(object, key, receiver);
      }
      throw unmodelled(`${label(receiver)}.${key}`);
    },
  });
}

/** A namespace that throws when a member it lacks is read. */
export function strict(name, members) {
  return guard(members, () => name);
}

/** A base class whose instances throw likewise. The guard ends the prototype chain, so identity is kept. */
export class Strict {}
Object.setPrototypeOf(
  Strict.prototype,
  guard({}, (instance) => instance.constructor.name),
);
