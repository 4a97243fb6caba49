// Names for parts of the generated types that have none of their own in the protocol.

import type { Content, Write } from "./protocol";

/** What the author of a write knew, and the numbers alone do not show. */
export type Cause = Omit<
  Write,
  | "id"
  | "after"
  | "old"
  | "old_max"
  | "inherited_hp"
  | "new"
  | "temp"
  | "revision"
  | "keeps_hp"
  | "when"
  | "foretold"
>;

/** The values of a command's fields, by id. */
export type Options = NonNullable<Content<"hit">["options"]>;

/** Who treats a patient, and who helps. */
export type Carers = Required<Pick<Content<"treat">, "healer" | "assistant">>;
