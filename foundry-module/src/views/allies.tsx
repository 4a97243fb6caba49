// What a player sees of the party: their own character in full, and their allies in words, the worst off first.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { platform, type Subject } from "../base/platform";
import type { Ally } from "../base/protocol";
import { t } from "../base/text";
import { useCarers } from "./carers";
import { Button, Choices, Labelled, Note, Titled } from "./controls";
import { LivePanel, Old, useLive } from "./live";
import { Chip, Portrait, toneOf } from "./marks";
import { Treatments } from "./offers";
import { PatientHeader, statusName, usePatientChart } from "./patient";

interface AlliesProps {
  /** The player's own characters. The first treats, until they choose another. */
  own: Subject[];
  /** The patients to list. */
  inView(): string[];
  /** Whose treatments are unfolded at first. */
  treating: string | null;
  openChart(patient: string): void;
}

export function Allies({ own, inView, treating: first, openChart }: AlliesProps) {
  const [healer, setHealer] = useState(own[0]);
  const [treating, setTreating] = useState(first);
  const live = useLive(async () => (await platform.link.ask("allies", { patients: inView() })).allies);
  const toggle = (patient: string) => setTreating(treating === patient ? null : patient);
  return (
    <div class="suture suture-allies">
      {own.length > 1 && (
        <Labelled label={t("Allies.Playing")}>
          <select
            name="own"
            onChange={({ currentTarget }) =>
              setHealer(own.find((each) => each.patient === currentTarget.value))
            }
          >
            <Choices of={own.map(({ patient, name }) => [patient, name])} />
          </select>
        </Labelled>
      )}
      {healer ? (
        <Own
          key={healer.patient}
          subject={healer}
          isTreating={treating === healer.patient}
          onTreat={() => toggle(healer.patient)}
          onChart={() => openChart(healer.patient)}
        />
      ) : (
        <Note>{t("Allies.NoCharacter")}</Note>
      )}
      <LivePanel live={live}>
        {(everyone) => {
          const allies = everyone.filter(({ patient }) => patient !== healer?.patient);
          return (
            <Titled title={t("Allies.Title")}>
              {allies.length === 0 && <Note>{t("Allies.None")}</Note>}
              <ul>
                {allies.map((ally) => (
                  <AllyRow
                    key={ally.patient}
                    ally={ally}
                    healer={healer}
                    isTreating={treating === ally.patient}
                    onTreat={() => toggle(ally.patient)}
                  />
                ))}
              </ul>
            </Titled>
          );
        }}
      </LivePanel>
    </div>
  );
}

interface Treating {
  isTreating: boolean;
  onTreat(): void;
}

function Own({ subject, isTreating, onTreat, onChart }: Treating & { subject: Subject; onChart(): void }) {
  const { value: chart, at, problem } = usePatientChart(subject.patient);
  return (
    <div class="suture-own">
      {problem && at && <Old at={at} />}
      {chart ? <PatientHeader chart={chart} /> : <strong>{subject.name}</strong>}
      <div class="suture-row">
        <Button onPress={onChart}>{t("OpenOwnChart")}</Button>
        <Button aria-expanded={isTreating} onPress={onTreat}>
          {t("Allies.TreatSelf")}
        </Button>
      </div>
      {isTreating && <Care patient={subject} healer={subject} />}
    </div>
  );
}

function AllyRow({ ally, healer, isTreating, onTreat }: Treating & { ally: Ally; healer?: Subject }) {
  const { patient, name, signs } = ally;
  return (
    <li class={`suture-ally ${toneOf(ally.icon)}`}>
      <div class="suture-row">
        <Portrait patient={patient} name={name} />
        <p class="suture-grow">
          <strong>{name}</strong>{" "}
          <span class={`suture-look${ally.is_urgent ? " suture-urgent" : ""}`}>{ally.look}</span>
        </p>
        {healer && (ally.may_need_care || isTreating) && (
          <Button
            class={ally.is_urgent && !isTreating ? "suture-go" : ""}
            aria-label={t("TreatName", { name })}
            aria-expanded={isTreating}
            onPress={onTreat}
          >
            {t("Treat")}
          </Button>
        )}
      </div>
      {signs.length > 0 && (
        <ul class="suture-marks">
          {signs.map(({ icon, label }) => (
            <Chip key={label} icon={icon}>
              {statusName(label)}
            </Chip>
          ))}
        </ul>
      )}
      {healer && isTreating && (
        <Care key={healer.patient} patient={{ ...healer, patient, name }} healer={healer} />
      )}
    </li>
  );
}

function Care({ patient, healer }: { patient: Subject; healer: Subject }) {
  const carers = useCarers(patient, healer);
  const live = usePatientChart(patient.patient, carers);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.parentElement?.scrollIntoView({ block: "nearest" }), [!live.value]);
  return (
    <div class="suture-care" ref={box}>
      <LivePanel live={live} quiet>
        {(chart) => <Treatments chart={chart} carers={carers} />}
      </LivePanel>
    </div>
  );
}
