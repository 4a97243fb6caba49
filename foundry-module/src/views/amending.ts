// A hit's Change button, and the form that it opens.
//
// A history is drawn again whenever anything happens in the campaign. An open form is carried over into the new
// drawing, with whatever has been typed in it, for as long as its hit stays as it was.

import { platform } from "../base/platform";
import type { Content, EditableHit, GmStepView, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { snapshotsFor } from "./commands";
import { button, buttonRow, type Child, fill, form, h, labelled, select, submitButton } from "./dom";
import { amountInput } from "./entry-forms";
import { fieldControls, typePicker } from "./fields";

interface Drawing {
  view: HTMLElement;
  opener: HTMLButtonElement;
  /** The step and its hits, as text. */
  of: string;
}

let open: { form: HTMLFormElement; drawing: Drawing } | null = null;

/** The button, for a step that has hits. The form opens at the end of `view`. */
export function amendButton(
  view: HTMLElement,
  { root, hits, amendment }: GmStepView,
  vocabulary: Vocabulary,
  openChart: (patient: string) => void,
): Child {
  const [first, ...rest] = hits;
  if (!first || !platform.isGm()) return null;
  const toggle = async () => {
    if (open?.drawing === drawing) return close();
    const targets = await platform.targets().catch(() => new Map<string, string>());
    const form = amendForm({
      root,
      hits: [first, ...rest],
      amendment,
      vocabulary,
      targets,
      close,
      openChart,
    });
    close();
    show(form, drawing);
    const amount = form.querySelector<HTMLInputElement>("[name=amount]");
    amount?.focus({ preventScroll: true });
    amount?.select();
    form.scrollIntoView({ block: "nearest" });
  };
  const opener = button({ title: t("ChangeHit"), "aria-expanded": "false" }, toggle, t("Change"));
  const drawing = { view, opener, of: JSON.stringify([root, hits, amendment]) };
  if (open?.drawing.of === drawing.of) carryOver(open.form, drawing);
  return opener;
}

/** Move the open form into a new drawing of its step, if that takes the old one's place. There may be others. */
function carryOver(form: HTMLFormElement, drawing: Drawing): void {
  const focused = form.querySelector<HTMLElement>(":focus");
  const ancestors: Element[] = [];
  for (let each = form.parentElement; each; each = each.parentElement) ancestors.push(each);
  queueMicrotask(() => {
    const home = ancestors.find((each) => each.isConnected);
    if (open?.form !== form || form.isConnected || !home?.contains(drawing.view)) return;
    show(form, drawing);
    focused?.focus({ preventScroll: true });
  });
}

function show(form: HTMLFormElement, drawing: Drawing): void {
  open = { form, drawing };
  drawing.opener.ariaExpanded = "true";
  drawing.view.append(form);
}

function close(): void {
  if (!open) return;
  const { form, drawing } = open;
  open = null;
  drawing.opener.ariaExpanded = "false";
  if (form.matches(":focus-within")) drawing.opener.focus({ preventScroll: true });
  form.remove();
}

/** No type or patient has this id. */
const AS_THEY_ARE = " ";

interface Amending {
  root: number;
  hits: [EditableHit, ...EditableHit[]];
  /** The step that changed them last. */
  amendment: number | null;
  vocabulary: Vocabulary;
  /** Names, by patient. */
  targets: Map<string, string>;
  close(): void;
  openChart(patient: string): void;
}

type Wanted = Omit<Content<"amend_hit">, "root" | "everyone"> & { instead_of: string };

/** The form that changes a past hit, filled with that hit as it stands. */
function amendForm(amending: Amending): HTMLFormElement {
  const { root, hits, amendment, vocabulary, targets, close, openChart } = amending;
  const whose = select("whose", [[AS_THEY_ARE, t("Everyone")], ...distinct(hits.map(named))]);
  const chosen = () => hits.find(({ patient }) => patient === whose.value);
  const isAll = () => hits.length > 1 && !chosen();
  const others = [...targets].filter(([patient]) => !hits.some((hit) => hit.patient === patient));
  const controls = h("div", { class: "suture-forms" });
  const problem = h("p", { class: "suture-problem", role: "alert", hidden: true });

  const draw = () => hitControls(controls, chosen() ?? hits[0], vocabulary, isAll() ? null : others);
  let read = draw();
  let untouched = JSON.stringify(read());
  whose.addEventListener("change", () => {
    read = draw();
    untouched = JSON.stringify(read());
  });

  const readings = () => snapshotsFor(...new Set([...hits.map(({ patient }) => patient), read().patient]));
  const attempt = (request: Promise<unknown>) =>
    request.then(close, ({ message }: Error) => {
      const chart = button({}, () => openChart(read().instead_of), t("OpenChart"));
      problem.hidden = false;
      fill(problem, h("span", {}, message), chart);
      element.scrollIntoView({ block: "nearest" });
    });
  // For everyone, the form shows the first hit, and the others may differ from it.
  const submit = () =>
    JSON.stringify(read()) === untouched && !isAll()
      ? close()
      : attempt(platform.link.ask("amend_hit", { ...read(), root, everyone: isAll(), readings: readings() }));
  const takeBack = (root: number) => attempt(platform.link.ask("undo", { root, readings: readings() }));
  const element = form(
    { class: "suture-amend", "aria-label": t("ChangeHit") },
    submit,
    hits.length > 1 && labelled(t("WhoseHit"), whose),
    controls,
    problem,
    buttonRow(
      submitButton(t("Apply")),
      button({}, close, t("Cancel")),
      amendment !== null && button({}, () => takeBack(amendment), t("ChangeBack")),
    ),
  );
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    // Foundry would close every window.
    event.stopPropagation();
    close();
  });
  return element;
}

