// The GM screen: the page that the daemon serves, for setting up, practising, house rules and backups.
//
// It has two connections. daemon.ts is for the daemon as a whole, and keeps a copy of its status, which the pages
// draw. platform.ts is for the one campaign on the screen, and is what the views shared with Foundry ask through.
// app.tsx draws the page of pages/ that the address's hash names.

import { render } from "preact";
import { installPlatform } from "../base/platform";
import { helpWanted } from "../views/live";
import { App } from "./app";
import { daemon } from "./daemon";
import { screenPlatform } from "./platform";

installPlatform(screenPlatform);
helpWanted.listen(() => location.assign("#/start"));
// Ahead of the app's own listener, which must not take a key for a page.
addEventListener("hashchange", () => daemon.takeKeyFromAddress());
daemon.takeKeyFromAddress();
daemon.start();
render(<App />, document.body);
