// The form of house rules: a search, the list of sections, and one page. The daemon describes all of it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RuleField, RulesForm } from "../base/protocol";
import { t } from "../base/text";
import { Button, entered, Form, Note } from "./controls";
import { isSame, type RulesDraft } from "./house-rules-draft";
import {
  type FieldProps,
  idOf,
  Mistakes,
  Options,
  Origin,
  Suggestions,
  ValueRow,
} from "./house-rules-values";

export function RulesAsForm({ draft, form }: { draft: RulesDraft; form: RulesForm }) {
  const pane = useRef<HTMLDivElement>(null);
  const { page, sections } = form;
  const { search, only_changes } = draft.shown;
  useLayoutEffect(() => {
    const { wanted } = draft;
    if (!Array.isArray(wanted) || !draft.isSettled || !pane.current) return;
    draft.wanted = null;
    goTo(pane.current, wanted);
  });
  if (!page) return <Unreadable draft={draft} form={form} />;
  const isList = page.label === "";
  const section = isList ? null : page.key.slice(0, 1);
  const changes = sections.reduce((sum, each) => sum + each.changes, 0);
  return (
    <div class="suture-rules-form">
      <nav aria-label={t("House.Sections")}>
        <input
          type="search"
          aria-label={t("House.Search")}
          placeholder={t("House.Search")}
          value={search}
          onInput={(event) => draft.show({ search: event.currentTarget.value })}
        />
        <ul>
          <li>
            <Button aria-current={only_changes} onPress={() => draft.show({ only_changes: true })}>
              <span class="suture-grow">{t("House.Changes")}</span>
              <Count changes={changes} />
            </Button>
          </li>
          {sections.map(({ key, label, changes, mistakes }) => (
            <li key={key.join()}>
              <Button
                aria-current={!!section && isSame(section, key)}
                onPress={() => draft.show({ at: key })}
              >
                <span class="suture-grow">{label}</span>
                <Count changes={changes} isWrong={mistakes.length > 0} />
              </Button>
            </li>
          ))}
        </ul>
      </nav>
      <div class="suture-rules-page" ref={pane} key={[form.title, isList || page.key].join()}>
        {isList ? (
          <Found draft={draft} form={form} field={page} />
        ) : (
          <Page draft={draft} form={form} field={page} />
        )}
      </div>
    </div>
  );
}

/** To that field if it is on the page, and otherwise to the page's title. */
function goTo(pane: HTMLElement, key: string[]): void {
  const field = [...pane.querySelectorAll<HTMLElement>("[data-key]")].find(
    ({ dataset }) => dataset.key === key.join(" "),
  );
  field?.closest("details")?.setAttribute("open", "");
  const control = field?.querySelector<HTMLElement>("input, select, textarea, button");
  (control ?? pane.querySelector("h3"))?.focus();
}

function Count({ changes, isWrong }: { changes: number; isWrong?: boolean }) {
  if (!changes && !isWrong) return null;
  const label = isWrong ? t("House.HasMistakes") : t("House.Changed", { count: changes });
  return (
    <span
      class="suture-rule-count"
      data-wrong={isWrong || undefined}
      role="img"
      aria-label={label}
      title={label}
    >
      {isWrong ? "!" : changes}
    </span>
  );
}

function Unreadable({ draft, form }: { draft: RulesDraft; form: RulesForm }) {
  return (
    <div class="suture-rules-empty">
      <p>{t("House.Unreadable")}</p>
      <Button onPress={() => draft.showText(form.problems[0]?.line)}>{t("House.ShowInText")}</Button>
    </div>
  );
}

function Found({ field, draft, form }: FieldProps & { form: RulesForm }) {
  const search = draft.shown.search.trim();
  return (
    <>
      <h3 tabIndex={-1}>{search ? t("House.Found", { search }) : t("House.Changes")}</h3>
      {!field.fields.length && (
        <p class="suture-rules-empty" role="status">
          {t(search ? "House.NoneFound" : "House.NoneChanged")}
        </p>
      )}
      <Rows fields={field.fields} draft={draft} />
      {form.more && <Note>{t("House.MoreFound")}</Note>}
    </>
  );
}

function Page({ field, draft, form }: FieldProps & { form: RulesForm }) {
  return (
    <>
      {form.way.length > 0 && (
        <div class="suture-rules-way">
          {form.way.map(({ key, label }) => (
            <Button key={key.join()} class="suture-plain" onPress={() => draft.show({ at: key }, field.key)}>
              ‹ {label}
            </Button>
          ))}
        </div>
      )}
      <header>
        <h3 tabIndex={-1}>{field.label}</h3>
        <Origin field={field} draft={draft} />
      </header>
      <Contents field={field} draft={draft} addsFirst />
    </>
  );
}

