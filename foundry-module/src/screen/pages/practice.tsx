// The practice table: a campaign of its own, with the module's chart, rests and rules, and no Foundry.

import { useState } from "preact/hooks";
import type { Advice, Overview } from "../../base/protocol";
import { Tabs } from "../../views/controls";
import { LivePanel, useLive } from "../../views/live";
import { Icon } from "../../views/marks";
import { LatestSkip, useOverview } from "../../views/party";
import { PatchUpControls } from "../../views/patch-up";
import { Chart } from "../../views/patient-chart";
import { RestForm } from "../../views/rest-form";
import { RulesChoice } from "../../views/rules-choice";
import { Journal } from "../journal";
import { GoTo, Hint, InCampaign, Page } from "../parts";
import { link, PRACTICE, subjectIn } from "../platform";
import { Guide } from "../practice/guide";
import { Patients } from "../practice/patients";
import { say } from "../words";

export function PracticePage() {
  return (
    <InCampaign name={PRACTICE}>
      <Table />
    </InCampaign>
  );
}

function Table() {
  const list = useLive(() => link.ask("patients", {}));
  const overview = useOverview();
  const [chosen, choose] = useState<string | null>(null);
  const [tab, setTab] = useState("chart");
  const openChart = (patient: string) => {
    choose(patient);
    setTab("chart");
  };
  const showResult = ({ stage, patient }: Advice) => {
    choose(patient ?? chosen);
    setTab(stage === "rest" ? "rest" : "chart");
  };
  const { value } = list;
  const subject = value && (subjectIn(value, chosen) ?? subjectIn(value, value.patients[0]?.patient ?? null));
  const title = overview.value?.rulesets.find(({ id }) => id === overview.value?.ruleset)?.title ?? "";

  const chart = (
    <section class="suture-chart" aria-label={say("Chart")}>
      {subject ? <Chart key={subject.patient} subject={subject} openChart={openChart} /> : <Empty />}
    </section>
  );
  const rest = (
    <LivePanel live={overview} quiet>
      {(now) => (now.party.length ? <Downtime overview={now} openChart={openChart} /> : <Empty />)}
    </LivePanel>
  );
  const rules = (
    <LivePanel live={overview} quiet>
      {(now) => <Rules overview={now} />}
    </LivePanel>
  );
  return (
    <Page layout="practice">
      <Guide onFollowed={showResult} />
      <div class="screen-side">
        <Patients list={list} open={subject?.patient} openChart={openChart} />
        <Journal openChart={openChart} />
      </div>
      <div class="screen-card screen-bench">
        <Tabs
          chosen={tab}
          onChoose={setTab}
          tabs={[
            { id: "chart", label: say("Chart"), content: chart },
            { id: "rest", label: say("RestAndTravel"), content: rest },
            { id: "rules", label: say("Rules", { title }), content: rules },
          ]}
        />
      </div>
    </Page>
  );
}

function Empty() {
  return (
    <div class="screen-empty">
      <Icon name="bandaged" />
      <Hint>{say("NoChart")}</Hint>
    </div>
  );
}

function Downtime({ overview, openChart }: { overview: Overview; openChart(patient: string): void }) {
  return (
    <>
      {overview.needs_care && <PatchUpControls />}
      <RestForm overview={overview} />
      <LatestSkip overview={overview} openChart={openChart} />
    </>
  );
}

function Rules({ overview }: { overview: Overview }) {
  return (
    <>
      <RulesChoice overview={overview} />
      <div class="suture-buttons">
        <GoTo page={`house-rules/${PRACTICE}`}>{say("PracticeRules")}</GoTo>
      </div>
    </>
  );
}
