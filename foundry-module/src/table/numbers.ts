/** Some systems keep their numbers as text. */
export function toNumber(stored: unknown): number | null {
  if (typeof stored !== "number" && (typeof stored !== "string" || stored.trim() === "")) return null;
  const value = Math.trunc(Number(stored));
  return Number.isSafeInteger(value) ? value : null;
}
