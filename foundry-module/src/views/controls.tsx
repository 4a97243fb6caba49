// The controls that every view is made of.
//
// Inputs are left to the browser: a view gives them a `defaultValue` and reads them as their form is submitted.
// A redraw, which any turn change causes, then never wipes what is being typed.

import {
  type ButtonHTMLAttributes,
  type ComponentChildren,
  createContext,
  type FormHTMLAttributes,
} from "preact";
import { useContext, useRef, useState } from "preact/hooks";

let lastId = 0;

/** An element id. Preact's own `useId` starts afresh in each window, and they all share one page. */
export function usePageId(): string {
  return useState(() => `suture-${++lastId}`)[0];
}

/** Returns a function that runs an action, unless the last one is still being answered. */
function useOneAtATime(): (action: () => unknown) => Promise<void> {
  const busy = useRef(false);
  return async (action) => {
    if (busy.current) return;
    busy.current = true;
    try {
      await action();
    } finally {
      busy.current = false;
    }
  };
}

/** True within a view that is out of date, and only there to be read. */
export const ReadOnly = createContext(false);

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { onPress(): unknown };

/** A double click is one press. In a list, give each a `key`, so that Enter never lands on a different one. */
export function Button({ onPress, disabled, ...attributes }: ButtonProps) {
  const [once, isReadOnly] = [useOneAtATime(), useContext(ReadOnly)];
  return (
    <button
      type="button"
      disabled={isReadOnly || disabled}
      onClick={(event) => event.detail <= 1 && once(onPress)}
      {...attributes}
    />
  );
}

type FormProps = FormHTMLAttributes<HTMLFormElement> & { onSend(form: HTMLFormElement): unknown };

export function Form({ onSend, ...attributes }: FormProps) {
  const once = useOneAtATime();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void once(() => onSend(event.currentTarget));
      }}
      onClick={(event) => {
        if (event.detail > 1 && (event.target as Element).matches("[type=submit]")) event.preventDefault();
      }}
      // Enter submits from a text field by itself, but not from a list or a tick box.
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.target as Element).matches("select, [type=checkbox]")) return;
        event.preventDefault();
        event.currentTarget.requestSubmit();
      }}
      {...attributes}
    />
  );
}

/** What the form's control of that name holds. An unticked box holds "". */
export function entered(form: HTMLFormElement, name: string): string {
  return String(new FormData(form).get(name) ?? "");
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
    <label class="suture-field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Tick({ name, label, ticked = false }: { name: string; label: string; ticked?: boolean }) {
  return (
    <label class="suture-flag">
      <input type="checkbox" name={name} value="yes" defaultChecked={ticked} />
      {label}
    </label>
  );
}

/** A list's options. `initial` is chosen at first, and again when the form is reset. */
export function Choices({ of, initial }: { of: [value: string, label: string][]; initial?: string }) {
  return of.map(([value, label]) => (
    <option key={value} value={value} {...{ defaultSelected: value === initial }}>
      {label}
    </option>
  ));
}

export function Titled({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Note({ children }: { children: ComponentChildren }) {
  return <p class="suture-quiet">{children}</p>;
}

export function Buttons({ children }: { children: ComponentChildren }) {
  return <div class="suture-buttons">{children}</div>;
}

export interface Tab {
  id: string;
  label: string;
  content: ComponentChildren;
}

/**
 * The arrow keys move between them. Only the chosen one is drawn.
 * They are not buttons, which a LivePanel would disable while there is still something to read.
 */
export function Tabs({
  tabs,
  chosen,
  onChoose,
}: {
  tabs: Tab[];
  chosen: string;
  onChoose(id: string): void;
}) {
  const id = usePageId();
  const shown = tabs.find((tab) => tab.id === chosen) ?? tabs[0];
  const move = (event: KeyboardEvent, from: number) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    // Foundry would also move the selected token.
    event.stopPropagation();
    const button = (event.currentTarget as Element).parentElement?.children[
      (from + step + tabs.length) % tabs.length
    ];
    (button as HTMLElement).focus();
    (button as HTMLElement).click();
  };
  return (
    <>
      <div class="suture-tabs" role="tablist">
        {tabs.map((tab, index) => (
          <div
            key={tab.id}
            role="tab"
            id={`${id}-${tab.id}`}
            aria-selected={tab === shown}
            tabIndex={tab === shown ? 0 : -1}
            onClick={() => onChoose(tab.id)}
            onKeyDown={(event) => move(event, index)}
          >
            {tab.label}
          </div>
        ))}
      </div>
      <div
        key={shown?.id}
        class="suture-tab"
        role="tabpanel"
        aria-labelledby={`${id}-${shown?.id}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
      >
        {shown?.content}
      </div>
    </>
  );
}
