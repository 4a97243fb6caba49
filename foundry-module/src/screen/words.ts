import english from "../../screen/en.json";

type Values = Record<string, string | number>;

export function format(text: string, values: Values): string {
  return text.replace(/{(\w+)}/g, (whole, name) => String(values[name] ?? whole));
}

/** The screen's own text. What it shares with the module is in lang/. */
export function say(key: keyof typeof english, values: Values = {}): string {
  return format(english[key], values);
}

export function when(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
