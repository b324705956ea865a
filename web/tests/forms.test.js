import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE } from "./browser.js";
import {
  FAR_PAIR,
  TWO_AWAY,
  assertInView,
  assertShows,
  button,
  drawnBoard,
  focused,
  middleOf,
  moveLists,
  press,
  queryOf,
  tap,
  tapAt,
  text,
  travel,
  type,
} from "./player.js";
import { address, browser, reload, visit } from "./visit.js";

/** Late enough to be no double click. */
async function shuffle(page) {
  await page.clock.runFor(600);
  await button(page, "Shuffle").click();
}

test("a shuffle lands on another board, at the chosen distance from the goal typed", async () => {
  const page = await visit("");
  assert.equal(await text(page, "score"), "14 moves left");
  await page.locator("#depth").selectOption("31 moves");
  const farthest = [];
  for (let round = 0; round < 10; round++) {
    await page.$eval("#shuffle", (form) => form.requestSubmit());
    farthest.push(await drawnBoard(page));
  }
  assert.deepEqual(new Set(farthest), new Set(["867254301", "647850321"]));
  assert.ok(farthest.every((board, round) => board !== farthest[round - 1]));

  await page.locator("#start").fill("no board");
  await page.locator("#goal").fill("1238x4765");
  await shuffle(page);
  assert.equal(await text(page, "score"), "30 moves left");
  assert.match(await queryOf(page), /goal=123804765$/);
  assert.equal(await page.locator("#depth :checked").innerText(), "30 moves");

  const board = await drawnBoard(page);
  await page.locator("#goal").fill("1238");
  await shuffle(page);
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
  assert.equal(await focused(page), "start");
  await assertShows(page, "123405786", "2 moves left");
  await type(page, "123456899", "123456780");
  assert.equal(await text(page, "start-error"), "In the start, 9 appears twice and 7 is missing.");
  await type(page, "123456708", "123456780");
  assert.deepEqual(await page.getByRole("alert").allTextContents(), ["", ""]);
});

test("a bad board at the screen's lower edge shows its error until it is corrected", async () => {
  const page = await visit(TWO_AWAY, { device: PHONE });
  await page.locator("#goal").fill("1234567");
  await page.$eval("#setup button", (set) => set.scrollIntoView({ block: "end" }));
  await tap(page, "#setup button");
  await assertInView(page, "goal", "goal-error");
  assert.equal(await focused(page), "goal");
  await press(page, "End", "8");
  assert.match(await text(page, "goal-error"), /the blank is missing/);
  await press(page, "0");
  assert.equal(await text(page, "goal-error"), "");
  assert.equal(await page.locator("[aria-invalid=true]").count(), 0);
});

test("pasted boards and pairs are read, and an empty goal is the usual one", async () => {
  const page = await visit("?goal=123804765");
  await page.context().grantPermissions(["clipboard-write"]);
  await page.locator("#goal").clear();
  for (const [field, pasted, query] of [
    ["start", "1,2,3,4,5,6,7,8,", "?start=123456780&goal=123456780"],
    ["start", "1\t2\t3\r\n\t4\t5\r\n7\t8\t6\r\n", "?start=123045786&goal=123456780"],
    ["start", "1\t2\t\n4\t5\t3\n7\t8\t6\n", "?start=120453786&goal=123456780"],
    ["start", "[1, 2, 3, 4, -1, 5, 7, 8, 6]", "?start=123405786&goal=123456780"],
    ["goal", "\ufeff123\u200b804765", "?start=123405786&goal=123804765"],
    ["start", "13524678.\n46758123.\n", FAR_PAIR],
    ["goal", "467581230 -> 135246780", "?start=467581230&goal=135246780"],
    ["start", "1,3,5,2,4,6,7,8,0,4,6,7,5,8,1,2,3,0", FAR_PAIR],
    [
      "start",
      "[[4, 6, 7], [5, 8, 1], [2, 3, 0]], [[1, 3, 5], [2, 4, 6], [7, 8, 0]]",
      "?start=467581230&goal=135246780",
    ],
  ]) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), pasted);
    await page.focus(`#${field}`);
    await press(page, "ControlOrMeta+a", "ControlOrMeta+v", "Enter");
    assert.equal(await queryOf(page), query, pasted);
  }
  await type(page, "1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2, 3, 4, 5, 6, 7, 8", "");
  assert.match(await text(page, "start-error"), /found 17 cells/);
});

for (const [name, css] of Object.entries({ Set: "#setup button", Shuffle: "#shuffle button" })) {
  test(`on a phone, two quick taps on ${name} are one, and a later tap counts`, async () => {
    const page = await visit(TWO_AWAY, { device: PHONE });
    await page.$eval(css, (found) => found.scrollIntoView({ block: "center" }));
    const spot = await middleOf(page, css);
    await tapAt(page, spot);
    await page.$eval("#board", (board) => {
      board.addEventListener("click", () => (window.isBoardTapped = true));
    });
    for (const isBoardTapped of [undefined, true]) {
      await page.clock.runFor(300);
      await tapAt(page, spot);
      assert.equal(await page.evaluate(() => window.isBoardTapped), isBoardTapped);
    }
  });
}

test("a double click on Set is one, though the solution folds and the forms move", async () => {
  const page = await visit(`${FAR_PAIR}&moves=u`, {
    viewport: { ...DESKTOP.viewport, height: 1000 },
  });
  await page.getByText("Shortest solution").click();
  await page.locator("#start").fill("123405786");
  await button(page, "Set").dblclick();
  assert.equal(await queryOf(page), "?start=123405786&goal=467581230");
  assert.equal(await focused(page), "board");
});

test("on a phone, Back after Shuffle shows the board", async () => {
  const page = await visit(TWO_AWAY, { device: PHONE });
  await tap(page, "#shuffle button");
  await page.$eval("#chart", (chart) => chart.scrollIntoView());
  await travel(page, -1);
  await assertShows(page, "123405786", "2 moves left");
  await assertInView(page, "score", "board");
});

test("the distance and the notation outlast a reload", async () => {
  const page = await visit(`${TWO_AWAY}&moves=u`);
  await page.locator("#depth").selectOption("25 moves");
  await page.locator("#notation").selectOption("number");
  await reload(page);
  assert.deepEqual(await moveLists(page), ["1 move played: 2"]);
  await shuffle(page);
  assert.equal(await text(page, "score"), "25 moves left");
});

test("where storage is forbidden, the menus still work", async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.goto(`${address}${TWO_AWAY}&moves=u`);
  await page.locator("#notation").selectOption("number");
  assert.deepEqual([await moveLists(page), await page.pageErrors()], [["1 move played: 2"], []]);
  await page.close();
});
