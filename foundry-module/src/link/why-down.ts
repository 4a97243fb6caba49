// Why no tab is running Suture, in words for this user. Each GM's tab tells the others how it stands.

import { formerCampaigns, isRunning } from "../base/settings";
import { t } from "../base/text";
import type { DaemonState } from "./daemon";
import type { Relay } from "./relay";

/** Where GMs stand differently, the one nearest to running it is the one to wait for. */
const NEAREST_FIRST: DaemonState[] = [
  "connected",
  "connecting",
  "away",
  "mismatch",
  "outdated",
  "failed",
  "missing",
  "rejected",
  "unpaired",
];
/** The states of a browser that has no way to the campaign, whatever its daemon does. */
const OUTSIDE: DaemonState[] = ["missing", "rejected", "unpaired"];

export function whyDownForPlayer(relay: Relay): string {
  const nearest = nearestOtherGm(relay);
  if (!nearest) return t("Link.noGm");
  return `${isRunning() ? describe(nearest) : t("Other.stopped")} ${t("NothingSpent")}`;
}

export function whyDownForGm(state: DaemonState, relay: Relay): string {
  if (!OUTSIDE.includes(state) || !game.settings.get("suture", "campaign")) return t(`Link.${state}`);
  const elsewhere = whyDownElsewhere(relay);
  if (elsewhere) return state === "missing" ? `${elsewhere} ${t("NotThisDaemon")}` : elsewhere;
  const [former] = formerCampaigns();
  const switched = former && former.by !== game.user.name && t("Other.switched", { name: former.by });
  return [switched, t(`Link.${state}`), t("WaitOrPair")].filter(Boolean).join(" ");
}

/** What has become of the other GM on whom this browser depends, if there is one. */
function whyDownElsewhere(relay: Relay): string | null {
  const { holder, lastHolder } = relay;
  if (holder) return t("Other.overheard", { name: holder.user.name });
  const nearest = nearestOtherGm(relay);
  if (nearest && !OUTSIDE.includes(nearest.state)) return `${describe(nearest)} ${t("TurnsHeld")}`;
  return lastHolder && !lastHolder.active ? t("Other.left", { name: lastHolder.name }) : null;
}

interface GmState {
  name: string;
  state: DaemonState;
}

function nearestOtherGm({ gmStates }: Relay): GmState | undefined {
  return game.users
    .filter((user) => user.isGM && user.active && user.id !== game.user.id)
    .map((user) => ({ name: user.name, state: gmStates.get(user) ?? "connecting" }))
    .sort((one, other) => NEAREST_FIRST.indexOf(one.state) - NEAREST_FIRST.indexOf(other.state))[0];
}

function describe({ name, state }: GmState): string {
  // Connected, but not yet holding the lease.
  return t(`Other.${state === "connected" ? "connecting" : state}`, { name });
}
