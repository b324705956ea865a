import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  TWO_AWAY,
  assertShows,
  button,
  drag,
  drawnBoard,
  moveLists,
  press,
  queryOf,
  text,
  tile,
  type,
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
  await assertShows(page, "103425786", "3 moves left", /Move 1 lost ground/);
  await button(page, "Undo").click();
  await button(page, "Undo").click({ force: true });
  await assertShows(page, "123405786", "2 moves left");
});

test("the keyboard alone plays, and a screen reader hears each move", async () => {
  const page = await visit(TWO_AWAY);
  await press(page, "Tab", "Tab", "Enter");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Tile 2, row 2, column 2");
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
  await page.locator("#notation").press("ArrowDown");
  await assertShows(page, "123450786", "1 move left");
});

test("taps and swipes slide tiles", async () => {
  const page = await visit(TWO_AWAY, { device: PHONE });
  await tile(page, 5).tap();
  await assertShows(page, "123450786", "1 move left");
  const devtools = await page.context().newCDPSession(page);
  const touch = (phase, ...touchPoints) => {
    return devtools.send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints });
  };
  const { x, y } = await tile(page, 5).boundingBox();
  for (const [across, along, board] of [
    [0, -60, "123456780"],
    [60, 0, "123456708"],
    [0, 60, "123406758"],
    [-60, 0, "123460758"],
  ]) {
    await touch("Start", { x: x + 40, y: y + 40 });
    await touch("Move", { x: x + 40 + across, y: y + 40 + along });
    await touch("End");
    assert.equal(await drawnBoard(page), board);
  }
});

test("a dragged mouse makes one move, wherever it lets go", async () => {
  const page = await visit(TWO_AWAY);
  for (const [number, across, along, board] of [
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

test("the page says what blue tiles mean", async () => {
  const page = await visit(TWO_AWAY);
  assert.equal((await page.locator(".placed").allTextContents()).join(""), "123478");
  assert.ok(await page.getByText("Blue tiles are where the goal has them").isVisible());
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

test("a shuffle lands at the chosen distance from the goal in the field", async () => {
  const page = await visit("");
  assert.equal(await text(page, "score"), "14 moves left");
  await page.locator("#depth").selectOption("31 moves");
  await button(page, "Shuffle").click();
  assert.match(await drawnBoard(page), /^(867254301|647850321)$/);

  await page.locator("#goal").fill("1238x4765");
  await button(page, "Shuffle").click();
  assert.equal(await text(page, "score"), "30 moves left");
  assert.match(await queryOf(page), /goal=123804765$/);
  assert.equal(await page.locator("#depth :checked").innerText(), "30 moves");

  const board = await drawnBoard(page);
  await page.locator("#goal").fill("1238");
  await button(page, "Shuffle").click();
  assert.match(await text(page, "goal-error"), /found 4 cells/);
  assert.equal(await drawnBoard(page), board);
});

test("after Enter in a field, an arrow moves a tile", async () => {
  const page = await visit("");
  await type(page, "123405786", "123456780");
  await press(page, "ArrowLeft");
  await assertShows(page, "123450786", "1 move left");
});

test("a mistyped board says what is wrong, and the game goes on", async () => {
  const page = await visit(TWO_AWAY);
  await type(page, "123455780", "12345678");
  assert.deepEqual(await page.getByRole("alert").allTextContents(), [
    "In the start, tile 5 appears twice and 6 is missing.",
    "In the goal, every tile is there, but the blank is missing.",
  ]);
  assert.equal(await page.locator("[aria-invalid=true]").count(), 2);
  await assertShows(page, "123405786", "2 moves left");
  await type(page, "123456899", "123456780");
  assert.equal(await text(page, "start-error"), "In the start, 9 appears twice and 7 is missing.");
  await type(page, "123456708", "123456780");
  assert.deepEqual(await page.getByRole("alert").allTextContents(), ["", ""]);
});
