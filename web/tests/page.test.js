import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import axe from "axe-core";
import { readData, seal } from "../../bindings/js/tests/support.js";
import { DESKTOP, PHONE, launch } from "./browser.js";

const { browser, host, address, close } = await launch();
after(close);

const TWO_AWAY = "?start=123405786";

/** A new tab costs more than most tests do, so each device keeps one. */
const tabs = new Map();
const faults = [];

async function tabOn(device) {
  if (tabs.has(device)) return tabs.get(device);
  const page = await browser.newPage(device);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== address.origin) faults.push(request.url());
  });
  tabs.set(device, page);
  return page;
}

// No test may leave an uncaught error, or a request to another origin.
afterEach(() => assert.deepEqual(faults.splice(0), []));

async function visit(query, { device = DESKTOP, serveTable } = {}) {
  const page = await tabOn(device);
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  await page.unrouteAll();
  if (serveTable) await page.route("**/3x3.tbl", serveTable);
  await page.goto(`${address}${query}`);
  await page.waitForFunction(() => !document.body.innerText.includes("Loading"));
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const tile = (page, number) => page.getByRole("button", { name: `Tile ${number},` });
const text = (page, id) => page.locator(`#${id}`).innerText();
const queryOf = (page) => page.evaluate(() => location.search);

/** The board as an eye would read it, from where the tiles are drawn. */
function drawnBoard(page) {
  return page.locator("#board").evaluate((board) => {
    const frame = board.getBoundingClientRect();
    const third = (offset) => Math.floor((3 * offset) / frame.width);
    const cells = Array(9).fill(0);
    for (const child of board.children) {
      const { x, y } = child.getBoundingClientRect();
      cells[3 * third(y - frame.y) + third(x - frame.x)] = child.textContent;
    }
    return cells.join("");
  });
}

async function assertShows(page, board, score, message = /./) {
  assert.deepEqual([await drawnBoard(page), await text(page, "score")], [board, score]);
  assert.match(await text(page, "message"), message);
}

async function type(page, start, goal) {
  await page.getByRole("textbox", { name: "Start" }).fill(start);
  await page.getByRole("textbox", { name: "Goal" }).fill(goal);
  await page.keyboard.press("Enter");
}

test("the README's command serves localhost only", () => {
  assert.equal(host, "127.0.0.1");
});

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
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Enter");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Tile 2, row 2, column 2");
  assert.match(
    await page.getByRole("status").textContent(),
    /^3 moves left\. Move 1 lost ground.* Board: 1, blank, 3; 4, 2, 5; 7, 8, 6\.$/,
  );
  await press("ArrowDown", "ArrowUp", "Control+ArrowUp", "ArrowRight", "ArrowLeft", "ArrowLeft");
  await assertShows(page, "123450786", "1 move left", /Move 5/);
  await page.locator("#start").press("ArrowUp");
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

test("a hint marks every best tile until the next move", async () => {
  const page = await visit("?start=867254301");
  await button(page, "Hint").click();
  assert.equal(await text(page, "message"), "Hint: slide 5 down or 3 right or 1 left.");
  assert.deepEqual(await page.locator(".hinted").allTextContents(), ["1", "3", "5"]);
  await tile(page, 3).click();
  await assertShows(page, "867254031", "30 moves left");
  assert.equal(await page.locator(".hinted").count(), 0);
});

test("the solution plays to its end, and stops for Pause or a move", async () => {
  // A stopped clock cannot be given back, so this test has a tab of its own.
  const page = await visit("?start=012453786", { device: { ...DESKTOP } });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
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
  await assertShows(page, "123456780", "0 moves left", /4 moves: a perfect game/);
  assert.ok(await button(page, "Solve").isDisabled());
});

