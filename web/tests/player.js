// What a player sees and does.
import assert from "node:assert/strict";

export const TWO_AWAY = "?start=123405786";
export const FAR_PAIR = "?start=135246780&goal=467581230";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tile = (page, number) => page.getByRole("button", { name: `Tile ${number},` });
export const text = (page, id) => page.$eval(`#${id}`, (found) => found.innerText);
export const focused = (page) => page.evaluate(() => document.activeElement.id);
export const queryOf = (page) => page.evaluate(() => location.search);

/** The board as an eye would read it, from where the tiles are drawn. */
export function drawnBoard(page) {
  return page.$eval("#board", (board) => {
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

export async function assertShows(page, board, score, message = /./) {
  assert.deepEqual([await drawnBoard(page), await text(page, "score")], [board, score]);
  assert.match(await text(page, "message"), message);
}

export async function type(page, start, goal) {
  await page.getByRole("textbox", { name: "Start" }).fill(start);
  await page.getByRole("textbox", { name: "Goal" }).fill(goal);
  await page.keyboard.press("Enter");
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export function middleOf(page, css) {
  return page.$eval(css, (found) => {
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}

export async function assertInView(page, ...ids) {
  const outOfView = await page.evaluate((all) => {
    return all.filter((id) => {
      const { top, bottom, height } = document.getElementById(id).getBoundingClientRect();
      return height <= 1 || top < 0 || bottom > innerHeight;
    });
  }, ids);
  assert.deepEqual(outOfView, []);
}

/** The browser makes a click of a tap in its own time, so this waits for that. */
export async function tapAt(page, [x, y]) {
  await page.evaluate(() => {
    window.click = new Promise((done) =>
      addEventListener("click", () => done(), { capture: true }),
    );
  });
  await page.touchscreen.tap(x, y);
  await page.evaluate(() => window.click);
}

export async function tap(page, css) {
  await page.locator(css).scrollIntoViewIfNeeded();
  await tapAt(page, await middleOf(page, css));
}

/** Presses the mouse on a tile's middle, and lets go so many pixels away. */
export async function drag(page, number, across, along) {
  const [x, y] = await middleOf(page, `.tile:nth-child(${number})`);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + along, { steps: 4 });
  await page.mouse.up();
}

/** The same with a finger. */
export async function swipe(page, css, across, along) {
  const [x, y] = await middleOf(page, css);
  const devtools = await page.context().newCDPSession(page);
  for (const [phase, ...touchPoints] of [
    ["Start", { x, y }],
    ["Move", { x: x + across, y: y + along }],
    ["End"],
  ]) {
    await devtools.send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints });
  }
  await devtools.detach();
}

/** The lists of moves that are in sight, each as "heading: moves". */
export function moveLists(page) {
  return page.$$eval(".move-list", (lists) => {
    return lists
      .filter((list) => list.checkVisibility())
      .map(({ children: [heading, code] }) => `${heading.innerText}: ${code.innerText}`);
  });
}

/** Back or Forward. Nothing loads, so the page is ready once it has heard of the change. */
export function travel(page, entries) {
  return page.evaluate((delta) => {
    history.go(delta);
    return new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
  }, entries);
}
