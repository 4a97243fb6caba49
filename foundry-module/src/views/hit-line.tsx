// One line that takes a hit as it is said, such as "15 crush crit left leg".
//
// The line is never read here. Each change is sent to the daemon for a preview, and Enter sends the same text to
// be dealt, so the two cannot differ. Buttons under the line, for the mouse, only rewrite it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { HitPreview, Suggestion, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { command, snapshotsFor } from "./commands";
import { Button, Form, usePageId } from "./controls";
import { useLive } from "./live";

/** A roll in chat, on its way to becoming a hit. */
export interface ChatRoll {
  message: string;
  line: string;
  /** Whom it hits besides the patient: names, by patient. */
  others: Map<string, string>;
}

interface HitLineProps {
  /** The line works before the rest of the chart has arrived. */
  chart: { patient: string; vocabulary?: Vocabulary | undefined };
  /** The part of the body that is hit, unless the line names another. */
  at?: string | null | undefined;
  roll?: ChatRoll | undefined;
  onHit?: (() => void) | undefined;
}

export function HitLine({ chart: { patient, vocabulary }, at = null, roll, onHit }: HitLineProps) {
  const [line, setLine] = useState("");
  const [alsoOthers, setAlsoOthers] = useState(!!roll);
  const [again, setAgain] = useState(false);
  const [unanswered, setUnanswered] = useState(0);
  const [input, id] = [useRef<HTMLInputElement>(null), usePageId()];
  useLayoutEffect(() => void (at && input.current?.focus()), [at]);

  const selected = [...(roll?.others ?? platform.selected())].filter(([each]) => each !== patient);
  const others = alsoOthers ? selected.map(([each]) => each) : [];
  const asking = useRef<Promise<{ preview: HitPreview }>>(null);
  const hit = { patient, others, at, roll: roll?.message ?? null };
  const { value: seen } = useLive(async () => {
    // One at a time, and only for the latest words, lest Enter queue behind a preview of every letter.
    await asking.current?.catch(() => {});
    if (!line.trim() || line !== input.current?.value) return null;
    const readings = snapshotsFor(patient, ...others);
    asking.current = platform.link.ask("preview_hit", { ...hit, line, readings });
    return { line, ...(await asking.current).preview };
  }, [line, patient, at, others.join()]);
  const preview = line.trim() ? seen : null;
  const isCurrent = preview?.line === line;

  const write = (text: string) => {
    if (input.current) input.current.value = text;
    setLine(text);
  };
  useLayoutEffect(() => roll && write(`${roll.line} `), [roll]);
  // The line is emptied at once, so that the next hit can be typed while this one is on its way.
  const send = async () => {
    const typed = input.current?.value ?? "";
    if (!typed.trim() || (preview?.line === typed && preview.problem)) return input.current?.focus();
    write("");
    input.current?.focus();
    setUnanswered((count) => count + 1);
    const isDealt = await command("said_hit", { ...hit, line: typed, again }, patient, ...others);
    setUnanswered((count) => count - 1);
    if (!isDealt) return write(input.current?.value || typed);
    setAlsoOthers(false);
    setAgain(false);
    onHit?.();
  };
  const suggest = (suggestion: Suggestion) => {
    if (isCurrent) write(suggestion.line);
    input.current?.focus();
  };

  return (
    <Form class="suture-hit" aria-busy={unanswered > 0} onSend={() => void send()}>
      <div class="suture-row">
        <input
          ref={input}
          type="text"
          name="hit"
          aria-label={t("Damage")}
          aria-describedby={id}
          aria-invalid={isCurrent && !!preview.problem}
          placeholder={at ? t("Line.At", { part: at.replaceAll("-", " ") }) : example(vocabulary)}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setLine(currentTarget.value)}
        />
        <button type="submit">{t("Hit")}</button>
      </div>
      <div id={id} class="suture-preview" role="status" aria-busy={!!line.trim() && !isCurrent}>
        {preview ? <Preview preview={preview} /> : <small>{t("Line.Hint")}</small>}
      </div>
      {preview && <Suggestions suggestions={preview.suggestions} onChoose={suggest} />}
      {preview?.repeat && (
        <label class="suture-option suture-repeat">
          <input type="checkbox" name="again" checked={again} onChange={() => setAgain(!again)} />
          <span>
            {preview.repeat} <strong>{t("Line.Again")}</strong>
          </span>
        </label>
      )}
      {selected.length > 0 && (
        <label class="suture-option">
          <input
            type="checkbox"
            name="also-selected"
            checked={alsoOthers}
            onChange={() => setAlsoOthers(!alsoOthers)}
          />
          {t(roll ? "Line.Also" : "AlsoSelected", { names: selected.map(([, name]) => name).join(", ") })}
        </label>
      )}
    </Form>
  );
}

function example(vocabulary: Vocabulary | undefined): string {
  const type = vocabulary?.damage_types.findLast(({ offered }, index) => offered && index < 2)?.id;
  const fields = vocabulary?.hit_fields.filter(({ offered }) => offered) ?? [];
  const flag = fields.find(({ kind }) => kind === "flag")?.id;
  const choice = fields.find(({ kind }) => kind === "choice")?.choices[0]?.replaceAll("-", " ");
  return t("Line.Example", { example: ["10", type, flag, choice].filter(Boolean).join(" ") });
}

function Preview({ preview: { problem, said, hp, effects } }: { preview: HitPreview }) {
  if (problem) return <small class="suture-caution">{problem}</small>;
  const outcome = [hp && t("HpChange", { from: hp[0], to: hp[1] }), ...effects].filter(Boolean);
  return (
    <>
      <kbd>{t("Line.Enter")}</kbd> <span class="suture-said">{said}</span>
      {outcome.length > 0 && <small>{outcome.join(" · ")}</small>}
    </>
  );
}

function Suggestions(props: { suggestions: Suggestion[]; onChoose(suggestion: Suggestion): void }) {
  const { suggestions, onChoose } = props;
  const listed = suggestions.filter(({ group }) => group);
  if (!suggestions.length) return null;
  return (
    <div class="suture-suggestions">
      {suggestions.map(
        (each) =>
          !each.group && (
            <Button key={each.label} onPress={() => onChoose(each)}>
              {each.label}
            </Button>
          ),
      )}
      {listed.length > 0 && (
        <select
          name="more"
          aria-label={t("HitDetails")}
          onChange={({ currentTarget }) => {
            const chosen = listed.find(({ line }) => line === currentTarget.value);
            currentTarget.selectedIndex = 0;
            if (chosen) onChoose(chosen);
          }}
        >
          <option>{t("Line.More")}</option>
          {[...Map.groupBy(listed, ({ group }) => group)].map(([group, members]) => (
            <optgroup key={group} label={group}>
              {members.map(({ label, line }) => (
                <option key={label} value={line}>
                  {label}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      )}
    </div>
  );
}
