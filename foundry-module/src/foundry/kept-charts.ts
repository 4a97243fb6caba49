// A copy of a player's own charts in their browser, to read while the daemon or the GM is away.
//
// Local storage is shared by every user and world that this browser opens on one server. So it holds one user's
// copy at most, and whoever loads the game as anyone else, or in another world or campaign, deletes it. Only
// what the daemon drew for the owner is kept, and never an ally's chart.
//
// The copy is renewed shortly after anything that concerns the character, whether or not the chart is open.

import type { Kept } from "../base/platform";
import type { PatientChart } from "../base/protocol";
import { link } from "../link/link";
import { findActor } from "./hp";
import { nameOf, ownCharacters } from "./patients";

const KEY = "suture.keptCharts";
/** Long enough for a turn and its cards to be over. */
const SETTLE_MS = 1500;
/** Some tables let every player own every horse. */
const MOST_CHARACTERS = 4;

interface Copy {
  reader: string;
  charts: Record<string, Kept<PatientChart>>;
}

/** Whose the copy is. Another version of the module may not be able to draw it. */
function reader(): string {
  const campaign = game.settings.get("suture", "campaign");
  return JSON.stringify([game.world.id, campaign, game.user.id, game.modules.get("suture").version]);
}

/** Only the charts of those whom this user still owns. */
function load(): Copy["charts"] {
  const copy: Copy | null = JSON.parse(localStorage.getItem(KEY) ?? "null");
  const charts = copy?.reader === reader() && !game.user.isGM ? Object.entries(copy.charts) : [];
  return Object.fromEntries(charts.filter(([patient]) => findActor(patient)?.isOwner));
}

function save(charts: Copy["charts"]): void {
  // Removed first, so that if storage is full no older copy stays.
  localStorage.removeItem(KEY);
  if (Object.keys(charts).length) localStorage.setItem(KEY, JSON.stringify({ reader: reader(), charts }));
}

export function keptChart(patient: string): Kept<PatientChart> | undefined {
  return load()[patient];
}

/** For every user, as the game loads. */
export function dropOthersCharts(): void {
  save(load());
}

export function keepOwnCharts(): void {
  const due = new Set<Actor>();
  const renewSoon = foundry.utils.debounce(() => {
    for (const actor of due) void renew(actor.uuid);
    due.clear();
  }, SETTLE_MS);
  const note = (concerns: (actor: Actor) => boolean) => {
    const concerned = ownCharacters().slice(0, MOST_CHARACTERS).filter(concerns);
    for (const actor of concerned) due.add(actor);
    if (concerned.length) renewSoon();
  };

  link.stateChanged.listen(() => link.isUp && note(() => true));
  Hooks.on("updateWorldTime", () => game.combat?.started || note(() => true));
  for (const hook of ["createActor", "updateActor"] as const) {
    Hooks.on(hook, (changed: Actor) => note((actor) => actor === changed));
  }
  for (const change of ["create", "update", "delete"] as const) {
    for (const type of ["Item", "ActiveEffect"] as const) {
      Hooks.on(`${change}${type}`, ({ parent }: { parent: unknown }) => note((actor) => actor === parent));
    }
    // A scar, or a wound that has healed a little, changes nothing on the sheet.
    Hooks.on(`${change}ChatMessage`, (message: ChatMessage) => {
      if (!message.getFlag("suture", "card")) return;
      const text = new DOMParser().parseFromString(message.content, "text/html").body.textContent;
      note((actor) => text.includes(nameOf(actor)));
    });
  }
}

async function renew(patient: string): Promise<void> {
  try {
    const { chart } = await link.ask("player_chart", { patient, healer: patient, owner: true });
    save({ ...load(), [patient]: { value: chart, at: Date.now() } });
  } catch {
    // Nobody asked for this, so nobody is told. A chart that is opened says why it is old or missing.
  }
}
