// Pairing this browser with a daemon and this world with a campaign, each through a connection of its own,
// and working out why a daemon does not answer.

import { DEFAULT_PORT, switchCampaign } from "../base/settings";
import type { TextKey } from "../base/text";
import { greeting } from "./daemon";
import { link } from "./link";
import { isLoopback, Refusal, Socket } from "./socket";

/** An address typed in full is respected. Otherwise only this computer is spoken to unencrypted. */
export function completeAddress(typed: string): string {
  const text = typed.trim();
  if (text.includes("://")) return text.replace(/^http/i, "ws");
  const { hostname } = new URL(`ws://${text}`);
  return `${isLoopback(hostname) ? "ws" : "wss"}://${text}${/:\d+$|\//.test(text) ? "" : `:${DEFAULT_PORT}`}`;
}

export type Choice = "keep" | "new campaign" | "this world";

/**
 * With no code, the stored token is used. `hostHasRules` is whether the game system has its own dying and rest,
 * which a new campaign then leaves to it. A new campaign also starts on the preset for the game system.
 */
export async function pair(
  address: string,
  code: string,
  choice: Choice,
  hostHasRules: boolean,
): Promise<void> {
  const known = choice === "new campaign" ? "" : game.settings.get("suture", "campaign");
  const campaign = known || `${game.world.id.slice(0, 40)}-${foundry.utils.randomID(8)}`;
  const socket = new Socket(address, () => {});
  const keep = async (token: string | undefined) => {
    await game.settings.set("suture", "address", address);
    if (token) await game.settings.set("suture", "token", token);
  };
  try {
    const request = { ...greeting(campaign), create: !known, adopt_world: choice === "this world" };
    await keep((await socket.request("connect", code ? { ...request, pairing_code: code } : request)).token);
    if (!known) {
      await socket.request("configure", {
        host: { dying: hostHasRules, rest: hostHasRules },
        preferences: { players_roll_saves: false },
        system: game.system.id,
      });
    }
  } catch (error) {
    // The code was right, and is spent, even though the campaign could not be opened.
    if (error instanceof Refusal && error.token) await keep(error.token);
    if (!(error instanceof Refusal && error.token && known)) throw error;
  } finally {
    socket.close();
  }
  if (known) link.start();
  else await switchCampaign(campaign);
}

const PRIVATE_NETWORK =
  /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.|\[f[cd])|\.local$|^[^.]+$/i;

/** A browser does not say why a connection failed, so the likeliest cause is worked out from the page. */
export async function whySilent(address: string): Promise<TextKey> {
  const daemon = URL.parse(address);
  const secure = location.protocol === "https:";
  if (!daemon || !isLoopback(daemon.hostname)) {
    return secure && daemon?.protocol === "ws:" ? "Help.needsWss" : "Help.remote";
  }
  if (isLoopback(location.hostname) || (!secure && PRIVATE_NETWORK.test(location.hostname)))
    return "Help.notStarted";
  if (!secure) return "Help.plainHttp";
  if (/^((?!chrome|chromium|android).)*safari/i.test(navigator.userAgent)) return "Help.safari";
  return (await localNetworkAllowed()) ? "Help.notStarted" : "Help.localNetwork";
}

/** The permission has had two names, and a browser rejects any that it does not know. */
async function localNetworkAllowed(): Promise<boolean> {
  for (const name of ["loopback-network", "local-network-access"]) {
    const status = await navigator.permissions.query({ name: name as PermissionName }).catch(() => null);
    if (status) return status.state === "granted";
  }
  return true;
}
