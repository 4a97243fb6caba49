// Choices that are saved as soon as they are pressed, each with a line that says what it means.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** What a control shows: the latest press, until that has been saved or `save` has resolved to false. */
export function useChoice<T>(saved: T, save: (value: T) => Promise<unknown>): [T, (value: T) => void] {
  const [pressed, setPressed] = useState<T | null>(null);
  useLayoutEffect(() => setPressed(null), [saved]);
  const choose = async (value: T) => {
    setPressed(value);
    if ((await save(value)) === false) setPressed(null);
  };
  return [pressed ?? saved, choose];
}

interface CardProps {
  name: string;
  /** With one it is a radio button, and without, a tick box. */
  value?: string;
  checked: boolean;
  title: string;
  badge?: string | false;
  children?: ComponentChildren;
  onChange(checked: boolean): void;
}

export function OptionCard({ name, value, checked, title, badge, children, onChange }: CardProps) {
  return (
    <label class="suture-option-card">
      <input
        type={value ? "radio" : "checkbox"}
        name={name}
        value={value}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span class="suture-grow">
        <strong>{title}</strong> {badge && <span class="suture-badge">{badge}</span>}
        {children && <small>{children}</small>}
      </span>
    </label>
  );
}

export function OneOf({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="suture-option-cards" role="radiogroup" aria-label={label}>
      {children}
    </div>
  );
}
