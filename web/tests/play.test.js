import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  TWO_AWAY,
  assertShows,
  button,
  drag,
  drawnBoard,
  focused,
  moveLists,
  press,
  swipe,
  tap,
  text,
  tile,
} from "./player.js";
import { visit } from "./visit.js";

test("clicks slide tiles, each move is judged, and undo takes it back", async () => {
  const page = await visit(TWO_AWAY);
  await tile(page, 1).click({ force: true });
  await assertShows(page, "123405786", "2 moves left");
  await tile(page, 2).click();
  await assertShows(page, "103425786", "3 moves left", /Move 1 lost ground/);
  await tile(page, 2).click();
  await tile(page, 5).click();
  await assertShows(page, "123450786", "1 move left", /Move 3 was best/);
  await tile(page, 6).click();
  await assertShows(page, "123456780", "0 moves left", /Solved in 4 moves.*possible is 2/);
  for (let i = 0; i < 3; i++) await button(page, "Undo").click();
  await assertShows(page, "103425786", "3 moves left", /^Move 2 is taken back\.$/);
  assert.equal(await page.getAttribute("#message", "data-tone"), "plain");
  await button(page, "Undo").click();
  await button(page, "Undo").click({ force: true });
  await assertShows(page, "123405786", "2 moves left", /^Move 1 is taken back\.$/);
});

test("the keyboard alone plays, and a screen reader hears each move", async () => {
  const page = await visit(TWO_AWAY);
  await press(page, "Tab", "ArrowDown");
  assert.equal(await tile(page, 2).getAttribute("aria-label"), "Tile 2, row 2, column 2");
  assert.match(
    await page.getByRole("status").textContent(),
    /^3 moves left\. Move 1 lost ground.* Board: 1, blank, 3; 4, 2, 5; 7, 8, 6\.$/,
  );
  await press(
    page,
    "ArrowDown",
    "ArrowUp",
    "Control+ArrowUp",
    "ArrowRight",
    "ArrowLeft",
    "ArrowLeft",
  );
  await assertShows(page, "123450786", "1 move left", /Move 5/);
  await page.locator("#start").press("ArrowUp");
  await page.locator("#notation").focus();
  await press(page, "ArrowDown", "ArrowDown");
  assert.equal(await page.inputValue("#notation"), "number");
  await assertShows(page, "123450786", "1 move left");
});

test("Tab stops once at the board", async () => {
  const page = await visit(TWO_AWAY);
  for (const stop of ["board", "undo", "hint", "watch", "notation"]) {
    await press(page, "Tab");
    assert.equal(await focused(page), stop);
  }
});

test("once a notation is chosen, an arrow moves a tile", async () => {
  const page = await visit(TWO_AWAY);
  await page.locator("#notation").focus();
  await page.locator("#notation").selectOption("tile");
  await press(page, "ArrowDown");
  assert.deepEqual(await moveLists(page), ["1 move played: D"]);
});

test("with the board out of sight, an arrow scrolls the page", async () => {
  const page = await visit(TWO_AWAY, { device: PHONE });
  const bottom = await page.evaluate(() => (scrollTo(0, 9999), scrollY));
  await press(page, "ArrowUp");
  await page.waitForFunction((from) => scrollY < from, bottom);
  await assertShows(page, "123405786", "2 moves left");
});

test("a finger taps and drags tiles, and moves no other", async () => {
  const page = await visit(TWO_AWAY, { device: PHONE });
  await tap(page, ".tile:nth-child(5)");
  await assertShows(page, "123450786", "1 move left");
  for (const [number, across, along, board] of [
    [5, 0, -60, "123450786"],
    [6, 0, -60, "123456780"],
    [8, 60, 0, "123456708"],
    [5, 0, 60, "123406758"],
    [6, -60, 0, "123460758"],
  ]) {
    await swipe(page, `.tile:nth-child(${number})`, across, along);
    assert.equal(await drawnBoard(page), board);
  }
});

test("a dragged mouse moves its own tile or none, and once, wherever it lets go", async () => {
  const page = await visit(TWO_AWAY);
  for (const [number, across, along, board] of [
    [5, 40, 0, "123405786"],
    [1, 0, 40, "123405786"],
    [5, -40, 0, "123450786"],
    [5, 110, 0, "123405786"],
    [2, 0, 500, "103425786"],
    [1, 5, 5, "013425786"],
    [1, -40, 0, "103425786"],
  ]) {
    await drag(page, number, across, along);
    assert.equal(await drawnBoard(page), board);
  }
  await tile(page, 2).press("Enter");
  await assertShows(page, "123405786", "2 moves left", /Move 6/);
});

test("the page says how to play on this device, and what coloured tiles mean", async () => {
  assert.match(
    await text(await visit("", { device: PHONE }), "how-to"),
    /^Tap or drag a tile\. Coloured/,
  );
  const page = await visit(TWO_AWAY);
  assert.match(
    await text(page, "how-to"),
    /^Click .* keys\. Coloured tiles are where the goal has/,
  );
  assert.equal((await page.locator(".placed").allTextContents()).join(""), "123478");
});

test("a hint marks every best tile until the next move", async () => {
  const page = await visit("?start=867254301");
  await button(page, "Hint").click();
  assert.equal(await text(page, "message"), "Hint: slide 5 down or 3 right or 1 left.");
  assert.deepEqual(await page.locator(".hinted").allTextContents(), ["1", "3", "5"]);
  await tile(page, 3).click();
  await assertShows(page, "867254031", "30 moves left");
  assert.equal(await page.locator(".hinted").count(), 0);
});

test("an unreachable pair says why", async () => {
  const page = await visit("?start=321456780");
  await assertShows(page, "321456780", "∞ unreachable", /has 3 pairs of tiles in the opposite/);
  await button(page, "Hint").click({ force: true });
  await button(page, "Solve").click({ force: true });
  await assertShows(page, "321456780", "∞ unreachable", /odd count/);
  assert.equal(await page.locator(".marked").count(), 0);
  assert.deepEqual(await moveLists(page), ["0 moves played: "]);
});

test("tiles glide unless motion is reduced", async () => {
  const page = await visit(TWO_AWAY);
  const glide = () => tile(page, 1).evaluate((one) => getComputedStyle(one).transitionDuration);
  assert.equal(await glide(), "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.notEqual(await glide(), "0s");
});
