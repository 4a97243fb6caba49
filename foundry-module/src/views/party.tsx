// The party and its downtime, for a window in Foundry or a page of the GM screen.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { platform } from "../base/platform";
import type { Member, Overview } from "../base/protocol";
import { t } from "../base/text";
import { Attacks } from "./attacks";
import { Button, Note, Titled } from "./controls";
import { type Live, LivePanel, useLive } from "./live";
import { Portrait } from "./marks";
import { PatchUpControls } from "./patch-up";
import { HealthBar, Statuses } from "./patient";
import { RestForm } from "./rest-form";
import { Step } from "./steps";
import { OwedControls } from "./time";

type OpenChart = (patient: string) => void;

export function useOverview(): Live<Overview> {
  return useLive(async () => {
    const readings = platform.isRunning() ? platform.partySnapshots() : [];
    return (await platform.link.ask("overview", { readings })).overview;
  });
}

/** `rules` goes beside the name of the rule set. */
export function Party({ openChart, rules }: { openChart: OpenChart; rules: ComponentChildren }) {
  return (
    <LivePanel live={useOverview()}>
      {(overview) => (
        <>
          {overview.owed_as_said && (
            <div class="suture-problem">
              <OwedControls owed={overview.owed_as_said} />
            </div>
          )}
          <Care overview={overview} />
          <Members party={overview.party} openChart={openChart} />
          <Titled title={t("RestOrTravel")}>
            <RestForm overview={overview} />
          </Titled>
          <LatestSkip overview={overview} openChart={openChart} />
          <Attacks attacks={overview.attacks} vocabulary={overview.vocabulary} />
          <footer class="suture-buttons suture-party-rules">
            <span class="suture-grow suture-quiet">
              {overview.rulesets.find(({ id }) => id === overview.ruleset)?.title}
            </span>
            {rules}
          </footer>
        </>
      )}
    </LivePanel>
  );
}

/** What the latest rest, journey or patching up came to. What is owed or still to treat is said above it. */
export function LatestSkip({ overview, openChart }: { overview: Overview; openChart: OpenChart }) {
  const { latest_skip, vocabulary } = overview;
  // A new report scrolls into view. The one that was there as the window opened does not.
  const section = useRef<HTMLDivElement>(null);
  const opening = useRef(latest_skip?.root);
  useLayoutEffect(() => {
    if (latest_skip?.root !== opening.current) section.current?.scrollIntoView({ block: "nearest" });
  }, [latest_skip?.root]);
  if (!latest_skip) return null;
  return (
    <div ref={section}>
      <Titled title={t("LatestSkip")}>
        <Step
          key={latest_skip.root}
          step={{ ...latest_skip, owed: null, care: null }}
          vocabulary={vocabulary}
          openChart={openChart}
        />
      </Titled>
    </div>
  );
}

function Care({ overview: { party, needs_care } }: { overview: Overview }) {
  const names = (members: Member[]) => members.map(({ name }) => name).join(", ");
  const draining = names(party.filter(({ drain }) => drain));
  const falling = names(party.filter(({ drain, fall }) => fall && !drain));
  const warnings = [
    draining && t("TreatFirst", { who: draining }),
    falling && t("TimeHasStopped", { who: falling }),
  ].filter(Boolean);
  if (!needs_care && !falling) return null;
  return (
    <div class={`suture-party-care suture-tone-${warnings.length ? "bleeding" : "bandaged"}`}>
      <p class="suture-grow">{warnings.join(" ") || t("CareWouldHelp")}</p>
      {needs_care && <PatchUpControls />}
    </div>
  );
}

function Members({ party, openChart }: { party: Member[]; openChart: OpenChart }) {
  if (!party.length) return <Note>{t("NoParty")}</Note>;
  const names = new Map(party.map(({ patient, name }) => [patient, name]));
  return (
    <ul class="suture-party" aria-label={t("Downtime")}>
      {party.map((member) => (
        <MemberRow
          key={member.patient}
          member={member}
          nurse={names.get(member.nurse ?? "")}
          openChart={openChart}
        />
      ))}
    </ul>
  );
}

function MemberRow({ member, nurse, openChart }: { member: Member; nurse?: string; openChart: OpenChart }) {
  const { patient, name, health, statuses, drain, fall } = member;
  return (
    <li class="suture-member">
      <Portrait patient={patient} name={name} />
      <div class="suture-grow">
        <div class="suture-member-line">
          <Button class="suture-name" title={t("OpenChart")} onPress={() => openChart(patient)}>
            {name}
          </Button>
          <Statuses statuses={statuses} />
          <span class="suture-quiet suture-member-nurse">{nurse && !drain && t("NursedBy", { nurse })}</span>
          {health && <span class="suture-hp">{t("Hp", { hp: health.hp, max: health.max_hp })}</span>}
        </div>
        {health && <HealthBar health={health} />}
        {(drain || fall) && <small>{drain && fall ? `${drain}. ${fall}.` : (drain ?? fall)}</small>}
      </div>
    </li>
  );
}
