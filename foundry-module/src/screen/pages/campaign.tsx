// One campaign: its party, its journal, and any patient's chart over them.

import { useMemo, useState } from "preact/hooks";
import type { CampaignStatus } from "../../base/protocol";
import { t } from "../../base/text";
import { Button, Choices, Labelled } from "../../views/controls";
import { Problem, useLive } from "../../views/live";
import { Portrait } from "../../views/marks";
import { Party } from "../../views/party";
import { Chart } from "../../views/patient-chart";
import { useStatus } from "../daemon";
import { Journal } from "../journal";
import {
  Card,
  campaignAddress,
  Dialog,
  FileProblems,
  GoTo,
  Hint,
  InCampaign,
  NoCampaign,
  ownRulesAddress,
  Page,
  playsBy,
  State,
} from "../parts";
import { link, PRACTICE, subjectIn } from "../platform";
import { say } from "../words";

/** With none `wanted`, it is the one that Foundry is playing, or else the first. */
export function CampaignPage({ wanted }: { wanted: string }) {
  const campaigns = useStatus().campaigns.filter(({ name }) => name !== PRACTICE);
  const campaign = wanted
    ? campaigns.find(({ name }) => name === wanted)
    : (campaigns.find(({ in_foundry }) => in_foundry) ?? campaigns[0]);
  if (!campaign) return <Missing isAnyOther={campaigns.length > 0} />;
  // So that it stays on this one, whichever Foundry opens next.
  if (!wanted) history.replaceState(null, "", campaignAddress(campaign.name));
  return (
    <Page layout="halves">
      <Heading campaign={campaign} campaigns={campaigns} />
      <InCampaign key={campaign.name} name={campaign.name}>
        <Play campaign={campaign.name} />
      </InCampaign>
    </Page>
  );
}

function Missing({ isAnyOther }: { isAnyOther: boolean }) {
  return (
    <Page layout="narrow">
      <Card title={say("Campaigns")}>
        <FileProblems>
          <GoTo page="backups">{say("OpenBackups")}</GoTo>
        </FileProblems>
        {isAnyOther ? (
          <>
            <Hint>{say("NoSuchCampaign")}</Hint>
            <div class="suture-buttons">
              <GoTo page="start" main>
                {say("ListCampaigns")}
              </GoTo>
              <GoTo page="backups">{say("OpenBackups")}</GoTo>
            </div>
          </>
        ) : (
          <NoCampaign />
        )}
      </Card>
    </Page>
  );
}

function Heading({ campaign, campaigns }: { campaign: CampaignStatus; campaigns: CampaignStatus[] }) {
  const { name, title, rules, in_foundry } = campaign;
  return (
    <div class="screen-across screen-heading">
      <Portrait patient={null} name={title} />
      <div class="suture-grow">
        <h2>{title}</h2>
        {rules && <Hint>{playsBy(rules)}</Hint>}
      </div>
      <State on={in_foundry}>{say(in_foundry ? "InFoundry" : "NotInFoundry")}</State>
      {campaigns.length > 1 && (
        <Labelled label={say("Campaign")}>
          <select
            name="campaign"
            value={name}
            onChange={(event) => location.assign(campaignAddress(event.currentTarget.value))}
          >
            <Choices of={campaigns.map((each) => [each.name, each.title])} initial={name} />
          </select>
        </Labelled>
      )}
    </div>
  );
}

function Play({ campaign }: { campaign: string }) {
  const [charted, openChart] = useState<string | null>(null);
  return (
    <>
      <Card title={say("PartyCard")}>
        <Party
          openChart={openChart}
          rules={<a href={ownRulesAddress(campaign)}>{say("EditHouseRules")}</a>}
        />
      </Card>
      <Journal openChart={openChart} />
      {charted && <ChartDialog patient={charted} openChart={openChart} />}
    </>
  );
}

function ChartDialog({ patient, openChart }: { patient: string; openChart(patient: string | null): void }) {
  // Asked once for each chart, since it reads everyone in the campaign.
  const list = useMemo(() => link.ask("patients", {}), [patient, link.isUp]);
  const { value, problem } = useLive(() => list, [list]);
  const subject = value && subjectIn(value, patient);
  return (
    <Dialog label={say("Chart")} kind="chart" onClose={() => openChart(null)}>
      {problem && <Problem>{problem}</Problem>}
      {value && !subject && <Hint>{say("PatientGone")}</Hint>}
      {subject && (
        <div class="suture-chart">
          <Chart key={patient} subject={subject} openChart={openChart} />
        </div>
      )}
      <div class="screen-actions">
        <Button onPress={() => openChart(null)}>{t("Done")}</Button>
      </div>
    </Dialog>
  );
}
