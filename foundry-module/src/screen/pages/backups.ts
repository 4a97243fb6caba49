// Making, downloading and restoring backups.

import type { Backup } from "../../base/protocol";
import { button, h, labelled } from "../../views/dom";
import { daemon } from "../daemon";
import { askFirst, card, fileProblems, hint, type Page, page, row, table } from "../parts";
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

export function backupsPage(): Page {
  const file = h("input", { type: "file", accept: ".sqlite" });
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) await attempt(async () => askToRestore(await upload(chosen)));
    file.value = "";
  });
  const campaigns = daemon.view((status) => status.campaigns.map(({ name }) => name), campaignList);
  const backups = daemon.view((status) => status.backups, backupTable);
  return page(
    "narrow",
    [],
    card(say("MakeBackup"), hint(say("BackupsHint")), fileProblems(), campaigns),
    card(
      say("Backups"),
      backups,
      hint(say("BackupsKept", { folder: daemon.status?.backups_folder ?? "" })),
      labelled(say("ChooseBackup"), file),
    ),
  );
}

function campaignList(names: string[]): HTMLElement {
  const backUp = (name: string) =>
    attempt(() =>
      daemon.ask("back_up", { campaign: name }).then(() => toast("info", say("BackedUp", { name }))),
    );
  const item = (name: string) =>
    h(
      "li",
      {},
      h("strong", {}, name),
      button({}, () => backUp(name), say("BackUp")),
    );
  return names.length ? h("ul", { class: "screen-list" }, names.map(item)) : hint(say("NoCampaigns"));
}

function backupTable(backups: Backup[]): HTMLElement {
  if (!backups.length) return hint(say("NoBackups"));
  const rows = backups.map((backup) => {
    const { file, campaign, made, size, occasion } = backup;
    return row(
      [campaign ?? say("Unreadable"), h("small", {}, file)],
      [when(made), occasion && h("small", {}, OCCASIONS[occasion])],
      `${Math.ceil(size / 1024).toLocaleString()} KB`,
      [
        button({}, () => attempt(() => download(file)), say("Download")),
        campaign !== null && button({}, () => askToRestore(backup), say("Restore")),
      ],
    );
  });
  return table([say("Campaign"), say("Made"), say("Size")], rows);
}

function askToRestore({ file, campaign }: Backup): void {
  const restore = async () => {
    const { campaign: name } = await daemon.ask("restore", { file });
    toast("info", say("Restored", { name }));
  };
  askFirst(
    say("RestoreYes"),
    restore,
    h("p", {}, say("RestoreAsk", { name: campaign ?? "" })),
    h("p", {}, say("RestoreFoundry")),
    hint(file),
  );
}

async function download(file: string): Promise<void> {
  const { data } = await daemon.ask("download", { file });
  const href = URL.createObjectURL(new Blob([data]));
  h("a", { href, download: file }).click();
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
