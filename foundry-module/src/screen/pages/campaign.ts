// One campaign: its party, its journal, and any patient's chart over them.

import { createElement, render } from "preact";
import { t } from "../../base/text";
import { button, h, labelled, select } from "../../views/dom";
import { asElement } from "../../views/dom-bridge";
import { Party } from "../../views/party";
import { ChartSlot } from "../chart-slot";
import { daemon } from "../daemon";
import { journal } from "../journal";
import { campaignAddress, card, hint, type Page, page, playsBy } from "../parts";
import { link, PRACTICE } from "../platform";
import { attempt } from "../toasts";
import { say } from "../words";

export function campaignPage(wanted: string): Page {
  const known = daemon.status?.campaigns ?? [];
  const likeliest =
    known.find((each) => each.in_foundry) ?? known.find(({ name }) => name !== PRACTICE) ?? known[0];
  const campaign = wanted || likeliest?.name;
  if (!campaign) return waitingPage();
  history.replaceState(null, "", campaignAddress(campaign));
  link.enter(campaign);

  const openChart = (patient: string) =>
    attempt(async () => {
      chart.show(patient, await link.ask("patients", {}));
      if (chart.patient && !dialog.open) dialog.showModal();
    });
  const chart: ChartSlot = new ChartSlot(openChart);
  const done = button({ class: "screen-close" }, () => dialog.close(), t("Done"));
  const dialog: HTMLDialogElement = h("dialog", { "aria-label": say("Chart") }, chart.element, done);
  dialog.addEventListener("close", () => chart.stop());

  const party = asElement(
    createElement(Party, {
      openChart,
      rules: createElement("a", { href: "#/house-rules" }, say("EditHouseRules")),
    }),
  );
  const steps = journal(openChart);
  const chooser = daemon.view(
    ({ campaigns }) => ({
      names: campaigns.map(({ name }) => name),
      rules: campaigns.find(({ name }) => name === campaign)?.rules,
    }),
    ({ names, rules }) => [campaignChoice(campaign, names), rules && hint(playsBy(rules))],
  );
  chooser.className = "screen-across screen-chooser";
  const stops = [() => render(null, party), steps.stop, () => chart.stop(), () => link.leave()];
  return page("halves", stops, chooser, card(say("PartyCard"), party), steps.element, dialog);
}

function campaignChoice(campaign: string, names: string[]): HTMLElement {
  const list = select(
    "campaign",
    [...new Set([...names, campaign])].map((name) => [name, name]),
  );
  list.value = campaign;
  list.addEventListener("change", () => location.assign(campaignAddress(list.value)));
  return labelled(say("Campaign"), list);
}

function waitingPage(): Page {
  daemon.watch(
    (status) => status.campaigns[0]?.name,
    (name) => name && location.replace(campaignAddress(name)),
  );
  return page("narrow", [], card(say("Campaigns"), hint(say("NoCampaigns"))));
}
