// What modules add to the header of a document's sheet. See client/hooks.d.mts in foundry-vtt-types be46eb378.
import { Hooks } from "../core/hooks.js";
import { element } from "./dom.js";

function control(label, press) {
  const node = element("button", { type: "button" }, game.i18n.localize(label));
  node.addEventListener("click", press);
  return node;
}

/** The older sheets, which pf2e 7 uses, have buttons on the bar. */
function buttons(sheet) {
  const given = [];
  Hooks.callAll(`get${sheet.document.documentName}SheetHeaderButtons`, sheet, given);
  return given.map(({ label, onclick }) => control(label, onclick));
}

/** An ApplicationV2 has a menu. dnd5e's item sheet is no ItemSheetV2 (applications/item/item-sheet.mjs). */
function menu(sheet) {
  const given = [];
  const own = sheet.document.documentName === "Actor" ? ["ActorSheetV2"] : [];
  for (const name of [...own, "DocumentSheetV2", "ApplicationV2"])
    Hooks.callAll(`getHeaderControls${name}`, sheet, given);
  const entries = given.map(({ label, onClick }) => control(label, onClick));
  return entries.length
    ? [element("details.controls-dropdown", {}, element("summary", {}, "⋮"), entries)]
    : [];
}

export function addHeaderControls(sheet) {
  const isOlder = game.system.id === "pf2e" && sheet.document.documentName !== "RollTable";
  sheet.window.title.after(...(isOlder ? buttons : menu)(sheet));
}
