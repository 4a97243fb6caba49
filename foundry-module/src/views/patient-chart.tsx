// A patient's chart, for a window in Foundry or a page of the GM screen: who they are, and then four tabs.

import { useState } from "preact/hooks";
import { platform, type Subject } from "../base/platform";
import type { PatientChart } from "../base/protocol";
import { t } from "../base/text";
import { useCarers } from "./carers";
import { Note, type Tab, Tabs } from "./controls";
import { Injuries } from "./injuries";
import { LivePanel } from "./live";
import { Odds } from "./odds";
import { BarKey, PatientHeader, usePatientChart } from "./patient";
import { Stats } from "./stats";
import { Step } from "./steps";

interface ChartProps {
  subject: Subject;
  openChart(patient: string): void;
}

export function Chart(props: ChartProps) {
  // What is half typed or chosen for one patient must not be left in place for the next.
  return <OneChart key={props.subject.patient} {...props} />;
}

function OneChart({ subject, openChart }: ChartProps) {
  const carers = useCarers(subject);
  const [chosen, choose] = useState("injuries");
  const tabsOf = (chart: PatientChart): Tab[] => {
    const injuries = <Injuries key={chart.ruleset} chart={chart} carers={carers} />;
    const all = [
      { id: "injuries", label: t("Chart.Injuries"), content: injuries },
      { id: "odds", label: t("Odds"), content: <Odds chart={chart} carers={carers} />, isGms: true },
      { id: "history", label: t("History"), content: <History chart={chart} openChart={openChart} /> },
      {
        id: "stats",
        label: t("Chart.Stats"),
        content: <Stats chart={chart} subject={subject} />,
        isGms: true,
      },
    ];
    return all.filter(({ isGms }) => !isGms || platform.isGm());
  };
  return (
    <LivePanel live={usePatientChart(subject.patient, carers)}>
      {(chart) => (
        <>
          <PatientHeader chart={chart}>
            <BarKey chart={chart} />
          </PatientHeader>
          <Tabs tabs={tabsOf(chart)} chosen={chosen} onChoose={choose} />
        </>
      )}
    </LivePanel>
  );
}

function History({ chart, openChart }: { chart: PatientChart; openChart(patient: string): void }) {
  const { history, vocabulary } = chart;
  return (
    <div class="suture-history">
      {history.length === 0 && <Note>{t("NoHistory")}</Note>}
      {history.map((step, index) => (
        // A player's steps have no numbers.
        <Step key={step.root || index - history.length} {...{ step, vocabulary, openChart }} />
      ))}
    </div>
  );
}
