import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { serve, startFirefox } from "./browser.js";
import { assertShows, drag, moveLists, press, text, travel } from "./player.js";
import { startWebKit } from "./webkit.js";

for (const [engine, startEngine] of Object.entries({
  Firefox: startFirefox,
  WebKit: startWebKit,
})) {
  test(`a whole game in ${engine}`, { timeout: 240_000 }, async (t) => {
    const { server, address } = await serve();
    t.after(() => server.kill());
    const { page, close } = await startEngine();
    t.after(close);
    async function until(condition) {
      while (!(await page.evaluate(condition))) await setTimeout(50);
    }
    /** Tiles glide here, and are read only once they rest. */
    async function assertSettlesOn(...expected) {
      await until(() => document.querySelector(".tile") && document.getAnimations().length === 0);
      await assertShows(page, ...expected);
    }

    await page.goto(`${address}?start=123456780`);
    await assertSettlesOn("123456780", "0 moves left");
    await page.$eval("#start", (field) => (field.focus(), field.select()));
    await press(page, ..."x12 453 786", "Enter", "ArrowUp");
    await assertSettlesOn("412053786", "5 moves left", /Move 1 lost ground/);
    await page.reload();
    await assertSettlesOn("412053786", "5 moves left", /Move 1 lost ground/);
    await page.evaluate(() => {
      window.faults = [];
      addEventListener("error", ({ message }) => window.faults.push(message));
    });
    await drag(page, 4, 0, 40);
    await assertSettlesOn("012453786", "4 moves left", /Move 2 was best/);
    await page.click("#hint");
    assert.equal(await text(page, "message"), "Hint: slide 1 left.");
    await page.click(".hinted");
    await page.click("#watch");
    await until(() => document.querySelector("#watch[aria-disabled=true]") !== null);
    await assertSettlesOn("123456780", "0 moves left", /^Solved in 6 moves, 3 played by Solve/);
    assert.deepEqual(await moveLists(page), [
      "6 moves played: durrdd",
      "4 moves from the start: rrdd",
      "0 moves from here: ",
    ]);
    await page.click("#shuffle button");
    assert.equal(await text(page, "score"), "14 moves left");
    await travel(page, -1);
    await assertSettlesOn("123456780", "0 moves left", /^Solved in 6 moves/);
    assert.deepEqual(await page.evaluate(() => window.faults), []);
  });
}
