// A step (one undo step of the campaign) with its controls, as it is shown on a chat card, in a chart's history and
// in the journal. summary.tsx draws what happened in it.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { GmStepView, PendingSave, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { AmendForm } from "./amending";
import { command } from "./commands";
import { Button, entered, Form, Tick } from "./controls";
import { AddRiders } from "./hit-riders";
import { offered, optionsOf } from "./option-fields";
import { PatchUpControls } from "./patch-up";
import { type OpenChart, Summary } from "./summary";
import { OwedControls } from "./time";
import { GoOnControls } from "./travel";
import { typeName } from "./type-spelling";

interface StepProps {
  step: GmStepView;
  vocabulary: Vocabulary;
  openChart: OpenChart;
  /** More to press, after whatever the step itself asks. */
  children?: ComponentChildren;
}

/** In a list, give each its root as `key`, so that an open Why or form stays with its step. */
export function Step({ step, vocabulary, openChart, children }: StepProps) {
  const { root, story, hits, amendment } = step;
  const isLine = story.round > 0;
  const patients = story.passages.map(({ patient }) => patient);
  const hasHits = hits.length > 0 && platform.isGm();

  // The form stays open for as long as the hits stay as they were.
  const asItStands = JSON.stringify([root, hits, amendment]);
  const [amending, setAmending] = useState<{ of: string; targets: Map<string, string> } | null>(null);
  const isAmending = amending?.of === asItStands;
  const opener = useRef<HTMLButtonElement>(null);
  const close = () => {
    if (opener.current?.closest(".suture-story")?.matches(":focus-within"))
      opener.current.focus({ preventScroll: true });
    setAmending(null);
  };
  const open = async () =>
    setAmending({ of: asItStands, targets: await platform.targets().catch(() => new Map()) });

  // A list of every poison is long, so it is made only once the step is pointed at.
  const [isPointedAt, setPointedAt] = useState(false);
  const point = hasHits && !isLine ? () => setPointedAt(true) : undefined;
  const riders = hasHits && (isLine ? isAmending : isPointedAt) && (
    <AddRiders root={root} hits={hits} vocabulary={vocabulary} />
  );

  const [action, label] = step.can_undo ? (["undo", t("Undo")] as const) : (["redo", t("Redo")] as const);
  return (
    <Summary
      summary={story}
      isLine={isLine}
      openChart={openChart}
      outlooks={step.outlooks}
      onPointerOver={point}
      onFocusIn={point}
      asks={
        <>
          {step.wants_type && <TypeChips root={root} vocabulary={vocabulary} patients={patients} />}
          {platform.isGm() && story.saves.map((save) => <SaveControls key={save.key} save={save} />)}
          {step.care === "open" && <PatchUpControls />}
          {step.way_left && <GoOnControls left={step.way_left} />}
          {step.owed && <OwedControls owed={step.owed} />}
          {children}
        </>
      }
      tools={
        <>
          {!isLine && riders}
          {hasHits && (
            <Button
              ref={opener}
              class="suture-plain suture-change"
              title={t("ChangeHit")}
              aria-expanded={isAmending}
              onPress={isAmending ? close : open}
            >
              {t("Change")}
            </Button>
          )}
          {(step.can_undo || step.can_redo) && (
            <Button
              class={`suture-plain suture-undo${step.can_undo ? "" : " suture-redo"}`}
              title={isLine ? label : undefined}
              onPress={() => command(action, { root }, ...patients)}
            >
              {label}
            </Button>
          )}
        </>
      }
    >
      {isAmending && (
        <AmendForm
          step={step}
          vocabulary={vocabulary}
          targets={amending.targets}
          close={close}
          openChart={openChart}
        />
      )}
      {isLine && riders}
    </Summary>
  );
}

interface TypeChipsProps {
  root: number;
  vocabulary: Vocabulary;
  patients: (string | null)[];
}

function TypeChips({ root, vocabulary, patients }: TypeChipsProps) {
  const form = useRef<HTMLFormElement>(null);
  const flags = offered(vocabulary.hit_fields).filter(({ kind }) => kind === "flag");
  const types = vocabulary.damage_types
    .filter((each) => each.offered)
    .map((each) => ({ id: each.id, label: typeName(each) }));
  const choose = (damage_type: string | null) => {
    const options = form.current ? optionsOf(form.current, flags) : {};
    return command("complete_hit", { root, damage_type, options }, ...patients);
  };
  return (
    <Form ref={form} class="suture-typing" aria-label={t("WhichType")} onSend={() => {}}>
      <div class="suture-row">
        <span class="suture-grow">{t("WhichType")}</span>
        {flags.map(({ id, label }) => (
          <Tick key={id} name={id} label={label} />
        ))}
      </div>
      <div class="suture-chips">
        {[...types, { id: null, label: t("OtherType") }].map(({ id, label }) => (
          <Button key={id} class="suture-chip" onPress={() => choose(id)}>
            {label}
          </Button>
        ))}
      </div>
    </Form>
  );
}

/** A save that a person rolls: with the platform's dice, or with real ones and typed in. */
export function SaveControls({ save: { patient, key, formula, rule } }: { save: PendingSave }) {
  const answer = async (form: HTMLFormElement) => {
    const typed = entered(form, "total");
    const total = typed === "" ? (await platform.roll(formula, [patient])).total : Number(typed);
    await command("answer_save", { patient, key, total });
  };
  return (
    <Form class="suture-row suture-save" aria-label={rule} onSend={answer}>
      <button type="submit" class="suture-go">
        {t("RollFormula", { formula })}
      </button>
      <input type="number" name="total" step={1} placeholder={t("OrTypeTotal")} aria-label={t("Total")} />
    </Form>
  );
}
