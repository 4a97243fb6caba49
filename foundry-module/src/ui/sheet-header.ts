// Our controls in the header of a document's sheet, which Foundry builds in two ways.

import type { TextKey } from "../base/platform";

interface HeaderControl<D> {
  /** Also its class, on the older sheets. */
  action: string;
  icon: string;
  label: TextKey;
  belongsOn(document: unknown): document is D;
  onPress(document: D): void;
}

export function addHeaderControl<D>({ action, icon, label, belongsOn, onPress }: HeaderControl<D>): void {
  const look = { icon, label: `SUTURE.${label}` };
  // dnd5e's item sheet is no ItemSheetV2.
  Hooks.on("getHeaderControlsDocumentSheetV2", ({ document }: { document: unknown }, given) => {
    // Foundry's types take the list for one of its entries.
    const controls = given as unknown as (typeof given)[];
    if (!belongsOn(document) || controls.some((each) => each.action === action)) return;
    const control = { ...look, action, onClick: () => onPress(document) };
    controls.push(control);
  });
  for (const hook of ["getActorSheetHeaderButtons", "getItemSheetHeaderButtons"] as const) {
    Hooks.on(hook, ({ document }: { document: unknown }, buttons: object[]) => {
      if (belongsOn(document)) buttons.unshift({ ...look, class: action, onclick: () => onPress(document) });
    });
  }
}
