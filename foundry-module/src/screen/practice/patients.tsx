// Who is at the practice table: adding, editing and removing them, and their fight's turns.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ListedPatient, PatientList } from "../../base/protocol";
import { t } from "../../base/text";
import { command } from "../../views/commands";
import { Button, entered, Form, Labelled } from "../../views/controls";
import { type Live, LivePanel } from "../../views/live";
import { Portrait } from "../../views/marks";
import { HealthBar, Statuses } from "../../views/patient";
import { daemon } from "../daemon";
import { Card, Dialog, Hint } from "../parts";
import { link } from "../platform";
import { attempt, toast } from "../toasts";
import { say } from "../words";

const LONGEST_NAME = 200;

interface Props {
  list: Live<PatientList>;
  /** Whose chart is shown. */
  open: string | undefined;
  openChart(patient: string): void;
}

export function Patients({ list, open, openChart }: Props) {
  const [editing, edit] = useState<ListedPatient | null>(null);
  const clear = () =>
    attempt(() => daemon.ask("clear_practice", {}).then(() => toast("info", say("Cleared"))));
  const clearButton = (
    <Button class="suture-plain" onPress={clear}>
      {say("Clear")}
    </Button>
  );
  return (
    <Card title={say("Patients")} beside={clearButton}>
      <LivePanel live={list} quiet>
        {(now) => (
          <>
            <ul class="screen-patients">
              {now.patients.map((each) => (
                <Row
                  key={each.patient}
                  listed={each}
                  isOpen={each.patient === open}
                  isActing={each.patient === now.combat?.current}
                  onOpen={() => openChart(each.patient)}
                  onEdit={() => edit(each)}
                />
              ))}
            </ul>
            <Adding hasHp={now.has_hp} />
            {now.patients.length > 0 && <Turns list={now} />}
          </>
        )}
      </LivePanel>
      {editing && <Editing listed={editing} onClose={() => edit(null)} />}
    </Card>
  );
}

interface RowProps {
  listed: ListedPatient;
  isOpen: boolean;
  isActing: boolean;
  onOpen(): void;
  onEdit(): void;
}

function Row({ listed: { patient, name, health, statuses }, isOpen, isActing, onOpen, onEdit }: RowProps) {
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (isActing) row.current?.scrollIntoView({ block: "nearest" });
  }, [isActing]);
  return (
    <li ref={row} data-open={isOpen || undefined} data-acting={isActing || undefined}>
      <Portrait patient={patient} name={name} />
      <div class="suture-grow">
        <div class="suture-row">
          <Button class="screen-patient" title={name} aria-pressed={isOpen} onPress={onOpen}>
            {name}
          </Button>
          {health && <span class="suture-hp">{t("Hp", { hp: health.hp, max: health.max_hp })}</span>}
        </div>
        {health && <HealthBar health={health} />}
        <Statuses statuses={statuses} />
      </div>
      <Button class="suture-plain" aria-label={say("EditName", { name })} onPress={onEdit}>
        {say("Edit")}
      </Button>
    </li>
  );
}

function NameField({ name }: { name?: string }) {
  return (
    <Labelled label={say("Name")}>
      <input
        type="text"
        name="name"
        defaultValue={name}
        required
        maxLength={LONGEST_NAME}
        autocomplete="off"
      />
    </Labelled>
  );
}

function HpField({ name, label, hp, least }: { name: string; label: string; hp: number; least?: number }) {
  return (
    <Labelled label={label}>
      <input type="number" name={name} defaultValue={hp} min={least} step={1} required />
    </Labelled>
  );
}

/** Null under rules without HP, whose forms have no such field. */
function hpIn(form: HTMLFormElement, name: string): number | null {
  return entered(form, name) ? Number(entered(form, name)) : null;
}

function Adding({ hasHp }: { hasHp: boolean }) {
  const add = async (form: HTMLFormElement) => {
    if (await command("add_patient", { name: entered(form, "name"), max_hp: hpIn(form, "max-hp") }))
      (form.elements.namedItem("name") as HTMLInputElement).value = "";
  };
  return (
    <Form class="screen-fields" aria-label={say("AddPatient")} onSend={add}>
      <NameField />
      {hasHp && <HpField name="max-hp" label={say("Hp")} hp={20} least={1} />}
      <button type="submit">{say("Add")}</button>
    </Form>
  );
}

function Editing({ listed: { patient, name, health }, onClose }: { listed: ListedPatient; onClose(): void }) {
  const save = async (form: HTMLFormElement) => {
    const changed = { name: entered(form, "name"), hp: hpIn(form, "hp"), max_hp: hpIn(form, "max-hp") };
    if (await command("edit_patient", { patient, ...changed })) onClose();
  };
  const remove = async () => {
    if (!(await command("remove_patient", { patient }))) return;
    toast("info", say("Removed", { name }));
    onClose();
  };
  return (
    <Dialog label={say("EditName", { name })} kind="question" onClose={onClose}>
      <h2>{say("EditName", { name })}</h2>
      <Form class="suture-column" onSend={save}>
        <div class="screen-fields">
          <NameField name={name} />
          {health && <HpField name="hp" label={say("Hp")} hp={health.hp} />}
          {health && <HpField name="max-hp" label={say("MaxHp")} hp={health.max_hp} least={1} />}
        </div>
        <Hint>{say("EditHint")}</Hint>
        <div class="screen-actions">
          <Button class="screen-apart" onPress={remove}>
            {say("Remove")}
          </Button>
          <Button onPress={onClose}>{say("Cancel")}</Button>
          <button type="submit" class="suture-go">
            {say("Save")}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

/** One word of the command language, whatever it holds. */
function quoted(word: string): string {
  return `'${word.normalize("NFKC").replaceAll("'", `'"'"'`)}'`;
}

function Turns({ list: { patients, combat } }: { list: PatientList }) {
  const run = (code: string) => () =>
    link.ask("execute", { code }).catch(
      // Nobody typed that line, so its number means nothing.
      ({ message }: Error) => toast("warn", message.replace(/^line \d+: /, "")),
    );
  const name = patients.find(({ patient }) => patient === combat?.current)?.name;
  const everyone = patients.map(({ patient }) => quoted(`id:${patient}`)).join(" ");
  const round = combat && say(name ? "RoundOf" : "Round", { round: combat.round, name: name ?? "" });
  return (
    <div class="screen-turns">
      {combat && <strong title={round ?? ""}>{round}</strong>}
      {/* One button, so that it keeps the focus as the fight starts. */}
      <Button onPress={run(combat ? "next" : `combat ${everyone}`)}>
        {say(combat ? "NextTurn" : "StartFight")}
      </Button>
      {!!combat?.round && <Button onPress={run("back")}>{say("PreviousTurn")}</Button>}
      {combat && <Button onPress={run("end")}>{say("EndFight")}</Button>}
    </div>
  );
}
