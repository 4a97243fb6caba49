// One value in the form of house rules: its label, its control, where it comes from, and its mistakes.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RuleField } from "../base/protocol";
import { t } from "../base/text";
import { Button } from "./controls";
import { isSame, type RulesDraft } from "./house-rules-draft";

export interface FieldProps {
  field: RuleField;
  draft: RulesDraft;
}

/** Of a field's control. Preact's own ids repeat from one window to the next. */
export function idOf(key: string[]): string {
  return `suture-rule-${encodeURIComponent(key.join(" "))}`;
}

export function ValueRow({ field, draft }: FieldProps) {
  const id = idOf(field.key);
  // What is being typed stays as it is typed. The daemon's spelling of it shows once the field has been left.
  const [typed, setTyped] = useState<string[] | null>(null);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (typed && draft.isSettled && !holder.current?.matches(":focus-within")) setTyped(null);
  });
  const change = (values: string[], isFinished: boolean) => {
    setTyped(values);
    draft.type(field.key, values);
    if (isFinished) void draft.refresh();
  };
  const { label, help, trail, limits, control, mistakes } = field;
  const shared = { field, values: typed ?? field.value, change, id };
  return (
    <div
      class={`suture-rule suture-rule-${control}`}
      data-key={field.key.join(" ")}
      data-changed={field.back !== null || undefined}
      data-wrong={mistakes.length > 0 || undefined}
    >
      <div class="suture-rule-words">
        {trail && <small>{trail}</small>}
        <label id={`${id}-label`} for={id}>
          {label}
        </label>
        {help && <small id={`${id}-help`}>{help}</small>}
      </div>
      <div class="suture-rule-value" ref={holder} onFocusOut={() => typed && draft.refresh()}>
        {control === "list" ? <Items {...shared} /> : <Value {...shared} />}
        {limits && <small id={`${id}-limits`}>{limits}</small>}
      </div>
      <Origin field={field} draft={draft} />
      <Mistakes id={`${id}-mistakes`} field={field} draft={draft} />
    </div>
  );
}

interface ControlProps {
  field: RuleField;
  values: string[];
  id: string;
  change(values: string[], isFinished: boolean): void;
}

function described({ field, id }: ControlProps) {
  const parts = [field.mistakes.length && "mistakes", field.help && "help", field.limits && "limits"];
  const ids = parts.filter(Boolean).map((part) => `${id}-${part}`);
  return { "aria-describedby": ids.join(" ") || undefined, "aria-invalid": field.mistakes.length > 0 };
}

function Value(props: ControlProps) {
  const { field, values, change, id } = props;
  const [value = ""] = values;
  const shared = { id, ...described(props) };
  if (field.control === "tick") {
    return (
      <input
        {...shared}
        type="checkbox"
        checked={!!value}
        onChange={({ currentTarget }) => change([currentTarget.checked ? "yes" : ""], true)}
      />
    );
  }
  if (field.control === "prose") {
    return (
      <textarea
        {...shared}
        rows={3}
        value={value}
        onInput={(event) => change([event.currentTarget.value], false)}
      />
    );
  }
  return (
    <>
      <Word
        {...shared}
        field={field}
        list={`${id}-list`}
        value={value}
        change={(word, done) => change([word], done)}
      />
      <Suggestions id={`${id}-list`} field={field} />
    </>
  );
}

/** Each item has a control of its own, and one more waits for the next. */
function Items(props: ControlProps) {
  const { field, values, change, id } = props;
  const [label, shared] = [field.label, { field, list: `${id}-list`, ...described(props) }];
  const remove = (index: number) => {
    change(values.toSpliced(index, 1), true);
    // The last item's button goes, and the keyboard with it.
    if (index === values.length - 1) requestAnimationFrame(() => document.getElementById(id)?.focus());
  };
  return (
    <ul class="suture-rule-items" aria-labelledby={`${id}-label`}>
      {[...values, ""].map((value, index) => {
        const isNext = index === values.length;
        return (
          <li key={index} data-next={isNext || undefined}>
            <Word
              {...shared}
              id={isNext ? id : undefined}
              aria-label={isNext ? t("House.AddTo", { label }) : `${label} ${index + 1}`}
              placeholder={isNext ? t("House.AddItem") : undefined}
              value={value}
              change={(word, done) => change(values.toSpliced(index, 1, word), done)}
            />
            {isNext ? (
              <Suggestions id={shared.list} field={field} />
            ) : (
              <Button
                class="suture-plain"
                aria-label={t("House.RemoveOne", { label: value })}
                onPress={() => remove(index)}
              >
                ×
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

interface WordProps {
  field: RuleField;
  value: string;
  list: string;
  id?: string;
  placeholder?: string;
  change(value: string, isFinished: boolean): void;
}

function Word({ field, value, list, placeholder, change, ...attributes }: WordProps) {
  if (field.only_choices) {
    return (
      <select {...attributes} value={value} onChange={(event) => change(event.currentTarget.value, true)}>
        {placeholder && <option value="">{placeholder}</option>}
        <Options of={field.choices} />
      </select>
    );
  }
  return (
    <input
      {...attributes}
      type="text"
      autocomplete="off"
      list={field.choices.length ? list : undefined}
      placeholder={placeholder}
      size={Math.min(Math.max(value.length, 7), 60)}
      value={value}
      onInput={(event) => change(event.currentTarget.value, false)}
      onKeyDown={(event) => event.key === "Enter" && change(event.currentTarget.value, true)}
    />
  );
}

export function Options({ of }: { of: [string, string][] }) {
  return of.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function Suggestions({ id, field }: { id: string; field: RuleField }) {
  if (field.only_choices || !field.choices.length) return null;
  return (
    <datalist id={id}>
      <Options of={field.choices} />
    </datalist>
  );
}

/** Where it comes from, and the button that takes the GM's change back. */
export function Origin({ field, draft }: FieldProps) {
  const { source, back, removable, label, key } = field;
  const words = back ? t("House.PutBackTo", { back }) : t(removable ? "House.Remove" : "House.PutAllBack");
  return (
    <div class="suture-rule-origin">
      {source && (
        <span class="suture-rule-source" data-source={source}>
          {t(`House.From.${source === "printed" && field.assumed ? "assumed" : source}`, {
            preset: draft.form?.preset ?? "",
          })}
        </span>
      )}
      {(back !== null || removable) && (
        <Button
          class="suture-plain"
          title={words}
          aria-label={`${words}: ${label}`}
          onPress={() => draft.act({ key, deed: "put-back" })}
        >
          <span>{words}</span>
        </Button>
      )}
    </div>
  );
}

export function Mistakes({ field, draft, id }: FieldProps & { id?: string }) {
  const { refusal } = draft;
  const all = [...field.mistakes, ...(refusal && isSame(refusal.key, field.key) ? [refusal.text] : [])];
  if (!all.length) return null;
  return (
    <p id={id} class="suture-rule-mistake" role="status">
      {all.join(" ")}
    </p>
  );
}
