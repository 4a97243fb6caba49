// The self-check's button and its report: what failed, in words, and then the text for a bug report.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import { type Report, runSelfCheck } from "../self-check/run";
import { Button, Buttons, Labelled } from "../views/controls";

export function SelfCheck() {
  const [report, setReport] = useState<Report | "running" | null>(null);
  const run = async () => {
    setReport("running");
    setReport(await runSelfCheck());
  };
  return (
    <div class="suture-column">
      <p>{t("SelfCheckHint")}</p>
      <Buttons>
        <Button class={report ? undefined : "suture-go"} onPress={run}>
          {t("RunSelfCheck")}
        </Button>
      </Buttons>
      <div role="status">{report === "running" ? t("Checking") : report && <Verdict {...report} />}</div>
      {report && report !== "running" && <Copyable text={report.text} />}
    </div>
  );
}

function Verdict({ passed, failures }: Report) {
  return (
    <div class={`suture-verdict suture-tone-${failures.length ? "bleeding" : "bandaged"}`}>
      <strong>{failures.length ? t("CheckSomeFailed") : t("CheckAllPassed", { count: passed })}</strong>
      <ul>
        {failures.map((failure) => (
          <li key={failure}>{failure}</li>
        ))}
      </ul>
    </div>
  );
}

function Copyable({ text }: { text: string }) {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => area.current?.select(), []);
  return (
    <Labelled label={t("CheckCopy")}>
      <textarea
        ref={area}
        readOnly
        rows={12}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </Labelled>
  );
}
