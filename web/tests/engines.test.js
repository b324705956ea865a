import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, startFirefox } from "./browser.js";
import { assertShows, drag, moveLists, press, text, travel } from "./player.js";

test("a whole game in Firefox", async (t) => {
  const { browser, address, close } = await launch(startFirefox);
  t.after(close);
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  /** Tiles glide here, and are read only once they rest. */
  async function assertSettlesOn(...expected) {
    await page.waitForSelector(".tile");
    await page.waitForFunction(() => document.getAnimations().length === 0);
    await assertShows(page, ...expected);
  }

  await page.goto(`${address}`);
  await page.locator("#start").fill("x12 453 786");
  await press(page, "Enter", "ArrowUp");
  await assertSettlesOn("412053786", "5 moves left", /Move 1 lost ground/);
  await page.reload();
  await assertSettlesOn("412053786", "5 moves left", /Move 1 lost ground/);
  await drag(page, 4, 0, 40);
  await assertSettlesOn("012453786", "4 moves left", /Move 2 was best/);
  await page.click("#hint");
  assert.equal(await text(page, "message"), "Hint: slide 1 left.");
  await page.click(".hinted");
  await page.click("#watch");
  await page.waitForSelector("#watch[aria-disabled=true]");
  await assertSettlesOn("123456780", "0 moves left", /^Solve played 3 of the 6 moves/);
  assert.deepEqual(await moveLists(page), [
    "6 moves played: durrdd",
    "4 moves from the start: rrdd",
    "3 moves after move 3: rdd",
  ]);
  await page.click("#shuffle button");
  assert.equal(await text(page, "score"), "14 moves left");
  await travel(page, -1);
  await assertSettlesOn("102453786", "3 moves left", /Move 3 was best/);
  assert.deepEqual(faults, []);
});
