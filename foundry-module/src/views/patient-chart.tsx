// A patient's chart, for a window in Foundry or a page of the GM screen.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Subject } from "../base/platform";
import { chartView } from "./chart";
import { Embedded } from "./dom-bridge";

export function Chart({ subject, openChart }: { subject: Subject; openChart(patient: string): void }) {
  const panel = useMemo(() => chartView(subject, openChart), [subject.patient]);
  useLayoutEffect(() => () => panel.stop(), [panel]);
  return <Embedded make={() => panel.element} inputs={[panel]} />;
}