/** Draws them in `place`, and returns what reads them. With no `others`, the victim cannot be changed. */
function hitControls(
  place: HTMLElement,
  hit: EditableHit,
  { damage_types, hit_fields }: Vocabulary,
  others: [string, string][] | null,
): () => Wanted {
  const amount = amountInput(t("Damage"));
  amount.valueAsNumber = hit.amount;

  const type = typePicker(damage_types, amount);
  const known = hit.types.map((word) =>
    damage_types.find(({ id, aliases }) => [id, ...aliases].includes(word)),
  );
  const isListed = known.length < 2 && known.every((each) => each?.offered);
  const label = known.map((each, index) => each?.label ?? hit.types[index]).join(" + ");
  if (!isListed) type.prepend(h("option", { value: AS_THEY_ARE }, label));
  const firstType = isListed ? (known[0]?.id ?? "") : AS_THEY_ARE;
  type.value = firstType;

  // Ongoing damage is no blow, so only its amount and victim matter.
  const described = hit.periodic ? [] : hit_fields.filter(({ offered }) => offered);
  const fields = fieldControls(described, hit.options);
  const undrawn = Object.entries(hit.options).filter(([name]) => !described.some(({ id }) => id === name));
  const victim = select("victim", distinct([named(hit), ...(others ?? [])]));
  const hasTypes = !hit.periodic && damage_types.some(({ offered }) => offered);
  fill(
    place,
    h("div", { class: "suture-row" }, amount, hasTypes && type, fields.flags),
    h("div", { class: "suture-fields" }, others && labelled(t("Victim"), victim), fields.others),
  );
  return () => ({
    patient: victim.value,
    instead_of: hit.patient,
    amount: amount.valueAsNumber,
    damage_type: type.value.trim() || null,
    // Under "Everyone" a listed type is given to all.
    keep_types: type.value === firstType && (others !== null || !isListed),
    options: { ...Object.fromEntries(undrawn), ...fields.values() },
  });
}

function named({ patient, name }: EditableHit): [string, string] {
  return [patient, name];
}

/** Six goblins are often all called Goblin. */
function distinct(people: [string, string][]): [string, string][] {
  const seen = new Map<string, number>();
  return people.map(([patient, name]) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return [patient, count > 1 ? `${name} (${count})` : name];
  });
}
