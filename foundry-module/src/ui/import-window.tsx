// The control in the header of a RollTable's sheet that imports it as a wound table, and its window.

import { isRunning } from "../base/settings";
import { t } from "../base/text";
import { readRollTable } from "../foundry/roll-tables";
import { TableImport } from "../views/table-import";
import { addHeaderControl } from "./sheet-header";
import { SutureWindow } from "./window";

export function addImportControl(): void {
  addHeaderControl({
    action: "suture-import",
    icon: "fa-solid fa-bandage",
    label: "Import.Control",
    belongsOn: (document): document is RollTable => document instanceof RollTable && isRunning(),
    onPress: (table) => void new ImportWindow(table).open(),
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
