import english from "../../../lang/en.json";
import type * as original from "../../text";
import { toast } from "../toasts";
import { format } from "../words";

export const t: typeof original.t = (key, values = {}) => format(english.SUTURE[key], values);
export const notify: typeof original.notify = toast;
export const iconPath: typeof original.iconPath = (name) => `icons/${name}.svg`;
