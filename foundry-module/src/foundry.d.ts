import type { Write } from "./protocol";

/** A write as an actor's flags hold it. Tokens inherit and copy flags, so it names its actor. */
export type MarkedWrite = Write & { actor: string };

declare global {
  interface SettingConfig {
    "suture.address": string;
    "suture.token": string;
    "suture.campaign": string;
  }

  interface FlagConfig {
    Actor: { suture: { write?: MarkedWrite; stamp?: MarkedWrite } };
    ActiveEffect: { suture: { status?: string; endedBy?: string | null } };
    ChatMessage: { suture: { card?: boolean } };
    Combatant: { suture: { defeated?: boolean } };
  }
}
