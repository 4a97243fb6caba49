// The buttons by which the GM records what has happened, and overrules it. One that has fields opens its form.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Button as Action, Field, PatientChart } from "../base/protocol";
import type { Options } from "../base/protocol-parts";
import { t } from "../base/text";
import { command } from "./commands";
import { Button, Buttons, Form } from "./controls";
import { OptionFields, offered, optionsOf } from "./option-fields";

interface ActionsProps {
  chart: PatientChart;
  actions: Action[];
  onDone?(): void;
}

export function Actions({ chart: { patient, vocabulary }, actions, onDone }: ActionsProps) {
  // As it was when pressed, so that a turn change never alters an edit that is being typed.
  const [editing, setEditing] = useState<{ action: Action; opener: Element | null } | null>(null);
  const close = () => {
    (editing?.opener as HTMLElement | null)?.focus();
    setEditing(null);
  };
  const send = async ({ id, wound }: Action, options: Options) => {
    if (!(await command("act", { patient, action: id, wound, options }, patient))) return;
    close();
    onDone?.();
  };
  const fieldsOf = ({ id }: Action) => offered(vocabulary.action_fields[id]);
  if (!actions.length) return null;
  return (
    <>
      <Buttons>
        {actions.map((action) => (
          <Button
            key={keyOf(action)}
            data-act={action.id}
            onPress={() =>
              fieldsOf(action).length
                ? setEditing({ action, opener: document.activeElement })
                : send(action, {})
            }
          >
            {action.label}
          </Button>
        ))}
      </Buttons>
      {editing && (
        <Editor
          key={keyOf(editing.action)}
          action={editing.action}
          fields={fieldsOf(editing.action)}
          send={(options) => send(editing.action, options)}
          cancel={close}
        />
      )}
    </>
  );
}

function keyOf({ id, label, wound }: Action): string {
  return `${id} ${label} ${wound}`;
}

interface EditorProps {
  action: Action;
  fields: Field[];
  send(options: Options): unknown;
  cancel(): void;
}

function Editor({ action, fields, send, cancel }: EditorProps) {
  const heading = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const form = heading.current?.closest("form");
    form?.querySelector<HTMLElement>("input, select")?.focus();
    form?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <Form class="suture-editor" onSend={(form) => send(optionsOf(form, fields))}>
      <strong ref={heading}>{action.label}</strong>
      <OptionFields fields={fields} initial={action.values} />
      <Buttons>
        <button type="submit" class="suture-go">
          {t("Apply")}
        </button>
        <Button onPress={cancel}>{t("Cancel")}</Button>
      </Buttons>
    </Form>
  );
}
