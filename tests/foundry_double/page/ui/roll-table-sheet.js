import { ItemSheet } from "./item-sheet.js";

/** Core's own, and so a DocumentSheetV2 in every game system (client/applications/sheets/roll-table-sheet.d.mts). */
export class RollTableSheet extends ItemSheet {
  static DEFAULT_OPTIONS = { classes: ["roll-table-sheet"] };

  async _renderHTML() {
    return this.document.formula;
  }
}
