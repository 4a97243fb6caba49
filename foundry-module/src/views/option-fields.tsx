// Controls for whatever options a rule set describes.

import type { Field } from "../base/protocol";
import type { Options } from "../base/protocol-parts";
import { Choices, entered, Labelled, Tick } from "./controls";

export function offered(fields: Field[] = []): Field[] {
  return fields.filter((field) => field.offered);
}

/** One row that wraps, with the tick boxes last. */
export function OptionFields({ fields, initial = {} }: { fields: Field[] | undefined; initial?: Options }) {
  const drawn = offered(fields).toSorted((a, b) => Number(a.kind === "flag") - Number(b.kind === "flag"));
  if (!drawn.length) return null;
  return (
    <div class="suture-fields">
      {drawn.map((field) => (
        <OptionField key={field.id} field={field} initial={initial[field.id] ?? ""} />
      ))}
    </div>
  );
}

/** Those of the fields that are filled in. */
export function optionsOf(form: HTMLFormElement, fields: Field[] | undefined): Options {
  return Object.fromEntries(
    offered(fields)
      .map(({ id }) => [id, entered(form, id)])
      .filter(([, value]) => value),
  );
}

function OptionField({ field, initial }: { field: Field; initial: string }) {
  const { id, label, kind, choices, required, least, most } = field;
  if (kind === "flag") return <Tick name={id} label={label} ticked={!!initial} />;
  return (
    <Labelled label={label}>
      {kind === "choice" ? (
        <select name={id} required={required}>
          <Choices of={["", ...choices].map((each) => [each, each.replaceAll("-", " ")])} initial={initial} />
        </select>
      ) : (
        <input
          type="number"
          name={id}
          step={1}
          min={least}
          max={most}
          required={required}
          defaultValue={initial}
        />
      )}
    </Labelled>
  );
}
