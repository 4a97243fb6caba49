// What happened in one step, drawn in one of three sizes: a line on a round's card, a small card, or a big moment.
//
// With no `openChart` and no controls it is plain content, fit to be stored in a chat message.

import type { ComponentChildren, HTMLAttributes } from "preact";
import type { Die, Moment, PatientSummary, StepSummary } from "../base/protocol";
import { t } from "../base/text";
import { Chip, Icon, Portrait, toneOf } from "./marks";
import { RestReport } from "./rest-report";

const MOST_REASONS = 40;

export type OpenChart = (patient: string) => void;

interface SummaryProps extends HTMLAttributes<HTMLDivElement> {
  summary: StepSummary;
  isLine?: boolean;
  openChart?: OpenChart;
  /** By patient, a few words to stand in place of their HP. */
  outlooks?: Record<string, string>;
  /** What the step still asks. */
  asks?: ComponentChildren;
  /** The small buttons beside Why. */
  tools?: ComponentChildren;
}

export function Summary({
  summary,
  isLine,
  openChart,
  outlooks,
  asks,
  tools,
  children,
  ...more
}: SummaryProps) {
  const { passages, undone, changed, rest } = summary;
  const [moment, die] = isLine ? [] : [summary.moment, summary.die];
  const size = isLine ? "suture-line" : moment ? "suture-moment" : "suture-small-card";
  const tone = toneOf(undone ? null : rest ? "bandaged" : (moment ?? passages[0])?.icon);
  const title = <span class="suture-title">{titleOf(summary)}</span>;
  // A report of several, or of everyone, says first what it is about, unless its opening sentence does.
  const isTitled = !moment && !isLine && !rest && passages.length > 1 === !!passages[0]?.patient;
  const isMain = ({ patient }: PatientSummary) => !!moment?.patient && patient === moment.patient;
  // After a fight, those who merely need patching up must not bury those in danger.
  const isMinor = ({ lines }: PatientSummary) => lines.every(({ kind }) => kind === "needs-care");
  const minor = moment && !passages.every(isMinor) ? passages.filter(isMinor) : [];
  const passage = (each: PatientSummary) => {
    const { patient, name, icon } = each;
    const picture = moment && patient && <Portrait patient={patient} name={name} small={!isMain(each)} />;
    const dice = die && each === passages[0] && <Faces die={die} />;
    return (
      <div key={patient} class="suture-told">
        {picture || dice || (patient && <Icon name={icon} />)}
        <div class="suture-grow">
          <Passage
            passage={isMain(each) && moment ? { ...each, text: moment.text } : each}
            openChart={openChart}
            outlook={outlooks?.[patient ?? ""]}
          />
          {!moment && dice && <small>{die.working}</small>}
        </div>
      </div>
    );
  };
  return (
    <div class={`suture suture-story ${size} ${tone}${undone ? " suture-undone" : ""}`} {...more}>
      {moment && <div class="suture-headline">{moment.headline}</div>}
      {isTitled && title}
      {passages.filter(isMain).map(passage)}
      {moment && <Consequences moment={moment} die={die} />}
      {rest ? (
        <RestReport report={rest} openChart={openChart} />
      ) : (
        passages.filter((each) => !isMain(each) && !minor.includes(each)).map(passage)
      )}
      {minor.length > 0 && (
        <small>{t("AlsoHurt", { names: minor.map(({ name }) => name).join(", ") })}</small>
      )}
      {isLine && (undone || changed) && title}
      <div class="suture-asks">{asks}</div>
      <div class="suture-foot">
        {!isLine && !isTitled && title}
        <details class="suture-why">
          <summary title={isLine ? t("Why") : undefined}>{t("Why")}</summary>
          {rest && passages.map((each) => <Passage key={each.patient} passage={each} />)}
          <Reasons summary={summary} />
        </details>
        {tools && <div class="suture-corner">{tools}</div>}
      </div>
      {children}
    </div>
  );
}

/** The card that a round's routine steps share. Its children are their lines. */
export function Round({ round, children }: { round: number; children?: ComponentChildren }) {
  return (
    <div class="suture suture-round">
      <div class="suture-round-title">{t("RoundCard", { round })}</div>
      {children}
    </div>
  );
}

function titleOf({ title, undone, changed }: StepSummary): string {
  if (undone) return t("Undone", { title });
  return changed ? t("Changed", { title }) : title;
}

interface PassageProps {
  passage: PatientSummary;
  openChart?: OpenChart;
  outlook?: string;
}

function Passage({ passage: { patient, name, hp, text }, openChart, outlook }: PassageProps) {
  const aside = outlook ?? (hp && t("HpChange", { from: hp[0], to: hp[1] }));
  return (
    <p class="suture-passage">
      {patient && openChart ? (
        <Name name={name} onPress={() => openChart(patient)} />
      ) : (
        name && <strong>{name}</strong>
      )}
      {name && text && <span class="suture-colon">: </span>}
      <span class="suture-words">{text}</span>
      {aside && <span class="suture-hp">{aside}</span>}
    </p>
  );
}

/** A button that wraps with its sentence, which no <button> does. */
function Name({ name, onPress }: { name: string; onPress(): void }) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    // Space would also pause the game.
    event.stopPropagation();
    event.preventDefault();
    onPress();
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: it has to wrap.
    <span
      class="suture-name"
      role="button"
      tabIndex={0}
      title={t("OpenChart")}
      onClick={onPress}
      onKeyDown={onKeyDown}
    >
      {name}
    </span>
  );
}

function Consequences({ moment: { marks }, die }: { moment: Moment; die?: Die | null }) {
  return (
    <>
      {marks.length > 0 && (
        <ul class="suture-marks">
          {marks.map(({ icon, text }) => (
            <Chip key={text} icon={icon}>
              {text}
            </Chip>
          ))}
        </ul>
      )}
      {die && (
        <div class="suture-told suture-roll">
          {die.faces.length > 0 && <Faces die={die} />}
          <small class="suture-grow">{die.working}</small>
        </div>
      )}
    </>
  );
}

/** The working beside them says the same in words. */
function Faces({ die: { sides, faces } }: { die: Die }) {
  return (
    <span class="suture-dice" aria-hidden="true">
      {faces.map((face, index) => (
        <span key={index} class={`suture-die suture-d${sides}`}>
          {face}
        </span>
      ))}
    </span>
  );
}

function Reasons({ summary: { passages, house_rules, preset } }: { summary: StepSummary }) {
  const items = new Map<string, ComponentChildren>();
  for (const { name, lines } of passages) {
    for (const { text, reason } of lines) {
      const { rule, steps, assumption } = reason;
      const key = JSON.stringify([name, reason, steps.length || text]);
      items.set(
        key,
        <li key={key}>
          <strong>{passages.length > 1 && name ? `${name}, ${rule.toLowerCase()}: ` : `${rule}: `}</strong>
          {steps.length || assumption ? steps.join(" ") : `${text}.`}
          {assumption && <em>{t("Assumption", { assumption })}</em>}
        </li>,
      );
    }
  }
  const notes = [preset && t("UnderPreset", { preset }), house_rules && t("UnderHouseRules")].filter(Boolean);
  return (
    <ul>
      {[...items.values()].slice(-MOST_REASONS)}
      {notes.map((note) => (
        <li key={note}>
          <em>{note}</em>
        </li>
      ))}
    </ul>
  );
}
