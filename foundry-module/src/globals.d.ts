// What Suture adds to Foundry's types: its settings, flags and hooks, and the hooks of others that it listens to.

import type { Api } from "./api";
import type { PendingSave } from "./base/protocol";
import type { WriteTag } from "./foundry/write-tags";
import type { Damage5e, DamageOptions5e } from "./systems/dnd5e-damage";
import type { AttackConfig } from "./systems/dnd5e-effects";
import type { Activity5e } from "./systems/dnd5e-items";
import type { MidiWorkflow } from "./systems/midi-qol";
import type { MidiEntry } from "./systems/midi-qol-card";

declare global {
  interface SettingConfig {
    "suture.address": string;
    "suture.token": string;
    "suture.sealKeys": string;
    "suture.sealLock": string;
    "suture.campaign": string;
    "suture.serial": string;
    "suture.detour": string;
    "suture.formerCampaigns": string;
    "suture.notes": string;
    "suture.running": boolean;
    "suture.attributes": string;
    "suture.concentration": boolean;
    "dnd5e.bloodied": string;
    "dnd5e.restVariant": string;
  }

  interface RequiredModules {
    suture: true;
  }

  interface ModuleConfig {
    suture: { api: Api };
  }

  interface FlagConfig {
    Actor: { suture: { write?: WriteTag; stamp?: WriteTag } };
    ChatMessage: { suture: { card?: boolean; saves?: (PendingSave & { line?: number })[] } };
    Combatant: { suture: { defeated?: boolean } };
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** Its entries are of Foundry 13's shape or 14's. */
      getChatMessageContextOptions: (log: object, entries: object[]) => void;
      moveToken: (
        token: TokenDocument,
        move: TokenDocument.MovementOperation,
        options: object,
        user: User,
      ) => void;
      "dnd5e.calculateDamage": (actor: Actor, damages: Damage5e[], options: DamageOptions5e) => void;
      "dnd5e.preApplyDamage": (
        actor: Actor,
        amount: number,
        updates: object,
        options: DamageOptions5e,
      ) => void;
      "dnd5e.preCreateUsageMessage": (activity: Activity5e, config: { data: object }) => void;
      "dnd5e.preRestCompleted": (
        actor: Actor,
        result: { updateData: object },
        config: { duration: number },
      ) => void;
      "dnd5e.preRollAttack": (config: AttackConfig) => void;
      "dnd5e.transformActorV2": (
        actor: Actor,
        source: Actor,
        data: object,
        settings: object,
        options: object,
      ) => void;
      "dnd5e.revertOriginalForm": (form: Actor) => void;
      "midi-qol.DamageRollComplete": (workflow: MidiWorkflow) => void;
      "midi-qol.preTargetDamageApplication": (
        token: Token,
        context: { damageItem: MidiEntry; workflow: MidiWorkflow },
      ) => void;
      "pf2e.restForTheNight": (actor: Actor) => void;
      "suture.ready": (api: Api) => void;
      "suture.changed": (patients: string[]) => void;
      "suture.link": (connected: boolean) => void;
    }
  }
}
