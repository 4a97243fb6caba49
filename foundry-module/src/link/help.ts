// A browser does not say why a connection failed, so the likeliest cause is worked out from the page.

import type { TextKey } from "../text";
import { isLoopback } from "./pairing";

const PRIVATE_NETWORK =
  /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.|\[f[cd])|\.local$|^[^.]+$/i;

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
