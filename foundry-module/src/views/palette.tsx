// The palette: the patient, a line for a hit, and what could be done for them.
//
// The line is drawn and has the keyboard before the daemon has answered, so nothing typed is lost to Foundry.

import { useLayoutEffect, useState } from "preact/hooks";
import { platform, type Subject } from "../base/platform";
import { t } from "../base/text";
import { useCarers } from "./carers";
import { Button, Note } from "./controls";
import { ExposeForm, HealForm } from "./heal-and-expose";
import { type ChatRoll, HitLine } from "./hit-line";
import { LivePanel } from "./live";
import { Portrait } from "./marks";
import { Treatments } from "./offers";
import { PatientHeader, usePatientChart } from "./patient";

interface PaletteProps {
  subject: Subject;
  /** The character whom a player acts as. */
  own: string;
  /** The element that it is drawn in. */
  frame: HTMLElement;
  roll: ChatRoll | undefined;
  showChart(): void;
  /** Left out where the HUD closes it. */
  close: (() => void) | undefined;
}

type Fold = "Heal" | "Expose";

export function Palette({ subject, own, frame, roll, showChart, close }: PaletteProps) {
  const { patient, name } = subject;
  const carers = useCarers(subject, { patient: own });
  const { value: chart, problem } = usePatientChart(patient, carers);
  const [unfolded, unfold] = useState<Fold | null>(null);
  const isGm = platform.isGm();
  const isDrawn = !!chart || !problem;

  const focusOn = (selector: string) => frame.querySelector<HTMLElement>(selector)?.focus();
  useLayoutEffect(() => focusOn("input, .suture-offer:enabled"), [isGm ? isDrawn : !!chart]);
  useLayoutEffect(() => focusOn(".suture-fold :is(input, select)"), [unfolded]);
  // A treatment's button goes once it has worked. The keyboard stays here, and Enter repeats nothing.
  const hadFocus = frame.matches(":focus-within");
  useLayoutEffect(
    () => void (hadFocus && !frame.querySelector(":focus:enabled, summary:focus") && frame.focus()),
  );

  const foldButton = (fold: Fold) => (
    <Button aria-expanded={unfolded === fold} onPress={() => unfold(unfolded === fold ? null : fold)}>
      {t(`Palette.${fold}`)}
    </Button>
  );
  const FoldedForm = unfolded === "Heal" ? HealForm : ExposeForm;
  return (
    <>
      <LivePanel live={{ ...(isDrawn && { value: {} }), ...(problem && { problem }) }}>
        {() => (
          <>
            {chart ? (
              <PatientHeader chart={chart} />
            ) : (
              <div class="suture-row">
                <Portrait patient={patient} name={name} />
                <strong class="suture-grow">{name}</strong>
              </div>
            )}
            {isGm && <HitLine chart={chart ?? { patient }} roll={roll} onHit={roll && close} />}
            {roll && <Note>{t("Line.AsRolled")}</Note>}
            {chart && !roll && <Treatments chart={chart} carers={carers} />}
            {chart && !isGm && patient === own && <Note>{t("TargetHint")}</Note>}
            {chart && unfolded && (
              <div class="suture-fold">
                <FoldedForm chart={chart} onDone={() => unfold(null)} />
              </div>
            )}
          </>
        )}
      </LivePanel>
      <div class="suture-row suture-palette-foot">
        {isGm && chart && !roll && foldButton("Heal")}
        {isGm && !!chart?.vocabulary.afflictions.length && !roll && foldButton("Expose")}
        <Button class="suture-open-chart" onPress={showChart}>
          {t(patient === own ? "OpenChart" : "OpenOwnChart")}
        </Button>
        {close && <Button onPress={close}>{t(roll ? "Cancel" : "Done")}</Button>}
      </div>
    </>
  );
}
