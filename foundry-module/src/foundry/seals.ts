// Sealing a secret for a GM who is away.
//
// Whatever a world stores reaches every browser. So the campaign has a key, which only paired browsers get, and the
// world holds its public half, the lock. Any browser can seal with the lock, and only the key opens that.
//
// It is NaCl's box, since a page that came over plain HTTP has no `crypto.subtle`.

import nacl from "tweetnacl";

/** In bytes. A text is padded to a multiple, so that its length says nothing. */
const BLOCK = 512;
/** It need never change, because each seal has a sender's key of its own. */
const NONCE = new Uint8Array(nacl.box.nonceLength);

/** Keep the campaign's key in this browser, which may next need it with the daemon down. */
export async function keepKey(key: string): Promise<void> {
  const keys = { ...storedKeys(), [game.settings.get("suture", "campaign")]: key };
  await game.settings.set("suture", "sealKeys", JSON.stringify(keys));
}

export async function publishLock(): Promise<void> {
  const key = ownKey();
  const lock = key && toText(nacl.box.keyPair.fromSecretKey(key).publicKey);
  if (lock && lock !== game.settings.get("suture", "sealLock"))
    await game.settings.set("suture", "sealLock", lock);
}

/** Null while the world has no lock. */
export function seal(secret: unknown): string | null {
  const lock = game.settings.get("suture", "sealLock");
  if (!lock) return null;
  const text = new TextEncoder().encode(JSON.stringify(secret));
  const padded = new Uint8Array(Math.ceil(text.length / BLOCK) * BLOCK).fill(" ".charCodeAt(0));
  padded.set(text);
  const sender = nacl.box.keyPair();
  return toText([...sender.publicKey, ...nacl.box(padded, NONCE, toBytes(lock), sender.secretKey)]);
}

/** Null for anything that was not sealed for this campaign. An actor's owner can put anything in its flags. */
export function unseal(sealed: string): unknown {
  try {
    const [bytes, key, cut] = [toBytes(sealed), ownKey(), nacl.box.publicKeyLength];
    const text = key && nacl.box.open(bytes.slice(cut), NONCE, bytes.slice(0, cut), key);
    return text && JSON.parse(new TextDecoder().decode(text));
  } catch {
    return null;
  }
}

function storedKeys(): Record<string, string | undefined> {
  return JSON.parse(game.settings.get("suture", "sealKeys") || "{}");
}

function ownKey(): Uint8Array | null {
  const key = storedKeys()[game.settings.get("suture", "campaign")];
  return key ? toBytes(key) : null;
}

function toText(bytes: Iterable<number>): string {
  return btoa(String.fromCharCode(...bytes));
}

function toBytes(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