test("a shuffle lands at the chosen distance from the present goal", async () => {
  const page = await visit("");
  assert.equal(await text(page, "score"), "14 moves left");
  await page.getByRole("slider").press("End");
  assert.equal(await text(page, "depth-text"), "31 moves");
  await button(page, "Shuffle").click();
  assert.match(await drawnBoard(page), /^(867254301|647850321)$/);

  await type(page, "123804765", "123804765");
  assert.equal(await text(page, "depth-text"), "30 moves");
  await button(page, "Shuffle").click();
  assert.equal(await text(page, "score"), "30 moves left");
  assert.match(await queryOf(page), /goal=123804765$/);
});

test("typed boards and later moves are kept in the address", async () => {
  const page = await visit("");
  await type(page, "2 8 3/1 6 4/7 x 5", "[1,2,3,8,0,4,7,6,5]");
  assert.equal(await queryOf(page), "?start=283164705&goal=123804765");
  await tile(page, 6).click();
  await visit(await queryOf(page));
  await assertShows(page, "283104765", "4 moves left");
  assert.ok(await page.getByRole("img", { name: "Goal: 1, 2, 3; 8, blank, 4;" }).isVisible());
});

test("an unreachable pair says why", async () => {
  const page = await visit("?start=321456780");
  await assertShows(page, "321456780", "∞ unreachable", /has 3 pairs of tiles in the opposite/);
  await button(page, "Hint").click({ force: true });
  await button(page, "Solve").click({ force: true });
  await assertShows(page, "321456780", "∞ unreachable", /odd count/);
  assert.equal(await page.locator(".present").count(), 0);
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
  await type(page, "123456708", "123456780");
  assert.deepEqual(await page.getByRole("alert").allTextContents(), ["", ""]);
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

test("the chart draws the goal's histogram, and marks the present distance", async () => {
  const page = await visit("?start=283164705&goal=123804765");
  const heights = await page.locator(".bar span").evaluateAll((bars) => {
    return bars.map((bar) => bar.getBoundingClientRect().height);
  });
  assert.equal(heights.length, 31);
  assert.ok(Math.abs(heights[18] / heights[22] - 11132 / 24968) < 0.01);
  assert.equal(await page.locator(".present").getAttribute("title"), "32 boards at 5 moves");
  await tile(page, 6).click();
  assert.equal(await page.locator(".present").getAttribute("title"), "16 boards at 4 moves");
  assert.match(await text(page, "chart-caption"), /^181,440 boards.*16 boards at 4 moves/);
});

test("a table that fails to load gives a message", async () => {
  const good = readData("3x3.tbl");
  for (const [serveTable, cause] of [
    [(route) => route.abort(), /Failed to fetch/],
    [(route) => route.fulfill({ status: 404 }), /answered 404/],
    [(route) => route.fulfill({ body: good.subarray(0, 999) }), /truncated/],
    [(route) => route.fulfill({ body: readData("2x3.tbl") }), /for 2x3 boards/],
  ]) {
    const page = await visit("", { serveTable });
    assert.match(await page.getByRole("alert").innerText(), cause);
    assert.ok(await page.locator("#game").isHidden());
  }
});

test("senseless distances end the game with a message", async () => {
  const body = seal(readData("3x3.tbl").fill(7, 64));
  const page = await visit(TWO_AWAY, { serveTable: (route) => route.fulfill({ body }) });
  await button(page, "Solve").click();
  assert.match(await page.getByRole("alert").innerText(), /the table is damaged/);
});

test("tiles glide unless motion is reduced", async () => {
  const page = await visit(TWO_AWAY);
  const glide = () => tile(page, 1).evaluate((one) => getComputedStyle(one).transitionDuration);
  assert.equal(await glide(), "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.notEqual(await glide(), "0s");
});

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`on a ${name} it fits, and passes an accessibility audit in light and dark`, async () => {
    const page = await visit(TWO_AWAY, { device });
    const { y, height } = await button(page, "Solve").boundingBox();
    assert.ok(y + height <= device.viewport.height);
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      device.viewport.width,
    );

    await tile(page, 2).click();
    await type(page, "1", "123456780");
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
  });
}
