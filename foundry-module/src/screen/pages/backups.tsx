// Making, downloading and restoring backups.

import { useState } from "preact/hooks";
import type { Backup } from "../../base/protocol";
import { Button, Labelled } from "../../views/controls";
import { Portrait } from "../../views/marks";
import { daemon, useStatus } from "../daemon";
import { Card, FileProblems, Hint, NoCampaign, Page, Question } from "../parts";
import { attempt, toast } from "../toasts";
import { say, when } from "../words";

/** Half of the largest frame that the daemon takes. */
const PIECE_BYTES = 512 * 1024;
const OCCASIONS = {
  "before-restore": say("BeforeRestore"),
  "before-clearing": say("BeforeClearing"),
  "before-rules": say("BeforeRules"),
  "before-upgrade": say("BeforeUpgrade"),
  rescued: say("Rescued"),
  found: say("FoundBackup"),
  added: say("AddedBackup"),
  automatic: say("Automatic"),
};

export function BackupsPage() {
  const { backups, backups_folder } = useStatus();
  const [restoring, askToRestore] = useState<Backup | null>(null);
  const restoreFrom = async (input: HTMLInputElement) => {
    const chosen = input.files?.[0];
    if (chosen) await attempt(async () => askToRestore(await upload(chosen)));
    input.value = "";
  };
  return (
    <Page layout="narrow">
      <BackingUp />
      <Card title={say("Backups")}>
        {backups.length ? (
          <BackupTable backups={backups} askToRestore={askToRestore} />
        ) : (
          <Hint>{say("NoBackups")}</Hint>
        )}
        <Hint>{say("BackupsKept", { folder: backups_folder })}</Hint>
        <Labelled label={say("ChooseBackup")}>
          <input type="file" accept=".sqlite" onChange={(event) => restoreFrom(event.currentTarget)} />
        </Labelled>
      </Card>
      {restoring && <Restoring backup={restoring} onClose={() => askToRestore(null)} />}
    </Page>
  );
}

function BackingUp() {
  const { campaigns, backups } = useStatus();
  const backUp = (campaign: string, name: string) =>
    attempt(() => daemon.ask("back_up", { campaign }).then(() => toast("info", say("BackedUp", { name }))));
  return (
    <Card title={say("MakeBackup")}>
      <Hint>{say("BackupsHint")}</Hint>
      <FileProblems />
      {campaigns.length ? (
        <ul class="screen-list">
          {campaigns.map(({ name, title }) => {
            const latest = backups.find(({ campaign }) => campaign === name);
            return (
              <li key={name}>
                <Portrait patient={null} name={title} />
                <div class="suture-grow">
                  <strong>{title}</strong>
                  <Hint>
                    {latest ? say("LastBackup", { when: when(latest.made) }) : say("NeverBackedUp")}
                  </Hint>
                </div>
                <Button onPress={() => backUp(name, title)}>{say("BackUp")}</Button>
              </li>
            );
          })}
        </ul>
      ) : (
        <NoCampaign />
      )}
    </Card>
  );
}

function BackupTable({ backups, askToRestore }: { backups: Backup[]; askToRestore(backup: Backup): void }) {
  return (
    <table class="screen-table">
      <thead>
        <tr>
          <th scope="col">{say("Campaign")}</th>
          <th scope="col">{say("Made")}</th>
          <th scope="col">{say("Size")}</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {backups.map((backup) => (
          <tr key={backup.file}>
            <td>
              <strong>{backup.title ?? say("Unreadable")}</strong>
              <small>{backup.file}</small>
            </td>
            <td>
              {when(backup.made)}
              {backup.occasion && <small>{OCCASIONS[backup.occasion]}</small>}
            </td>
            <td>{Math.ceil(backup.size / 1024).toLocaleString()} KB</td>
            <td>
              <Button onPress={() => attempt(() => download(backup.file))}>{say("Download")}</Button>
              {backup.campaign !== null && (
                <Button onPress={() => askToRestore(backup)}>{say("Restore")}</Button>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Restoring({ backup: { file, title, made }, onClose }: { backup: Backup; onClose(): void }) {
  const name = title ?? "";
  const restore = () => daemon.ask("restore", { file }).then(() => toast("info", say("Restored", { name })));
  return (
    <Question yes={say("RestoreYes")} act={restore} onClose={onClose}>
      <p>{say("RestoreAsk", { name })}</p>
      <p>{say("RestoreFoundry")}</p>
      <Hint>
        {when(made)} · {file}
      </Hint>
    </Question>
  );
}

async function download(file: string): Promise<void> {
  const { data } = await daemon.ask("download", { file });
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  URL.revokeObjectURL(href);
}

async function upload(chosen: File): Promise<Backup> {
  const { name, size } = chosen;
  let file: string | null = null;
  for (let offset = 0; !file; offset += PIECE_BYTES) {
    const data = new Uint8Array(await chosen.slice(offset, offset + PIECE_BYTES).arrayBuffer());
    ({ file } = await daemon.ask("upload", { name, size, offset, data }));
  }
  await daemon.refresh();
  const added = daemon.status?.backups.find((backup) => backup.file === file);
  if (!added) throw new Error(say("Away"));
  return added;
}
