// Opens the page in Chromium for each test of the file that imports this.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { DESKTOP, launch } from "./browser.js";

export const { browser, host, address, close } = await launch();
after(close);

/** A new tab costs more than most tests do, so each device keeps one. */
const tabs = new Map();
const faults = [];

async function tabOn(device) {
  if (tabs.has(device)) return tabs.get(device);
  const page = await browser.newPage(device);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== address.origin) faults.push(request.url());
  });
  tabs.set(device, page);
  return page;
}

// No test may leave an uncaught error, or a request to another origin.
afterEach(() => assert.deepEqual(faults.splice(0), []));

export async function visit(query, { device = DESKTOP, serveTable } = {}) {
  const page = await tabOn(device);
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  await page.unrouteAll();
  if (serveTable) await page.route("**/3x3.tbl", serveTable);
  await page.goto(`${address}${query}`);
  await page.waitForFunction(() => !document.body.innerText.includes("Loading"));
  return page;
}

/** A stopped clock cannot be given back, so this takes a tab of its own. */
export async function visitWithStoppedClock(query) {
  const page = await visit(query, { device: { ...DESKTOP } });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  return page;
}
