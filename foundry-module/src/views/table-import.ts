// Importing a table as a wound table: when it is rolled, and what ends each of its wounds.

import { platform } from "../base/platform";
import type { ForeignRow, ForeignTable, TablePreview, Trigger } from "../base/protocol";
import { notify, type TextKey, t } from "../base/text";
import { command } from "./commands";
import { buttonRow, fill, form, h, labelled, note, select, submitButton, titled } from "./dom";
import { LivePanel } from "./live-panel";

/** A table does not say which of its wounds heal, so the first, under which none does, is the default. */
const ENDINGS: [label: TextKey, ending: Pick<ForeignRow, "permanent" | "cured_by">][] = [
  ["Import.Permanent", { permanent: true, cured_by: ["regenerate"] }],
  ["Import.UntilMagic", { permanent: true, cured_by: ["magic", "regenerate"] }],
  ["Import.Heals", { permanent: false, cured_by: [] }],
  ["Import.Incurable", { permanent: true, cured_by: [] }],
];

/** `read` gives the table as it is now. */
export function importView(read: () => ForeignTable, done: () => void): LivePanel<TablePreview> {
  const body = h("div");
  const panel = new LivePanel(
    () => platform.link.ask("preview_table", { table: read() }),
    (preview) => fill(body, importForm(read(), preview, done)),
  );
  panel.start(body);
  return panel;
}

function importForm(table: ForeignTable, { rows, replaces, damage_types }: TablePreview, done: () => void) {
  const box = (checked: boolean) => h("input", { type: "checkbox", checked });
  const option = (input: HTMLElement, label: TextKey) =>
    h("label", { class: "suture-option" }, input, t(label));
  const triggers = { critical: box(true), zero: box(true) };
  const partyOnly = box(true);
  const type = select("type", [
    ["", t("Import.NoType")],
    ...damage_types.map((id): [string, string] => [id, id]),
  ]);
  const endings = rows.map(({ name }) => {
    const list = select(
      "ending",
      ENDINGS.map(([label], index) => [String(index), t(label)]),
    );
    list.ariaLabel = name;
    return list;
  });
  const line = ({ first, last, name, description }: ForeignRow, index: number) =>
    h(
      "li",
      { class: "suture-row" },
      h("span", { class: "suture-quiet" }, first === last ? String(first) : `${first}–${last}`),
      h("div", { class: "suture-grow" }, h("strong", {}, name), description && note(description)),
      endings[index],
    );
  const submit = async () => {
    const chosen = {
      ...table,
      rows: rows.map((row, index) => ({ ...row, ...ENDINGS[Number(endings[index]?.value)]?.[1] })),
      on: (Object.keys(triggers) as Trigger[]).filter((each) => triggers[each].checked),
      party_only: partyOnly.checked,
      in_place_of: type.value ? [type.value] : [],
    };
    if (!(await command("import_table", { table: chosen }))) return;
    notify("info", t("Import.Done", { name: table.name }));
    done();
  };
  return form(
    { class: "suture-column suture-import" },
    submit,
    titled(
      t("Import.When"),
      option(triggers.critical, "Import.Critical"),
      option(triggers.zero, "Import.Zero"),
      option(partyOnly, "Import.PartyOnly"),
      damage_types.length > 0 && labelled(t("Import.InPlaceOf"), type),
    ),
    titled(t("Import.Wounds"), note(t("Import.WoundsHint")), h("ul", {}, rows.map(line))),
    replaces && note(t("Import.Replaces")),
    buttonRow(submitButton(t(replaces ? "Import.Replace" : "Import.Submit"))),
  );
}
