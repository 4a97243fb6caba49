import type english from "../lang/en.json";

export type TextKey = keyof typeof english.SUTURE;

export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  const texts = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
  return game.i18n.format(`SUTURE.${key}`, texts);
}

/** Foundry reads a notification as HTML, and ours may hold a name. */
export function notify(level: "info" | "warn", text: string): void {
  ui.notifications.notify(foundry.utils.escapeHTML(text), level === "warn" ? "warning" : "info");
}

export function iconPath(name: string): string {
  return `modules/suture/icons/${name}.svg`;
}
