// Connecting Foundry, the browsers that have, and the campaigns.

import { useState } from "preact/hooks";
import { entered, Form, Labelled } from "../../views/controls";
import { Portrait } from "../../views/marks";
import { daemon, useStatus } from "../daemon";
import { AskFirst, Card, campaignAddress, FileProblems, GoTo, Hint, Page, playsBy, State } from "../parts";
import { PRACTICE } from "../platform";
import { toast } from "../toasts";
import { say, when } from "../words";

export function HomePage() {
  return (
    <Page layout="halves">
      <Connecting />
      <div class="screen-stack">
        <Campaigns />
        <Card title={say("WithoutFoundry")}>
          <Hint>{say("PracticeHint")}</Hint>
          <div class="suture-buttons">
            <GoTo page="practice" main>
              {say("OpenPractice")}
            </GoTo>
          </div>
        </Card>
        <Browsers />
      </div>
    </Page>
  );
}

function Connecting() {
  const { code, url } = useStatus();
  return (
    <Card title={say("Connect")}>
      <ol class="screen-steps">
        <li>
          <strong>{say("Step1Title")}</strong>
          <p>{say("Step1")}</p>
          <Installer />
        </li>
        <li>
          <strong>{say("Step2Title")}</strong>
          <p>{say("Step2")}</p>
        </li>
        <li>
          <strong>{say("Step3Title")}</strong>
          <p>{say("Step3")}</p>
          <output class="screen-code" aria-label={say("Code")}>
            {code}
          </output>
          <Hint>{say("CodeHint")}</Hint>
          <Hint>{say("Address", { url })}</Hint>
        </li>
      </ol>
    </Card>
  );
}

function Installer() {
  const [result, setResult] = useState<{ kind: string; text: string }>();
  const install = (form: HTMLFormElement) =>
    daemon.ask("install_module", { folder: entered(form, "folder") }).then(
      ({ folder }) => setResult({ kind: "screen-good", text: say("Installed", { folder }) }),
      ({ message }: Error) => setResult({ kind: "suture-problem", text: message }),
    );
  return (
    <Form class="suture-forms screen-install" onSend={install}>
      <div class="suture-row suture-bottom">
        <Labelled label={say("Folder")}>
          <input type="text" name="folder" placeholder={say("FolderFound")} />
        </Labelled>
        <button type="submit" class="suture-go">
          {say("Install")}
        </button>
      </div>
      <Hint>{say("FolderPortable")}</Hint>
      <p role="status" class={result?.kind}>
        {result?.text}
      </p>
    </Form>
  );
}

function Campaigns() {
  const campaigns = useStatus().campaigns.filter(({ name }) => name !== PRACTICE);
  return (
    <Card title={say("Campaigns")}>
      <FileProblems>
        <GoTo page="backups">{say("OpenBackups")}</GoTo>
      </FileProblems>
      {campaigns.length ? (
        <ul class="screen-list">
          {campaigns.map(({ name, title, in_foundry, rules }) => (
            <li key={name}>
              <Portrait patient={null} name={title} />
              <div class="suture-grow">
                <a class="screen-title" href={campaignAddress(name)}>
                  {title}
                </a>
                {rules && <Hint>{playsBy(rules)}</Hint>}
              </div>
              {in_foundry && <State on>{say("InFoundry")}</State>}
            </li>
          ))}
        </ul>
      ) : (
        <Hint>{say("CampaignsComeHere")}</Hint>
      )}
    </Card>
  );
}

function Browsers() {
  const { browsers } = useStatus();
  const revoke = (browser: string) =>
    daemon.ask("revoke", { browser }).then(() => toast("info", say("Revoked")));
  return (
    <Card title={say("Browsers")}>
      {browsers.length ? (
        <ul class="screen-list">
          {browsers.map(({ id, origin, paired, connected }) => (
            <li key={id}>
              <div class="suture-grow">
                <strong>{origin}</strong>
                <Hint>{say("Paired", { when: when(paired) })}</Hint>
              </div>
              <State on={connected}>{say(connected ? "Connected" : "NotConnected")}</State>
              <AskFirst label={say("Revoke")} yes={say("RevokeYes")} act={() => revoke(id)}>
                <p>{say("RevokeAsk")}</p>
              </AskFirst>
            </li>
          ))}
        </ul>
      ) : (
        <Hint>{say("NoBrowsers")}</Hint>
      )}
    </Card>
  );
}
