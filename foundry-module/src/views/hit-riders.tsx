// Adding a rider, such as a poison or a lodged arrow, to a past hit, or taking one off.

import type { EditableHit, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { Button } from "./controls";
import { byGroup, has, NONE, type Rider, ridersIn, toggled } from "./riders";

/** The ids that were last added to a hit: an affliction's, and an object's. */
const lastAdded = new Map<boolean, string>();

interface AddRidersProps {
  root: number;
  hits: EditableHit[];
  vocabulary: Vocabulary;
}

/** A button each for the likeliest object and affliction, and a list of them all. */
export function AddRiders({ root, hits, vocabulary }: AddRidersProps) {
  const [first] = hits;
  // An object that was typed with the hit is changed with it.
  const known = ridersIn(vocabulary).filter(({ isObject }) => !(isObject && first?.options.embedded));
  if (!first || first.periodic || !known.length) return null;
  const now = first.riders ?? NONE;
  const press = (rider: Rider) => {
    if (!has(now, rider)) lastAdded.set(rider.isObject, rider.id);
    return command(
      "set_riders",
      { root, riders: toggled(now, rider) },
      ...hits.map(({ patient }) => patient),
    );
  };
  const choose = (list: HTMLSelectElement) => {
    const rider = list.value && known[Number(list.value)];
    list.value = "";
    if (rider) void press(rider);
  };
  const likely = [true, false].flatMap((isObject) => likeliest(known, isObject, first.options.missile) ?? []);
  return (
    <fieldset class="suture-add" aria-label={t("AddToHit")}>
      {likely
        .filter((rider) => !has(now, rider))
        .map((rider) => (
          <Button key={rider.id} title={t("AddToHit")} onPress={() => press(rider)}>
            {`+ ${rider.label}`}
          </Button>
        ))}
      <select name="rider" aria-label={t("AddToHit")} onChange={({ currentTarget }) => choose(currentTarget)}>
        <option value="">{t("MoreRiders")}</option>
        {byGroup(known).map(([label, riders]) => (
          <optgroup key={label} label={label}>
            {riders.map((rider) => (
              <option key={rider.id} value={known.indexOf(rider)}>
                {has(now, rider) ? t("TakeOff", { what: rider.label }) : rider.label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </fieldset>
  );
}

function likeliest(known: Rider[], isObject: boolean, missile?: string): Rider | undefined {
  const alike = known.filter((each) => each.isObject === isObject);
  const wanted = (isObject && missile) || lastAdded.get(isObject);
  return alike.find(({ id }) => id === wanted) ?? alike.find(({ group }) => group === "Poison") ?? alike[0];
}
