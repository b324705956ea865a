import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FAR_PAIR,
  TWO_AWAY,
  assertShows,
  button,
  moveLists,
  queryOf,
  tile,
  type,
} from "./player.js";
import { visit, visitWithStoppedClock } from "./visit.js";

test("the solution plays to its end, and stops for Pause or a move", async () => {
  const page = await visitWithStoppedClock("?start=012453786");
  await button(page, "Solve").click();
  await button(page, "Pause").click();
  await page.clock.runFor(5000);
  await assertShows(page, "102453786", "3 moves left");
  await button(page, "Solve").click();
  await button(page, "Undo").click();
  await page.clock.runFor(5000);
  await assertShows(page, "102453786", "3 moves left");
  await button(page, "Solve").click();
  await page.clock.runFor(5000);
  await assertShows(
    page,
    "123456780",
    "0 moves left",
    /^Solve played 4 moves\. The fewest possible is 4\.$/,
  );
  assert.ok(await button(page, "Solve").isDisabled());
});

test("a double click on Solve leaves it playing", async () => {
  const page = await visitWithStoppedClock("?start=012453786");
  await button(page, "Solve").dblclick();
  await page.clock.runFor(400);
  await assertShows(page, "120453786", "2 moves left", /^Solve played move 2\.$/);
});

test("Solve shows its moves in each notation, and leaves the puzzle in the address", async () => {
  const page = await visitWithStoppedClock("");
  await type(page, "13524678.", "46758123.");
  assert.deepEqual(await moveLists(page), ["0 moves played: "]);
  await button(page, "Solve").click();
  await page.clock.runFor(60_000);
  // What `tilebase solve --notation` prints.
  for (const [label, moves] of [
    ["blank direction (udlr)", "llururdluldrdrulurdldr"],
    ["tile direction (UDLR)", "R2DLDLURDRULULDRDLURUL"],
    ["number of the tile", "8 7 2 4 3 5 6 3 5 1 4 5 7 8 3 7 1 6 7 1 8 3"],
  ]) {
    await page.getByRole("combobox", { name: "Notation" }).selectOption({ label });
    assert.deepEqual(await moveLists(page), [
      `22 moves played: ${moves}`,
      `22 moves from the start: ${moves}`,
    ]);
  }
  assert.equal(await queryOf(page), FAR_PAIR);
  await assertShows(await visit(await queryOf(page)), "135246780", "22 moves left");
});

test("the solution unfolds unplayed, follows the player, and folds for a new puzzle", async () => {
  const page = await visit(TWO_AWAY);
  await page.getByText("Shortest solution").click();
  await tile(page, 2).click();
  assert.deepEqual(await moveLists(page), [
    "1 move played: u",
    "2 moves from the start: rd",
    "3 moves after move 1: drd",
  ]);
  await button(page, "Shuffle").click();
  assert.deepEqual(await moveLists(page), ["0 moves played: "]);
});

test("Copy copies the moves, or selects them where there is no clipboard", async () => {
  const page = await visitWithStoppedClock("?start=012453786");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Solve").click();
  await button(page, "Copy").first().click();
  await button(page, "Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "r");

  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await button(page, "Copy").click();
  await button(page, "Selected").waitFor();
  await page.clock.runFor(5000);
  assert.equal(await page.evaluate(() => `${getSelection()}`), "rrdd");
  assert.equal(await button(page, "Copied").count(), 0);
});
