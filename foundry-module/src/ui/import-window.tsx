// The control in the header of a RollTable's sheet that imports it as a wound table, and its window.

import { isRunning } from "../base/settings";
import { t } from "../base/text";
import { readRollTable } from "../foundry/roll-tables";
import { TableImport } from "../views/table-import";
import { SutureWindow } from "./window";

const ACTION = "suture-import";

export function addImportControl(): void {
  Hooks.on("getHeaderControlsDocumentSheetV2", ({ document }, given) => {
    // Foundry's types take the list for one of its entries.
    const controls = given as unknown as (typeof given)[];
    if (!(document instanceof RollTable) || !isRunning()) return;
    if (controls.some(({ action }) => action === ACTION)) return;
    const onClick = () => void new ImportWindow(document).open();
    const control = { icon: "fa-solid fa-bandage", label: "SUTURE.Import.Control", action: ACTION, onClick };
    controls.push(control);
  });
}

class ImportWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = { classes: ["suture-import-window"], position: { width: 560, top: 60 } };

  readonly #table: RollTable;

  constructor(table: RollTable) {
    super();
    this.#table = table;
  }

  override get title(): string {
    return t("Import.Title", { name: this.#table.name });
  }

  protected view() {
    return <TableImport read={() => readRollTable(this.#table)} onDone={() => void this.close()} />;
  }
}
