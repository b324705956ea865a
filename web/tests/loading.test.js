import assert from "node:assert/strict";
import { test } from "node:test";
import { HEADER_LENGTH, readData, seal } from "../../bindings/js/tests/support.js";
import { ROOT } from "./browser.js";
import { TWO_AWAY, tile } from "./player.js";
import { address, browser, host, visit } from "./visit.js";

test("the README's command serves localhost only", () => {
  assert.equal(host, "127.0.0.1");
});

test("a slow download says only that it is loading", async () => {
  const page = await browser.newPage();
  let hold;
  const request = new Promise((resolve) => (hold = resolve));
  await page.route("**/3x3.tbl", hold);
  await page.goto(`${address}${TWO_AWAY}`, { waitUntil: "commit" });
  const held = await request;
  assert.equal(await page.locator("main").innerText(), "Loading the table…");
  await held.continue();
  await page.getByText("2 moves left", { exact: true }).waitFor();
  await page.close();
});

test("a page that cannot start says why", async () => {
  for (const [url, options, cause] of [
    [new URL("web/index.html", ROOT), {}, /^The game cannot run from a file/],
    [address, { javaScriptEnabled: false }, /^This page needs JavaScript\.$/],
    [address, {}, /^The game's scripts did not load/],
  ]) {
    const page = await browser.newPage(options);
    await page.route(`${address}src/game.js`, (route) => route.abort());
    await page.goto(`${url}`);
    assert.match(await page.locator("main").innerText(), cause);
    await page.close();
  }
});

test("a table that fails to load gives a message", async () => {
  const good = readData("3x3.tbl");
  for (const [serveTable, cause] of [
    [(route) => route.abort(), /Failed to fetch/],
    [(route) => route.fulfill({ status: 404 }), /answered 404/],
    [(route) => route.fulfill({ body: good.subarray(0, 999) }), /truncated/],
    [(route) => route.fulfill({ body: readData("2x3.tbl") }), /for 2x3 boards/],
  ]) {
    const page = await visit("", { serveTable });
    assert.match(await page.getByRole("alert").innerText(), cause);
    assert.ok(await page.locator("#game").isHidden());
  }
});

test("senseless distances end the game with a message, once play meets them", async () => {
  const body = seal(
    readData("3x3.tbl").map((byte, at) => (at >= HEADER_LENGTH && byte === 3 ? 7 : byte)),
  );
  const page = await visit(TWO_AWAY, { serveTable: (route) => route.fulfill({ body }) });
  await tile(page, 2).click();
  assert.match(await page.getByRole("alert").innerText(), /the table is damaged/);
});
