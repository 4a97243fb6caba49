// Importing a table as a wound table: when it is rolled, and what ends each of its wounds.

import { platform } from "../base/platform";
import type { ForeignRow, ForeignTable, TablePreview, Trigger } from "../base/protocol";
import { notify, type TextKey, t } from "../base/text";
import { command } from "./commands";
import { Buttons, Choices, entered, Form, Labelled, Note, Titled } from "./controls";
import { LivePanel, useLive } from "./live";

/** A table does not say which of its wounds heal, so the first, under which none does, is the default. */
const ENDINGS: [label: TextKey, ending: Pick<ForeignRow, "permanent" | "cured_by">][] = [
  ["Import.Permanent", { permanent: true, cured_by: ["regenerate"] }],
  ["Import.UntilMagic", { permanent: true, cured_by: ["magic", "regenerate"] }],
  ["Import.Heals", { permanent: false, cured_by: [] }],
  ["Import.Incurable", { permanent: true, cured_by: [] }],
];

const TRIGGERS: [Trigger, TextKey][] = [
  ["critical", "Import.Critical"],
  ["zero", "Import.Zero"],
];

/** `read` gives the table as it is now. */
export function TableImport({ read, onDone }: { read(): ForeignTable; onDone(): void }) {
  const live = useLive(async () => {
    const table = read();
    return { table, preview: await platform.link.ask("preview_table", { table }) };
  });
  return <LivePanel live={live}>{(value) => <ImportForm {...value} onDone={onDone} />}</LivePanel>;
}

function ImportForm({
  table,
  preview,
  onDone,
}: {
  table: ForeignTable;
  preview: TablePreview;
  onDone(): void;
}) {
  const { rows, replaces, damage_types } = preview;
  const send = async (form: HTMLFormElement) => {
    const endings = new FormData(form).getAll("ending");
    const chosen = {
      ...table,
      rows: rows.map((row, index) => ({ ...row, ...ENDINGS[Number(endings[index])]?.[1] })),
      on: TRIGGERS.map(([trigger]) => trigger).filter((trigger) => entered(form, trigger)),
      party_only: !!entered(form, "party-only"),
      in_place_of: [entered(form, "type")].filter(Boolean),
    };
    if (!(await command("import_table", { table: chosen }))) return;
    notify("info", t("Import.Done", { name: table.name }));
    onDone();
  };
  return (
    <Form class="suture-column suture-import" onSend={send}>
      <Titled title={t("Import.When")}>
        {[...TRIGGERS, ["party-only", "Import.PartyOnly"] as const].map(([name, label]) => (
          <label key={name} class="suture-option">
            <input type="checkbox" name={name} defaultChecked />
            {t(label)}
          </label>
        ))}
        {damage_types.length > 0 && (
          <Labelled label={t("Import.InPlaceOf")}>
            <select name="type">
              <Choices
                of={[["", t("Import.NoType")], ...damage_types.map((id): [string, string] => [id, id])]}
              />
            </select>
          </Labelled>
        )}
      </Titled>
      <Titled title={t("Import.Wounds")}>
        <Note>{t("Import.WoundsHint")}</Note>
        <ul>
          {rows.map(({ first, last, name, description }) => (
            <li key={first} class="suture-row">
              <span class="suture-import-rolls">{first === last ? first : `${first}–${last}`}</span>
              <div class="suture-grow">
                <strong>{name}</strong>
                {description && <Note>{description}</Note>}
              </div>
              <select name="ending" aria-label={name}>
                <Choices of={ENDINGS.map(([label], index) => [String(index), t(label)])} />
              </select>
            </li>
          ))}
        </ul>
      </Titled>
      {replaces && <Note>{t("Import.Replaces")}</Note>}
      <Buttons>
        <button type="submit" class="suture-go">
          {t(replaces ? "Import.Replace" : "Import.Submit")}
        </button>
      </Buttons>
    </Form>
  );
}
