// The chart's first tab: the body, what the next turn brings, a line for each injury, and the GM's tools.
//
// The tools' forms open in a drawer, one at a time. A part of the body opens it too, for a hit there.

import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { Button as Action, PatientChart } from "../base/protocol";
import { idInWords, t } from "../base/text";
import { Actions } from "./actions";
import { Body } from "./body";
import type { CarerChoice } from "./carers";
import { Button } from "./controls";
import { Findings } from "./findings";
import { ExposeForm, HealForm } from "./heal-and-expose";
import { HitLine } from "./hit-line";
import { NextTurn } from "./next-turn";
import { SaveControls } from "./steps";
import { TimeButtons } from "./time";

const TOOLS = ["hit", "heal", "expose", "edits", "time"] as const;

interface Opened {
  tool: (typeof TOOLS)[number] | "body";
  part?: string | null;
}

export function Injuries({ chart, carers }: { chart: PatientChart; carers: CarerChoice }) {
  const opener = useRef<Element | null>(null);
  const findings = [...chart.sections.flatMap((section) => section.findings), ...chart.nature];
  const isGm = platform.isGm();
  const [chosen, setOpened] = useState<Opened | null>();
  // All that there is to do with someone unhurt is to hit them, so until the GM chooses, that is open.
  const usual: Opened | null = isGm && !findings.some(({ icon }) => icon) ? { tool: "hit" } : null;
  const opened = chosen === undefined ? usual : chosen;
  const toggle = (wanted: Opened, from: Element | null) => {
    opener.current = from;
    setOpened(opened?.tool === wanted.tool && opened.part === wanted.part ? null : wanted);
  };
  const close = () => {
    setOpened(null);
    (opener.current as HTMLElement | null)?.focus();
  };
  // Someone hidden has no card on which to ask for them.
  const saves = isGm ? chart.history.flatMap(({ story }) => story.saves) : [];
  const tools = TOOLS.filter((tool) => tool !== "expose" || chart.vocabulary.afflictions.length > 0);
  return (
    <div class="suture-injuries">
      <Body
        findings={findings}
        parts={chart.parts}
        chosen={opened?.tool === "body" ? opened.part : undefined}
        onChoose={isGm ? (part, from) => toggle({ tool: "body", part }, from) : undefined}
      />
      <div class="suture-beside-body">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <section class="suture-findings" aria-label={t("Condition")} tabIndex={0}>
          {saves.map((save) => (
            <SaveControls key={save.key} save={save} />
          ))}
          <NextTurn chart={chart} limits={findings.filter(({ is_limit }) => is_limit)} />
          <Findings chart={chart} carers={carers} findings={findings.filter(({ is_limit }) => !is_limit)} />
          {chart.reports.length > 0 && (
            <div class="suture-reports">
              <span class="suture-quiet">{t("Reports")}</span>
              <Actions chart={chart} actions={chart.reports} />
            </div>
          )}
        </section>
        {opened && (
          <Drawer
            key={`${opened.tool} ${opened.part}`}
            chart={chart}
            {...opened}
            close={close}
            takesFocus={!!chosen}
            onUse={() => setOpened((now) => (now === undefined ? opened : now))}
          />
        )}
        {isGm && (
          <div class="suture-tools">
            {tools.map((tool) => (
              <Button
                key={tool}
                data-tool={tool}
                aria-expanded={opened?.tool === tool}
                onPress={() => toggle({ tool }, document.activeElement)}
              >
                {t(`Chart.Tool.${tool}`)}
              </Button>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

type DrawerProps = Opened & { chart: PatientChart; takesFocus: boolean; onUse(): void; close(): void };

function Drawer({ chart, tool, part = null, takesFocus, onUse, close }: DrawerProps) {
  const drawer = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) drawer.current?.querySelector<HTMLElement>("input, select, button")?.focus();
  }, []);
  const contents: Record<Opened["tool"], ComponentChild> = {
    hit: <HitLine chart={chart} />,
    heal: <HealForm chart={chart} onDone={close} />,
    expose: <ExposeForm chart={chart} onDone={close} />,
    edits: <Actions chart={chart} actions={chart.edits} onDone={close} />,
    time: <TimeButtons vocabulary={chart.vocabulary} />,
    body: (
      <>
        <HitLine chart={chart} at={part} onHit={close} />
        <Actions chart={chart} actions={part ? editsAt(part, chart) : chart.edits} onDone={close} />
      </>
    ),
  };
  const title = part ? idInWords(part) : t(`Chart.Drawer.${tool}`);
  return (
    <section
      ref={drawer}
      class="suture-drawer"
      aria-label={title}
      onInput={onUse}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        // Foundry would close the whole window, and so would the GM screen.
        event.stopPropagation();
        event.preventDefault();
        close();
      }}
    >
      <strong>{title}</strong>
      {contents[tool]}
      <Button class="suture-plain suture-shut" aria-label={t("Chart.Shut")} onPress={close}>
        ✕
      </Button>
    </section>
  );
}

/** The edits that can be given a place, with this one filled in. */
function editsAt(part: string, { edits, vocabulary }: PatientChart): Action[] {
  return edits.flatMap((edit) => {
    const place = vocabulary.action_fields[edit.id]?.find(({ choices }) => choices.includes(part));
    return place ? [{ ...edit, values: { ...edit.values, [place.id]: part } }] : [];
  });
}
