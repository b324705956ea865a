import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  FAR_PAIR,
  TWO_AWAY,
  assertShows,
  button,
  drawnBoard,
  press,
  queryOf,
  text,
  tile,
  travel,
  type,
} from "./player.js";
import { visit, visitWithStoppedClock } from "./visit.js";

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
  await page.reload();
  await button(page, "Undo").waitFor();
  await assertShows(page, "013425786", "4 moves left", /Move 2 lost ground/);
  await button(page, "Undo").click();
  assert.match(await queryOf(page), /&moves=u$/);
  await press(page, "ArrowUp", "ArrowLeft", "ArrowUp");
  await assertShows(page, "123456780", "0 moves left", /Solved in 4 moves.*possible is 2/);
});

test("Solve's moves stay its own when the player goes on from them", async () => {
  const watched = await visitWithStoppedClock("?start=012453786");
  await button(watched, "Solve").click();
  await watched.clock.runFor(400);
  await press(watched, "ArrowUp");
  assert.match(await queryOf(watched), /&moves=rrd&helped=1,2$/);
  const page = await visit(await queryOf(watched));
  await press(page, "ArrowUp");
  await assertShows(page, "123456780", "0 moves left", /^Solve played 2 of the 4 moves/);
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
  await travel(page, 2);
  await assertShows(page, shuffled, "14 moves left");
});

test("a damaged link says why, and shows no game", async () => {
  for (const [query, cause] of [
    [FAR_PAIR.slice(0, -1), /In the goal, every tile is there, but the blank is missing/],
    [`${FAR_PAIR}.`, /In the goal, found 10 cells/],
    ["?start=1352", /In the start, found 4 cells/],
    ["?goal=4675", /In the goal, found 4 cells/],
    ["?moves=u", /In the start, found 0 cells/],
    [`${FAR_PAIR}&moves=ul.`, /Move 3, '\.', cannot be played/],
    [`${FAR_PAIR}&moves=uuu`, /Move 3, 'u', cannot be played/],
    [`${FAR_PAIR}&moves=ul&helped=1.`, /the moves that Solve played is wrong/],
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

test("a damaged link can be mended or left, and Back to it stops Solve", async () => {
  const page = await visitWithStoppedClock(`${FAR_PAIR}.`);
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
  assert.ok((await page.locator("#goal-error").boundingBox()).y < PHONE.viewport.height);
});
