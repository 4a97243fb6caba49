// The frame around every page: the bar, the way between pages, and what is shown while the daemon is out of reach.

import type { ComponentChild } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Problem } from "../views/live";
import { daemon, useDaemon } from "./daemon";
import { BackupsPage } from "./pages/backups";
import { CampaignPage } from "./pages/campaign";
import { HomePage } from "./pages/home";
import { HouseRulesPage } from "./pages/house-rules";
import { PracticePage } from "./pages/practice";
import { Card, Hint, Page } from "./parts";
import { Toasts } from "./toasts";
import { say } from "./words";

/** By the first part of the hash. The second is a campaign's name. */
const PAGES: Record<string, { title: string; draw(campaign: string): ComponentChild }> = {
  start: { title: say("Home"), draw: () => <HomePage /> },
  campaign: { title: say("Party"), draw: (campaign) => <CampaignPage wanted={campaign} /> },
  practice: { title: say("Practice"), draw: () => <PracticePage /> },
  "house-rules": {
    title: say("HouseRules"),
    draw: (campaign) => <HouseRulesPage key={campaign} campaign={campaign} />,
  },
  backups: { title: say("Backups"), draw: () => <BackupsPage /> },
};

export function App() {
  const { state, status } = useDaemon();
  const [name, campaign] = usePlace();
  return (
    <>
      <header class="screen-bar">
        <h1>
          <img src="icons/suture.svg" alt="" />
          Suture <span>{say("Title")}</span>
        </h1>
        <nav aria-label={say("Pages")} hidden={state === "locked"}>
          {Object.entries(PAGES).map(([id, { title }]) => (
            <a key={id} href={`#/${id}`} aria-current={id === name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {state === "away" && <Problem>{say("Away")}</Problem>}
        {state === "locked" && <Locked />}
        {/* Hidden, not removed, so that text being typed outlasts a restart of the daemon. */}
        <div class="screen-content" hidden={state === "locked"}>
          {status && PAGES[name]?.draw(campaign)}
        </div>
        <Toasts page={name} />
      </main>
    </>
  );
}

/** The page and the campaign in the address. With none, a GM who is playing starts at their party. */
function usePlace(): [page: string, campaign: string] {
  const [, redraw] = useState("");
  useLayoutEffect(() => {
    const follow = () => redraw(location.href);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  if (!location.hash && daemon.status) {
    const playing = daemon.status.campaigns.some(({ in_foundry }) => in_foundry);
    history.replaceState(null, "", playing ? "#/campaign" : "#/start");
  }
  const [, page = "", campaign = ""] = location.hash.split("/");
  try {
    return [Object.hasOwn(PAGES, page) ? page : "start", decodeURIComponent(campaign)];
  } catch {
    // An address that was cut short in the middle of a character.
    return [page, campaign];
  }
}

function Locked() {
  return (
    <Page layout="narrow">
      <Card title={say("LockedTitle")}>
        <p>{say("LockedHow")}</p>
        <Hint>{say("LockedOther")}</Hint>
        <Hint>{say("LockedWhy")}</Hint>
      </Card>
    </Page>
  );
}
