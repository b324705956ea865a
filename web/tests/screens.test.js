import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE } from "./browser.js";
import { FAR_PAIR, TWO_AWAY, assertInView, button, tap, text, tile, type } from "./player.js";
import { visit } from "./visit.js";

const phone = (width, height) => ({ device: PHONE, viewport: { width, height } });
const NARROW = phone(320, 568);
const SCREENS = [
  NARROW,
  phone(360, 740),
  phone(568, 320),
  phone(667, 331),
  phone(844, 390),
  { viewport: { width: 1366, height: 625 } },
  DESKTOP,
];

async function assertPlayableWithoutScrolling(page, { width }) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  await assertInView(page, "score", "goal-board", "board", "undo", "hint", "watch");
  assert.ok((await tile(page, 1).boundingBox()).width >= 60);
}

for (const screen of SCREENS) {
  const { width, height } = screen.viewport;
  test(`at ${width}x${height}, the board, the count and the buttons are all in view`, async () => {
    const page = await visit(FAR_PAIR, screen);
    await assertPlayableWithoutScrolling(page, screen.viewport);
    await button(page, "Shuffle").click();
    await assertPlayableWithoutScrolling(page, screen.viewport);
  });
}

test("at 320 px, the fields show every digit, and a finger can choose 12 moves", async () => {
  const page = await visit(FAR_PAIR, NARROW);
  const hiddenPixels = await page.getByRole("textbox").evaluateAll((fields) => {
    return fields.map((field) => field.scrollWidth - field.clientWidth);
  });
  assert.deepEqual(hiddenPixels, [0, 0]);
  const depth = page.getByRole("combobox", { name: "Or a random start at" });
  assert.ok((await depth.boundingBox()).height >= 44);
  await depth.selectOption("12 moves");
  await tap(page, "#shuffle button");
  assert.equal(await text(page, "score"), "12 moves left");
});

test("in forced colours, placed and hinted tiles and the chart's mark stand out", async () => {
  const page = await visit(TWO_AWAY);
  await page.emulateMedia({ forcedColors: "active" });
  await button(page, "Hint").click();
  const colourOf = (css) => page.$eval(css, (found) => getComputedStyle(found).backgroundColor);
  const parts = [".tile:nth-child(6)", ".placed", ".hinted", ".bar span"];
  assert.equal(new Set(await Promise.all(parts.map(colourOf))).size, parts.length);
  assert.equal(await colourOf(".marked span"), await colourOf(".placed"));
});

async function assertAccessible(page) {
  // The audit waits on timers of its own.
  await page.clock.resume();
  await page.evaluate(axe.source);
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  assert.equal(backgrounds.size, 2);
}

// Copies of the devices get tabs of their own, whose clocks may run.
for (const [name, device] of Object.entries({ phone: { ...PHONE }, desktop: { ...DESKTOP } })) {
  test(`on a ${name} it passes an accessibility audit in light and dark`, async () => {
    const page = await visit(`${TWO_AWAY}&moves=u`, { device });
    await page.getByText("Shortest solution").click();
    await type(page, "1", "123456780");
    await assertAccessible(page);
    await assertAccessible(await visit("?start=1", { device }));
  });
}
