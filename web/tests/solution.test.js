import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_AWAY, assertShows, button, moveLists, press, text, tile, type } from "./player.js";
import { visit } from "./visit.js";

test("the solution plays to its end, and stops for Pause or a move", async () => {
  const page = await visit("?start=012453786");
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
    /^Solved in 4 moves, all played by Solve\. The fewest possible is 4\.$/,
  );
  assert.ok(await button(page, "Solve").isDisabled());
});

test("Pause pauses, however soon after Solve", async () => {
  const page = await visit("?start=012453786");
  await button(page, "Solve").dblclick();
  await page.clock.runFor(5000);
  await assertShows(page, "102453786", "3 moves left", /^Solve played move 1\.$/);
});

test("a line says why the solution's letters are not the hint's words", async () => {
  const page = await visit("?start=123046758");
  await button(page, "Hint").click();
  await page.getByText("Shortest solution").click();
  assert.equal(await text(page, "message"), "Hint: slide 4 left.");
  assert.equal((await moveLists(page))[1], "3 moves from the start: rdr");
  assert.match(await text(page, "legend"), /the way the blank goes, so r slides a tile left/);
  await page.locator("#notation").selectOption("tile");
  assert.equal((await moveLists(page))[1], "3 moves from the start: LUL");
  assert.match(await text(page, "legend"), /the way a tile slides/);
});

test("a goal scrambled by hand offers the way back", async () => {
  const page = await visit("?start=123456780");
  assert.ok(await page.locator("#solution").isHidden());
  await press(page, "ArrowDown", "ArrowRight");
  await page.getByText("Shortest solution").click();
  assert.deepEqual(await moveLists(page), ["2 moves played: ul", "2 moves from here: rd"]);
});

test("Solve shows its moves in each notation", async () => {
  const page = await visit("");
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
      "0 moves from here: ",
    ]);
  }
});

test("the solution unfolds unplayed, follows the player, and folds for a new puzzle", async () => {
  const page = await visit(TWO_AWAY);
  await page.getByText("Shortest solution").click();
  await tile(page, 2).click();
  assert.deepEqual(await moveLists(page), [
    "1 move played: u",
    "2 moves from the start: rd",
    "3 moves from here: drd",
  ]);
  await button(page, "Shuffle").click();
  assert.deepEqual(await moveLists(page), ["0 moves played: "]);
});

test("Copy copies the moves, or else selects them, and only the last says so, briefly", async () => {
  const page = await visit("?start=012453786");
  const copies = page.locator(".move-list button");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Solve").dblclick();
  for (const [list, moves] of ["r", "rrdd", "rdd"].entries()) {
    await copies.nth(list).click();
    await copies.nth(list).getByText("Copied").waitFor();
    await page.clock.runFor(1000);
    assert.deepEqual(await copies.allInnerTexts(), Array(3).fill("Copy").with(list, "Copied"));
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), moves);
  }
  await page.clock.runFor(1000);
  assert.equal(await button(page, "Copy").count(), 3);

  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await copies.nth(1).click();
  await button(page, "Selected").waitFor();
  await press(page, "ArrowLeft");
  assert.equal(await page.evaluate(() => `${getSelection()}`), "rrdd");
});
