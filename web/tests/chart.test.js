import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import { FAR_PAIR, TWO_AWAY, assertShows, button, press, swipe, text, tile } from "./player.js";
import { visit } from "./visit.js";

const bar = (page, distance) => page.locator(".bar").nth(distance);
const marked = (page) => page.locator(".marked").getAttribute("data-distance");

test("the chart draws the goal's histogram, and marks the present distance", async () => {
  const page = await visit("?start=283164705&goal=123804765");
  const heights = await page.locator(".bar span").evaluateAll((bars) => {
    return bars.map((one) => one.getBoundingClientRect().height);
  });
  assert.equal(heights.length, 31);
  assert.ok(Math.abs(heights[18] / heights[22] - 11132 / 24968) < 0.01);
  assert.equal(await marked(page), "5");
  await tile(page, 6).click();
  assert.equal(await marked(page), "4");
  assert.match(
    await text(page, "chart-caption"),
    /^You are here: 16 boards at 4 moves, of the 181,440/,
  );
});

test("the chart's scale fits its bars", async () => {
  const page = await visit(TWO_AWAY);
  const lines = await page.locator(".gridline").evaluateAll((all) => {
    return all.map((line) => [
      getComputedStyle(line, "::before").content,
      line.getBoundingClientRect().y,
    ]);
  });
  assert.deepEqual(
    lines.map(([label]) => label),
    ['"0"', '"10,000"', '"20,000"'],
  );
  const { height } = await bar(page, 24).locator("span").boundingBox();
  assert.ok(Math.abs((lines[0][1] - lines[2][1]) / height - 20_000 / 24_047) < 0.01);
});

async function assertReads(page, reading, here) {
  assert.equal(await text(page, "chart-reading"), reading);
  assert.match(await text(page, "chart-caption"), RegExp(`^You are here: .* at ${here} moves`));
  assert.equal(await marked(page), `${here}`);
}

test("a tapped bar tells its count, however short it is, and scrolling chooses none", async () => {
  const page = await visit(TWO_AWAY, { device: PHONE });
  for (const [distance, reading] of [
    [24, "24,047 boards at 24 moves."],
    [0, "1 board at 0 moves."],
    [31, "2 boards at 31 moves."],
  ]) {
    await bar(page, distance).tap();
    await assertReads(page, reading, 2);
  }
  await swipe(page, "#chart", 0, 60);
  await page.locator(".chosen").waitFor({ state: "detached" });
  await assertReads(page, "Choose a bar to read its count.", 2);
});

test("a mouse reads a bar for as long as it points at it, while Solve plays too", async () => {
  const page = await visit(FAR_PAIR);
  await button(page, "Solve").click();
  await bar(page, 30).click();
  await page.clock.runFor(1100);
  await assertReads(page, "221 boards at 30 moves.", 18);
  await press(page, "ArrowUp");
  assert.match(await text(page, "message"), /^Move 5 /);
  await page.mouse.move(0, 0);
  assert.equal(await page.locator(".chosen").count(), 0);
});

test("the keyboard reads the chart, and moves no tile meanwhile", async () => {
  const page = await visit(TWO_AWAY);
  await button(page, "Shuffle").press("Tab");
  for (const [key, reading] of [
    ["ArrowRight", "8 boards at 3 moves"],
    ["End", "2 boards at 31 moves"],
    ["ArrowUp", "2 boards at 31 moves"],
    ["ArrowLeft", "221 boards at 30 moves"],
    ["Home", "1 board at 0 moves"],
  ]) {
    await press(page, key);
    await assertReads(page, `${reading}.`, 2);
    assert.equal(await page.getByRole("slider").getAttribute("aria-valuetext"), reading);
  }
  await assertShows(page, "123405786", "2 moves left");
});
