// A RollTable as the daemon takes it. Since Foundry 13 a result has a `name` and an HTML `description`, and one
// that was made earlier has all its text in the description.

import type { ForeignTable } from "../base/protocol";

/** `@UUID[…]{Label}` and `&Reference[blinded]`, and then `[[/r 1d4 # why]]{Label}`. */
const LINK = /[@&]\w+\[([^\]]*)\](?:\{([^}]*)\})?/g;
const INLINE_ROLL = /\[\[(?:\/\w+ )?([^\]#]*)[^\]]*\]{2,3}(?:\{([^}]*)\})?/g;

export function readRollTable({ name, formula, results }: RollTable): ForeignTable {
  const rows = results.map(({ name, description, range }) => {
    // Foundry's types take each end of the range for a range.
    const [first = 0, last = first] = range as unknown as number[];
    return { first, last, name, description: plainText(description ?? ""), permanent: true, cured_by: [] };
  });
  return { name, formula: formula ?? "", rows };
}

/** A parsed document runs no script and loads no picture. Players will read this, so secret blocks are left out. */
function plainText(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const hidden of body.querySelectorAll("script, style, .secret:not(.revealed), [data-visibility=gm]"))
    hidden.remove();
  for (const block of body.querySelectorAll("p, div, br, li, td, th, section, h1, h2, h3, h4, h5, h6")) {
    block.before(" ");
    block.after(" ");
  }
  return (body.textContent ?? "")
    .replace(INLINE_ROLL, (_, formula: string, label?: string) => label ?? formula.trim())
    .replace(LINK, (_, target: string, label?: string) => label ?? nameOf(target));
}

/** Foundry shows a link that has no label under its document's name. */
function nameOf(target: string): string {
  if (!/^[A-Z]\w+\./.test(target)) return target;
  const found: { name?: unknown } | null = fromUuidSync(target as `Item.${string}`, { strict: false });
  return String(found?.name ?? "");
}
