// Choosing from the list of damage types by typing. Letters typed in the amount, or a space, carry on in the list,
// so "10 pierce" needs no Tab.
//
// A browser's own type-ahead starts after the current choice, so "crush" could land on Crush/Pierce, and a word
// that matches nothing would leave the old type in place without a sign.

import { useRef } from "preact/hooks";
import { platform } from "../base/platform";
import type { DamageType, Vocabulary } from "../base/protocol";
import { idInWords, t } from "../base/text";

/** As the game system calls it, if that is one of its aliases. */
export function typeName({ label, aliases }: DamageType): string {
  const word = aliases.find((alias) => platform.damageWords?.()?.includes(alias));
  return word ? idInWords(word) : label;
}

/** Returns the attributes for the list, and the key handler for the amount. */
export function useTypeSpelling(types: Vocabulary["damage_types"]) {
  const ref = useRef<HTMLSelectElement>(null);
  const typed = useRef("");
  const offered = types.filter((each) => each.offered);
  // Every type's own name outranks any alias, and an offered type outranks one that changes nothing.
  const words = [
    ...offered.map(({ id }) => ({ word: id, value: id })),
    ...offered.flatMap(({ id, aliases }) => aliases.map((word) => ({ word, value: id }))),
    { word: t("OtherType").toLowerCase(), value: "" },
    ...types.flatMap(({ id, aliases }) => [id, ...aliases].map((word) => ({ word, value: "" }))),
  ];
  const spell = (text: string) => {
    typed.current = text;
    const match = words.find(({ word }) => word === text) ?? words.find(({ word }) => word.startsWith(text));
    if (text && match && ref.current) ref.current.value = match.value;
    ref.current?.setCustomValidity(match ? "" : t("NoSuchType", { typed: text }));
  };
  return {
    list: {
      ref,
      onFocus: () => ref.current?.validity.valid && spell(""),
      onChange: () => spell(""),
      onKeyDown(event: KeyboardEvent) {
        if (!isLetter(event) && event.key !== "Backspace") return;
        event.preventDefault();
        spell(event.key === "Backspace" ? "" : typed.current + event.key.toLowerCase());
      },
    },
    onAmountKey(event: KeyboardEvent) {
      if (!ref.current || (!isLetter(event) && event.key !== " ")) return;
      event.preventDefault();
      ref.current.focus();
      spell(event.key.trim().toLowerCase());
    },
  };
}

function isLetter({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return /^[\p{L}/]$/u.test(key) && !(ctrlKey || metaKey || altKey);
}
