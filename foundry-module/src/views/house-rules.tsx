// Editing house rules, in a form or as text. Both are views of one draft: see house-rules-draft.ts.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { platform } from "../base/platform";
import type { RuleField, RuleProblem } from "../base/protocol";
import { type TextKey, t } from "../base/text";
import { Button, Buttons, Tabs } from "./controls";
import { RulesDraft, type RulesStore } from "./house-rules-draft";
import { RulesAsForm } from "./house-rules-form";
import { RulesAsText } from "./house-rules-text";
import { helpWanted, Problem } from "./live";

/** Of the campaign that the link has entered. */
const OWN: RulesStore = {
  isShared: false,
  read: () => platform.link.ask("own_rules", {}),
  form: (draft) => platform.link.ask("own_rules_form", { draft }),
  check: (text) => platform.link.ask("check_own_rules", { text }),
  apply: (text, version) => platform.link.ask("set_own_rules", { text, version }),
};

/** By campaign. They outlast their window or page, and with them whatever has been typed. */
const ownDrafts = new Map<string, RulesDraft>();

/** The open campaign's own rules. `textTools` stand above the text. */
export function HouseRules({ campaign, textTools }: { campaign: string; textTools?: ComponentChildren }) {
  const draft = ownDrafts.get(campaign) ?? new RulesDraft(OWN);
  ownDrafts.set(campaign, draft);
  useLayoutEffect(() => {
    const follow = () => void draft.follow();
    const stops = [
      platform.link.changed.listen(({ rules }) => rules && follow()),
      platform.link.stateChanged.listen(follow),
    ];
    follow();
    return () => {
      for (const stop of stops) stop();
    };
  }, [draft]);
  return <RulesEditor key={campaign} draft={draft} textTools={textTools} />;
}

export function RulesEditor({ draft, textTools }: { draft: RulesDraft; textTools?: ComponentChildren }) {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  useLayoutEffect(() => draft.changed.listen(() => redraw(undefined)), [draft]);
  const { form, problem, base, store } = draft;
  const text = (
    <>
      {textTools}
      <RulesAsText draft={draft} />
    </>
  );
  return (
    <div class="suture suture-rules">
      {problem && (
        <Problem>
          <span class="suture-grow">{draft.isEdited ? `${problem} ${t("House.Kept")}` : problem}</span>
          {!store.isShared && !platform.link.isUp && (
            <Button onPress={() => helpWanted.emit()}>{t("WhatToDo")}</Button>
          )}
        </Problem>
      )}
      {base?.problem && <Problem>{t("House.FileUnreadable", { problem: base.problem })}</Problem>}
      {form && (
        <>
          <Tabs
            chosen={draft.tab}
            onChoose={(tab) => {
              void (tab === "text" ? draft.showText() : draft.show(draft.shown));
              redraw(undefined);
            }}
            tabs={[
              {
                id: "form",
                label: form.title,
                content: <RulesAsForm draft={draft} form={form} />,
              },
              { id: "text", label: t("House.AsText"), content: text },
            ]}
          />
          <Conflict draft={draft} />
          <div class="suture-rules-footer">
            <Verdict draft={draft} problems={form.problems} />
            {draft.isEdited && <Button onPress={() => draft.discard()}>{t("House.Discard")}</Button>}
            {draft.tab === "text" && <Button onPress={() => draft.check()}>{t("House.Check")}</Button>}
            <Button class={draft.isEdited ? "suture-go" : undefined} onPress={() => draft.apply()}>
              {t("House.Apply")}
            </Button>
          </div>
        </>
      )}
    </div>
  );
}

function Verdict({ draft, problems }: { draft: RulesDraft; problems: RuleProblem[] }) {
  const { verdict, tab } = draft;
  const changes = (tab === "text" && verdict?.changes) || [];
  return (
    <div
      class="suture-rules-verdict"
      role="status"
      data-state={problems.length ? "wrong" : verdict && "good"}
    >
      <p>{t(headline(draft, problems.length > 0))}</p>
      {problems.length + changes.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <ul tabIndex={0}>
          {problems.map((problem) => (
            <li key={problem.in_text}>
              <JumpTo problem={problem} draft={draft} />
            </li>
          ))}
          {changes.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

function headline({ verdict, isEdited, conflict, store }: RulesDraft, isWrong: boolean): TextKey {
  const whose = store.isShared ? "File" : "Own";
  if (isWrong) return verdict?.mistakes.length ? "House.NotApplied" : "House.Mistakes";
  if (conflict) return "House.ChooseFirst";
  if (verdict?.applied) return `House.${whose}Applied`;
  if (verdict) return verdict.changes.length ? "House.NoMistakes" : "House.NoChanges";
  return isEdited ? "House.Unsaved" : `House.${whose}Hint`;
}

function JumpTo({ problem, draft }: { problem: RuleProblem; draft: RulesDraft }) {
  const { key, line, text, in_text, where } = problem;
  const inForm = draft.tab === "form" && key;
  return (
    <Button
      class="suture-plain"
      onPress={() => (inForm ? draft.show({ at: key }, key) : draft.showText(line))}
    >
      {inForm ? `${where}: ${text}` : in_text}
    </Button>
  );
}

function Conflict({ draft }: { draft: RulesDraft }) {
  if (!draft.conflict) return null;
  const { theirs, clashes } = draft.conflict;
  if (clashes.length) {
    return (
      <div class="suture-rules-conflict" role="alert">
        <p>{t("House.Clash")}</p>
        <ul>
          {clashes.map((field) => (
            <li key={field.key.join()}>{theirValue(field)}</li>
          ))}
        </ul>
        <Buttons>
          <Button onPress={() => draft.settle("theirs")}>{t("House.UseTheirs")}</Button>
          <Button onPress={() => draft.settle("mine")}>{t("House.UseMine")}</Button>
        </Buttons>
      </div>
    );
  }
  return (
    <div class="suture-rules-conflict" role="alert">
      <p>{t("House.ChangedElsewhere")}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre tabIndex={0}>{theirs.problem ?? theirs.text}</pre>
      <Buttons>
        <Button onPress={() => draft.discard()}>{t("House.TakeTheirs")}</Button>
        <Button onPress={() => draft.apply(theirs)}>{t("House.KeepMine")}</Button>
      </Buttons>
    </div>
  );
}

function theirValue({ trail, label, said }: RuleField): string {
  return [[trail, label].filter(Boolean).join(" › "), said].filter(Boolean).join(": ");
}
