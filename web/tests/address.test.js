import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  FAR_PAIR,
  TWO_AWAY,
  assertInView,
  assertShows,
  button,
  drawnBoard,
  moveLists,
  press,
  queryOf,
  text,
  tile,
  travel,
  type,
} from "./player.js";
import { reload, visit } from "./visit.js";

test("typed boards and later moves are kept in the address", async () => {
  const page = await visit("");
  await type(page, "2 8 3/1 6 4/7 x 5", "[1,2,3,8,0,4,7,6,5]");
  assert.equal(await queryOf(page), "?start=283164705&goal=123804765");
  await tile(page, 6).click();
  assert.equal(await queryOf(page), "?start=283164705&goal=123804765&moves=u");
  await visit(await queryOf(page));
  await assertShows(page, "283104765", "4 moves left");
  assert.ok(await page.getByRole("img", { name: "Goal: 1, 2, 3; 8, blank, 4;" }).isVisible());
});

test("a link may spell its boards freely, or leave one out", async () => {
  for (const [query, score, kept] of [
    ["?start=13524678.&goal=46758123.", "22 moves left", /^\?start=135246780&goal=467581230$/],
    ["?start=1+2+3/4+x+5/7+8+6&from=mail", "2 moves left", /^\?start=123405786&goal=123456780$/],
    ["?start=1+2+3%0A4+0+5%0A7+8+6&goal=", "2 moves left", /^\?start=123405786&goal=123456780$/],
    ["?goal=123804765", "14 moves left", /^\?start=\d{9}&goal=123804765$/],
  ]) {
    const page = await visit(query);
    assert.equal(await text(page, "score"), score);
    assert.match(await queryOf(page), kept);
  }
});

test("a reloaded game resumes, with its history", async () => {
  const page = await visit(TWO_AWAY);
  await press(page, "ArrowDown", "ArrowRight");
  await reload(page);
  await assertShows(page, "013425786", "4 moves left", /Move 2 lost ground/);
  await button(page, "Undo").click();
  assert.match(await queryOf(page), /&moves=u$/);
  await press(page, "ArrowUp", "ArrowLeft", "ArrowUp");
  await assertShows(page, "123456780", "0 moves left", /Solved in 4 moves.*possible is 2/);
});

test("a paused solution keeps its board in the address, and offers the rest", async () => {
  const watched = await visit(FAR_PAIR);
  await button(watched, "Solve").click();
  await watched.clock.runFor(3600);
  await button(watched, "Pause").click();
  const board = await drawnBoard(watched);
  assert.equal((await moveLists(watched))[2], "11 moves from here: rdrulurdldr");
  await assertShows(await visit(await queryOf(watched)), board, "11 moves left");
});

test("Solve's moves stay its own when the player goes on from them", async () => {
  const watched = await visit("?start=012453786");
  await button(watched, "Solve").click();
  await watched.clock.runFor(400);
  await press(watched, "ArrowUp");
  assert.match(await queryOf(watched), /&moves=rrd&helped=1,2$/);
  const page = await visit(await queryOf(watched));
  await press(page, "ArrowUp");
  await assertShows(
    page,
    "123456780",
    "0 moves left",
    /^Solved in 4 moves, 2 played by Solve\. The/,
  );
  for (let i = 0; i < 4; i++) await button(page, "Undo").click();
  await press(page, "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp");
  await assertShows(page, "123456780", "0 moves left", /4 moves: a perfect game/);
});

test("Back and Forward go by puzzles, each with its moves", async () => {
  const page = await visit(FAR_PAIR);
  await type(page, "123405786", "123456780");
  await button(page, "Set").click();
  await press(page, "ArrowDown");
  await button(page, "Shuffle").click();
  const shuffled = await drawnBoard(page);
  await travel(page, -1);
  await assertShows(page, "103425786", "3 moves left", /Move 1 lost ground/);
  assert.equal(await page.locator("#start").inputValue(), "123405786");
  await travel(page, -1);
  await assertShows(page, "135246780", "22 moves left");
  assert.equal(await page.title(), "135246780 to 467581230, 22 moves · tilebase");
  await travel(page, 2);
  assert.equal(await page.title(), `${shuffled} to 123456780, 14 moves · tilebase`);
  await assertShows(page, shuffled, "14 moves left");
});

test("a damaged link says why, and shows no game", async () => {
  for (const [query, cause] of [
    [FAR_PAIR.slice(0, -1), /In the goal, every tile is there, but the blank is missing/],
    [`${FAR_PAIR}.`, /In the goal, found 10 cells/],
    ["?start=1352", /In the start, found 4 cells/],
    ["?goal=4675", /In the goal, found 4 cells/],
    ["?moves=u", /It has moves but no start/],
  ]) {
    const page = await visit(query, { device: PHONE });
    await press(page, "ArrowDown");
    const shown = await page.locator("main").innerText();
    assert.match(shown, /^This link is damaged/);
    assert.match(shown, cause);
    assert.doesNotMatch(shown, /\d moves?|boards/);
    assert.ok(await page.locator("#board").isHidden());
    assert.equal(await queryOf(page), query);
  }
});

test("a link keeps the moves that can be played, and says where they stop", async () => {
  for (const [sent, kept, message] of [
    ["&moves=ul.", "&moves=ul", /^The link's move 3, '\.', cannot be played/],
    ["&moves=uuul", "&moves=uu", /^The link's move 3, 'u', cannot be played/],
    ["&moves=ll&helped=1,2.", "&moves=ll&helped=1,2", /^Solve played move 2/],
  ]) {
    const page = await visit(FAR_PAIR + sent);
    assert.match(await text(page, "message"), message);
    assert.equal(await queryOf(page), FAR_PAIR + kept);
  }
});

test("a link with only a damaged goal gives a game once that is corrected", async () => {
  const page = await visit("?goal=12345678");
  await press(page, "End", "0", "Enter");
  assert.equal(await text(page, "score"), "14 moves left");
});

test("a damaged link can be mended or left, and Back to it stops Solve", async () => {
  const page = await visit(`${FAR_PAIR}.`);
  await page.locator("#goal").press("End");
  await press(page, "Backspace", "Enter");
  await assertShows(page, "135246780", "22 moves left");
  assert.ok(await page.getByText("This link is damaged").isHidden());
  await button(page, "Solve").click();
  await travel(page, -1);
  await page.clock.runFor(5000);
  assert.equal(await queryOf(page), `${FAR_PAIR}.`);
  await page.getByRole("link", { name: "get a new puzzle" }).click();
  await page.getByText("14 moves left", { exact: true }).waitFor();
});

test("markup in the address stays text", async () => {
  const markup = "<b>bold</b> 1 2 3 4";
  const page = await visit(`?${new URLSearchParams({ start: markup, goal: markup })}`, {
    device: PHONE,
  });
  assert.equal(await page.locator("#start").inputValue(), markup);
  assert.equal(await text(page, "goal-error"), "In the goal, '<b>bold<' is not a tile or a blank.");
  assert.equal(await page.locator("b").count(), 0);
  await assertInView(page, "damage", "goal-error");
});
