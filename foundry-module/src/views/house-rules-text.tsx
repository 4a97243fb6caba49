// House rules as TOML, with line numbers. The lines that have mistakes are marked.

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../base/text";
import type { RulesDraft } from "./house-rules-draft";

const LINES_ABOVE_A_MISTAKE = 3;

export function RulesAsText({ draft }: { draft: RulesDraft }) {
  const [area, numbers] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLPreElement>(null)];
  const lines = draft.text.split(/\r?\n/);
  const wrong = new Set(draft.form?.text === draft.text ? draft.form.problems.map(({ line }) => line) : []);
  useLayoutEffect(() => {
    const { wanted } = draft;
    if (typeof wanted !== "number" || !area.current) return;
    draft.wanted = null;
    const start = lines.slice(0, wanted - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const lineHeight = Number.parseFloat(getComputedStyle(area.current).lineHeight);
    area.current.focus();
    area.current.setSelectionRange(start, start + (lines[wanted - 1]?.length ?? 0));
    area.current.scrollTo(0, (wanted - 1 - LINES_ABOVE_A_MISTAKE) * lineHeight);
  });
  return (
    <div class="suture-rules-text">
      <pre ref={numbers} aria-hidden="true">
        {runs(lines.length, wrong).map((run, index) => (index % 2 ? <mark key={index}>{run}</mark> : run))}
      </pre>
      <textarea
        ref={area}
        aria-label={t("House.Title")}
        placeholder={t("House.NoText")}
        spellcheck={false}
        wrap="off"
        value={draft.text}
        onInput={(event) => draft.typeText(event.currentTarget.value)}
        onScroll={(event) => numbers.current?.scrollTo(0, event.currentTarget.scrollTop)}
      />
    </div>
  );
}

/** The line numbers as a few long texts, of which every second one is a wrong line's. */
function runs(count: number, wrong: Set<number | null>): string[] {
  const found = [""];
  for (let line = 1; line <= count; line++) {
    if (wrong.has(line)) found.push(`${line}\n`, "");
    else found[found.length - 1] += `${line}\n`;
  }
  return found;
}
