// The fields are those of client/documents/roll-table.d.mts and table-result.d.mts in foundry-vtt-types.
// A result's `text` is left out: it is deprecated since v13.
import { RollTableSheet } from "../ui/roll-table-sheet.js";
import { Document } from "./document.js";

export class TableResult extends Document {
  static documentName = "TableResult";
  static defaults = () => ({
    type: "text",
    name: "",
    description: "",
    documentUuid: null,
    weight: 1,
    range: [],
    drawn: false,
  });

  /** Unlike other documents, it may have a blank name. */
  static _validate({ range }) {
    if (range.length !== 2 || range[0] > range[1]) throw new Error("A range is two ascending integers");
  }
}

export class RollTable extends Document {
  static documentName = "RollTable";
  static embedded = { TableResult: "results" };
  static defaults = () => ({ name: "", description: "", results: [], formula: "", replacement: true });

  get sheet() {
    return new RollTableSheet(this);
  }
}
