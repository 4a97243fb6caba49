// The small pictures that views share. Each icon has a colour, its *tone*, which styles/marks.css gives it.

import type { ComponentChildren } from "preact";
import { platform } from "../base/platform";

/** The class that gives an element, and all in it, that icon's tone. */
export function toneOf(icon: string | null | undefined): string {
  return `suture-tone-${icon ?? "condition"}`;
}

export function Icon({ name }: { name: string }) {
  return <span class={`suture-icon ${toneOf(name)}`} aria-hidden="true" />;
}

export function Chip({
  icon,
  hint,
  children,
}: {
  icon?: string | null;
  hint?: string;
  children: ComponentChildren;
}) {
  return (
    <li class={`suture-mark ${toneOf(icon)}`} title={hint}>
      {icon && <Icon name={icon} />}
      {children}
    </li>
  );
}

/** In degrees. It is always the same for a name, so that those with no art can be told apart at a glance. */
function hueOf(name: string): number {
  return [...name].reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
}

/** The token's own art, or where there is none, the name's first letter. */
export function Portrait({
  patient,
  name,
  small,
}: {
  patient: string | null;
  name: string;
  small?: boolean;
}) {
  const art = patient && platform.portrait(patient);
  return (
    <span
      class={`suture-portrait${small ? " suture-small" : ""}`}
      style={{ "--suture-tint": hueOf(name) }}
      aria-hidden="true"
    >
      {art ? <img src={art} alt="" /> : [...name][0]}
    </span>
  );
}
