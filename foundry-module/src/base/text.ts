// Words and icons for the user, on either platform.

import { platform, type TextKey, type TextValues } from "./platform";

export type { TextKey };

/** The text of that key in lang/, with its `{placeholders}` filled in. */
export function t(key: TextKey, values: TextValues = {}): string {
  return platform.translate(key, values);
}

/** `left-arm` as "Left arm". */
export function idInWords(id: string): string {
  return id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export function notify(level: "info" | "warn", text: string): void {
  platform.notify(level, text);
}

export function iconPath(name: string): string {
  return `${platform.iconFolder}/${name}.svg`;
}
