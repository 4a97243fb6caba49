// The form that changes a past hit, filled with that hit as it stands.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { Content, EditableHit, GmStepView, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { snapshotsFor } from "./commands";
import { Button, Buttons, Choices, entered, Form, Labelled } from "./controls";
import { OptionFields, offered, optionsOf } from "./option-fields";
import type { OpenChart } from "./summary";
import { typeName, useTypeSpelling } from "./type-spelling";

/** No type or patient has this id. */
const AS_THEY_ARE = " ";

type Wanted = Omit<Content<"amend_hit">, "root" | "everyone"> & { instead_of: string };

interface AmendProps {
  step: GmStepView;
  vocabulary: Vocabulary;
  /** Names, by patient. */
  targets: Map<string, string>;
  close(): void;
  openChart: OpenChart;
}

export function AmendForm({
  step: { root, hits, amendment },
  vocabulary,
  targets,
  close,
  openChart,
}: AmendProps) {
  const form = useRef<HTMLFormElement>(null);
  const untouched = useRef("");
  const [whose, setWhose] = useState(AS_THEY_ARE);
  const [problem, setProblem] = useState("");
  const spelling = useTypeSpelling(vocabulary.damage_types);

  const chosen = hits.find(({ patient }) => patient === whose);
  // For everyone, the form shows the first hit, and the others may differ from it.
  const [hit, isAll] = [(chosen ?? hits[0]) as EditableHit, hits.length > 1 && !chosen];
  const others = [...targets].filter(([patient]) => !hits.some((each) => each.patient === patient));
  const type = typeOf(hit, vocabulary);
  // Ongoing damage is no blow, so only its amount and victim matter.
  const fields = hit.periodic ? [] : offered(vocabulary.hit_fields);
  const hasTypes = !hit.periodic && vocabulary.damage_types.some((each) => each.offered);

  const read = (element: HTMLFormElement): Wanted => {
    const now = hasTypes ? entered(element, "type") : type.initial;
    const undrawn = Object.entries(hit.options).filter(([name]) => !fields.some(({ id }) => id === name));
    return {
      patient: entered(element, "victim") || hit.patient,
      instead_of: hit.patient,
      amount: Number(entered(element, "amount")),
      damage_type: now.trim() || null,
      // Under "Everyone" a listed type is given to all.
      keep_types: now === type.initial && (!isAll || now === AS_THEY_ARE),
      options: { ...Object.fromEntries(undrawn), ...optionsOf(element, fields) },
    };
  };
  useLayoutEffect(() => {
    if (form.current) untouched.current = JSON.stringify(read(form.current));
  }, [whose]);
  useLayoutEffect(() => {
    const amount = form.current?.querySelector<HTMLInputElement>("[name=amount]");
    amount?.focus({ preventScroll: true });
    amount?.select();
  }, []);
  useLayoutEffect(() => void form.current?.scrollIntoView({ block: "nearest" }), [problem]);

  const readings = (...more: string[]) =>
    snapshotsFor(...new Set([...hits.map(({ patient }) => patient), ...more]));
  const attempt = (request: Promise<unknown>) =>
    request.then(close, ({ message }: Error) => setProblem(message));
  const submit = (element: HTMLFormElement) => {
    const wanted = read(element);
    if (JSON.stringify(wanted) === untouched.current && !isAll) return close();
    const content = { ...wanted, root, everyone: isAll, readings: readings(wanted.patient) };
    return attempt(platform.link.ask("amend_hit", content));
  };
  const takeBack = (root: number) => attempt(platform.link.ask("undo", { root, readings: readings() }));
  const leave = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    // Foundry would close every window.
    event.stopPropagation();
    close();
  };

  return (
    <Form
      ref={form}
      class="suture-amend"
      aria-label={t("ChangeHit")}
      onSend={submit}
      onKeyDownCapture={leave}
    >
      {hits.length > 1 && (
        <Labelled label={t("WhoseHit")}>
          <select name="whose" onChange={({ currentTarget }) => setWhose(currentTarget.value)}>
            <Choices of={[[AS_THEY_ARE, t("Everyone")], ...distinct(hits.map(named))]} />
          </select>
        </Labelled>
      )}
      <div key={whose} class="suture-forms">
        <div class="suture-row">
          <input
            type="number"
            name="amount"
            step={1}
            min={0}
            required
            defaultValue={hit.amount}
            aria-label={t("Damage")}
            onKeyDown={spelling.onAmountKey}
          />
          {hasTypes && (
            <select name="type" aria-label={t("DamageType")} {...spelling.list}>
              <Choices of={type.choices} initial={type.initial} />
            </select>
          )}
        </div>
        {!isAll && (
          <Labelled label={t("Victim")}>
            <select name="victim">
              <Choices of={distinct([named(hit), ...others])} />
            </select>
          </Labelled>
        )}
        <OptionFields fields={fields} initial={hit.options} />
      </div>
      {problem && (
        <p class="suture-problem" role="alert">
          <span>{problem}</span>
          <Button onPress={() => openChart(hit.patient)}>{t("OpenChart")}</Button>
        </p>
      )}
      <Buttons>
        <button type="submit" class="suture-go">
          {t("Apply")}
        </button>
        <Button onPress={close}>{t("Cancel")}</Button>
        {amendment !== null && <Button onPress={() => takeBack(amendment)}>{t("ChangeBack")}</Button>}
      </Buttons>
    </Form>
  );
}

/** A hit of several types, or of one that is not offered, gets a choice of its own, which keeps them. */
function typeOf({ types }: EditableHit, { damage_types }: Vocabulary) {
  const known = types.map((word) => damage_types.find(({ id, aliases }) => [id, ...aliases].includes(word)));
  const listed = damage_types
    .filter((each) => each.offered)
    .map((each): [string, string] => [each.id, typeName(each)]);
  const choices: [string, string][] = [...listed, ["", t("OtherType")]];
  if (known.length < 2 && known.every((each) => each?.offered))
    return { choices, initial: known[0]?.id ?? "" };
  choices.unshift([
    AS_THEY_ARE,
    known.map((each, index) => (each ? typeName(each) : types[index])).join(" + "),
  ]);
  return { choices, initial: AS_THEY_ARE };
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
