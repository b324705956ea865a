// Opens the page in Chromium for each test of the files that import this.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { DESKTOP, serve, startChromium } from "./browser.js";

export const browser = await startChromium();
export const { server, host, address } = await serve();
after(async () => {
  await browser.close();
  server.kill();
});

/** A new tab costs more than most tests do, so each device keeps one. */
const tabs = new Map();
const faults = [];

/** Its clock stands still unless a test runs it, so a busy machine changes nothing. */
async function tabOn(device) {
  if (tabs.has(device)) return tabs.get(device);
  const page = await browser.newPage(device);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== address.origin) faults.push(request.url());
  });
  await page.clock.pauseAt(0);
  // At 0, the fake clock would stamp an event anew each time that it is read.
  await page.clock.runFor(1);
  tabs.set(device, page);
  return page;
}

// No test may leave an uncaught error, or a request to another origin.
afterEach(() => assert.deepEqual(faults.splice(0), []));

/** Comes to the page as a newcomer, with no choices stored. */
export async function visit(
  query,
  { device = DESKTOP, viewport = device.viewport, serveTable } = {},
) {
  const page = await tabOn(device);
  if (page.url() !== "about:blank") await page.evaluate(() => localStorage.clear());
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce", forcedColors: "none" });
  await page.unrouteAll();
  if (serveTable) await page.route("**/3x3.tbl", serveTable);
  await page.goto(`${address}${query}`);
  return loaded(page);
}

export async function reload(page) {
  await page.reload();
  return loaded(page);
}

async function loaded(page) {
  await page.waitForFunction(() => !document.body.innerText.includes("Loading"));
  return page;
}