function Contents({ field, draft, addsFirst }: FieldProps & { addsFirst?: boolean }) {
  // As they were when the page opened, so that a field stays where it is while it is typed in.
  const [spare] = useState(
    () => new Set(field.fields.filter((each) => each.spare).map(({ key }) => key.join())),
  );
  const folded = field.fields.filter(({ key }) => spare.has(key.join()));
  const adder = field.add && <Adder field={field} draft={draft} />;
  return (
    <>
      {field.help && <Note>{field.help}</Note>}
      {addsFirst && adder}
      {field.rolls && <Rolls field={field} draft={draft} />}
      {(addsFirst || !adder) && <Mistakes field={field} draft={draft} />}
      <Rows fields={field.fields.filter((each) => !folded.includes(each))} draft={draft} />
      {!addsFirst && adder}
      {!addsFirst && adder && <Mistakes field={field} draft={draft} />}
      {folded.length > 0 && (
        <details>
          <summary>{t("House.More", { count: folded.length })}</summary>
          <Rows fields={folded} draft={draft} />
        </details>
      )}
    </>
  );
}

function Rows({ fields, draft }: { fields: RuleField[]; draft: RulesDraft }) {
  return fields.map((field) => {
    const Row = field.control === "link" ? Link : field.control === "group" ? Group : ValueRow;
    return <Row key={field.key.join()} field={field} draft={draft} />;
  });
}

function Link({ field, draft }: FieldProps) {
  const { key, label, help, trail, changes, mistakes } = field;
  return (
    <div class="suture-rule-link" data-key={key.join(" ")}>
      <Button onPress={() => draft.show({ at: key }, key)}>
        <span class="suture-grow">
          {trail && <small>{trail}</small>}
          <strong>{label}</strong>
          {help && <small>{help}</small>}
        </span>
        <Count changes={changes} isWrong={mistakes.length > 0} />
        <span aria-hidden="true">›</span>
      </Button>
      <Origin field={{ ...field, back: null }} draft={draft} />
    </div>
  );
}

function Group({ field, draft }: FieldProps) {
  const [on] = field.value;
  const toggle = (ticked: boolean) => {
    draft.type(field.key, [ticked ? "yes" : ""]);
    void draft.refresh();
  };
  const [ticked, setTicked] = useState(!!on);
  useLayoutEffect(() => void (draft.isSettled && setTicked(!!on)));
  return (
    <section class="suture-rule-group" data-key={field.key.join(" ")} aria-label={field.label}>
      <header>
        {on === undefined ? (
          <h4>{field.label}</h4>
        ) : (
          <label class="suture-option">
            <input
              type="checkbox"
              checked={ticked}
              onChange={({ currentTarget }) => {
                setTicked(currentTarget.checked);
                toggle(currentTarget.checked);
              }}
            />
            {field.label}
          </label>
        )}
        <Origin field={on === undefined ? { ...field, back: null } : field} draft={draft} />
      </header>
      <Contents field={field} draft={draft} />
    </section>
  );
}

function Adder({ field, draft }: FieldProps) {
  const list = `${idOf(field.key)}-names`;
  const { button = "", ask = "" } = field.add ?? {};
  const add = async (form: HTMLFormElement) => {
    if (await draft.act({ key: field.key, deed: "add", typed: [entered(form, "name")] })) form.reset();
  };
  return (
    <Form class="suture-rule-adder" onSend={add}>
      {field.only_choices ? (
        <select name="name" aria-label={ask} required>
          <option value="">{ask}…</option>
          <Options of={field.choices} />
        </select>
      ) : (
        ask && (
          <input type="text" name="name" aria-label={ask} placeholder={ask} list={list} autocomplete="off" />
        )
      )}
      <Suggestions id={list} field={field} />
      <button type="submit">{button}</button>
    </Form>
  );
}

function Rolls({ field, draft }: FieldProps) {
  const move = (form: HTMLFormElement) =>
    draft.act({ key: field.key, deed: "move", typed: [entered(form, "rolls")] });
  return (
    <Form class="suture-rule-adder" onSend={move}>
      <input type="text" name="rolls" aria-label={t("House.Rolls")} defaultValue={field.rolls ?? ""} />
      <button type="submit">{t("House.Move")}</button>
    </Form>
  );
}
