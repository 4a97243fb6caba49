// Editing the shared house-rule file or one campaign's own rules, and what each campaign plays by.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { CampaignRules, CampaignStatus } from "../../base/protocol";
import { Button, Buttons, Labelled } from "../../views/controls";
import { HouseRules, RulesEditor } from "../../views/house-rules";
import { RulesDraft } from "../../views/house-rules-draft";
import { Problem } from "../../views/live";
import { daemon, useDaemon, useStatus } from "../daemon";
import { AskFirst, Card, Hint, InCampaign, NoCampaign, ownRulesAddress, Page, playsBy } from "../parts";
import { attempt } from "../toasts";
import { say } from "../words";

/** The rule set and preset over which the file is shown. The file itself is for them all. */
let book: { ruleset: string; preset: string } | undefined;

/** It is kept while other pages are visited, and with it whatever has been typed. */
const file = new RulesDraft({
  isShared: true,
  read: () => daemon.ask("read_rules", {}),
  form: (draft) => daemon.ask("rules_form", { draft, ruleset: "", ...book }),
  check: (text) => daemon.ask("check_rules", { text }),
  apply: (text, version) => daemon.ask("apply_rules", { text, version }),
});

/** With no campaign, it is the shared file's page. */
export function HouseRulesPage({ campaign }: { campaign: string }) {
  const own = useStatus().campaigns.find(({ name }) => name === campaign);
  if (!campaign) return <SharedPage />;
  return (
    <Page layout="narrow">
      <Card title={say("HouseRules")} beside={<Choosers campaign={campaign} />}>
        {own ? (
          <InCampaign name={campaign}>
            <HouseRules campaign={campaign} textTools={<Book ruleset={own.rules?.ruleset} />} />
          </InCampaign>
        ) : (
          <NoCampaign why={say("NoRulesYet")} />
        )}
      </Card>
    </Page>
  );
}

function SharedPage() {
  const { state } = useDaemon();
  const { campaigns, rulesets, rules_version, rules_notice, rules_file } = useStatus();
  const played = (campaigns.find(({ in_foundry }) => in_foundry) ?? campaigns[0])?.rules;
  book ??= { ruleset: played?.ruleset ?? rulesets[0]?.id ?? "", preset: played?.preset ?? "as-printed" };
  useLayoutEffect(() => void (state === "open" && file.follow()), [state, rules_version]);
  const [shown, setShown] = useState(book);
  const choose = async (value: string) => {
    const [ruleset = "", preset = ""] = value.split(" ");
    setShown({ ruleset, preset });
    // What has been typed goes first, to the rule set that it was typed in.
    await file.refresh();
    book = { ruleset, preset };
    await file.refresh();
  };
  const books = (
    <Labelled label={say("RuleSet")}>
      <select
        name="book"
        value={`${shown.ruleset} ${shown.preset}`}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {rulesets.flatMap(({ id, title, presets }) =>
          Object.entries(presets).map(([preset, label], index) => (
            <option key={`${id} ${preset}`} value={`${id} ${preset}`}>
              {index ? `${title}, ${label}` : title}
            </option>
          )),
        )}
      </select>
    </Labelled>
  );
  return (
    <Page layout="narrow">
      <Card title={say("HouseRules")} beside={<Choosers campaign="">{books}</Choosers>}>
        {rules_notice && <Problem>{rules_notice}</Problem>}
        <RulesEditor draft={file} textTools={<Book ruleset={shown.ruleset} into={file} />} />
        <Hint>{say("HouseRulesFile", { file: rules_file })}</Hint>
      </Card>
      <Card title={say("InForce")}>
        {campaigns.length ? (
          campaigns.map(
            (each) => each.rules && <InForce key={each.name} campaign={each} rules={each.rules} />,
          )
        ) : (
          <NoCampaign />
        )}
      </Card>
    </Page>
  );
}

function Choosers({ campaign, children }: { campaign: string; children?: ComponentChildren }) {
  return (
    <div class="screen-choosers">
      <Labelled label={say("RulesFor")}>
        <select
          name="whose"
          value={campaign}
          onChange={(event) => location.assign(ownRulesAddress(event.currentTarget.value))}
        >
          <option value="">{say("EveryCampaign")}</option>
          {useStatus().campaigns.map(({ name, title }) => (
            <option key={name} value={name}>
              {say("OnlyCampaign", { name: title })}
            </option>
          ))}
        </select>
      </Labelled>
      {children}
    </div>
  );
}

/** A rule set's own numbers as text. They go `into` the file, or else are shown to copy from. */
function Book({ ruleset, into }: { ruleset: string | undefined; into?: RulesDraft }) {
  const [beside, setBeside] = useState("");
  if (!ruleset) return null;
  const fetch = async () => {
    const { text } = await daemon.ask("book_rules", { ruleset });
    // A second copy of its headings would be a mistake.
    // In a campaign's own rules, every value of a copy would shut out the preset and the file.
    if (!into || into.text.includes(`[${ruleset}`)) setBeside(text);
    else into.typeText([into.text.trimEnd(), text].filter(Boolean).join("\n\n"));
  };
  return (
    <div class="screen-book">
      <Buttons>
        <Button onPress={() => (beside ? setBeside("") : attempt(fetch))}>
          {say(beside ? "HideBook" : into ? "AddBook" : "ShowBook")}
        </Button>
        {beside && <span class="suture-quiet">{say(into ? "BookBeside" : "BookToCopy")}</span>}
      </Buttons>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      {beside && <pre tabIndex={0}>{beside}</pre>}
    </div>
  );
}

function InForce({ campaign: { name, title }, rules }: { campaign: CampaignStatus; rules: CampaignRules }) {
  const { changes, restored } = rules;
  // Nothing is saved until Apply, which keeps a copy of the file that it replaces.
  const copy = async () => {
    if (file.isEdited) throw new Error(say("CopyRefused"));
    file.typeText(restored ?? "");
    await file.showText(1);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is no part of a form.
    <div class="screen-in-force" role="group" aria-label={title}>
      <p>
        <strong>{title}: </strong>
        {playsBy(rules)}
      </p>
      {restored !== null && <Hint>{say("RestoredRulesHint")}</Hint>}
      {changes.length > 0 && (
        <details>
          <summary>{say("ChangesListed", { count: changes.length })}</summary>
          <ul>
            {changes.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </details>
      )}
      {restored !== null && (
        <Buttons>
          {restored && <Button onPress={() => attempt(copy)}>{say("CopyRestoredRules")}</Button>}
          <AskFirst
            label={say("TakeFileRules")}
            yes={say("TakeFileYes")}
            act={() => daemon.ask("take_file_rules", { campaign: name })}
          >
            <p>{say("TakeFileAsk", { name: title })}</p>
          </AskFirst>
        </Buttons>
      )}
    </div>
  );
}
