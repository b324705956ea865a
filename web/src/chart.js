// Draws how many boards lie at each distance from the goal, and reads out the bar pointed at.
/** @import { Game } from "./game.js" */
import { create, element } from "./dom.js";
import { counted, numeral } from "./words.js";

const BOARDS_PER_GRIDLINE = 10_000;

/** @returns {(game: Game) => void} Draws a game's chart. */
export function createChart() {
  const chart = element("chart");
  /** @type {Game} */
  let game;

  // Bars are narrower than a finger, so it may also slide along them.
  function point(/** @type {PointerEvent} */ { clientX }) {
    const { left, width } = chart.getBoundingClientRect();
    const distance = Math.floor(((clientX - left) / width) * game.histogram.length);
    if (distance in game.histogram) mark(game, distance);
  }
  chart.addEventListener("pointerdown", point);
  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerleave", ({ pointerType }) => {
    // A finger leaves as soon as it lifts, and only then can the count be read.
    if (pointerType === "mouse") mark(game, game.distance);
  });

  return (next) => {
    if (next !== game) drawBars(next.histogram);
    game = next;
    mark(game, game.distance);
  };
}

function drawBars(/** @type {number[]} */ histogram) {
  const tallest = Math.max(...histogram);
  /** @param {string} className @param {number} count */
  const scaled = (className, count) => {
    const part = create("div", { className });
    part.dataset.count = numeral(count);
    part.style.setProperty("--share", `${count / tallest}`);
    return part;
  };
  const gridlines = Array.from({ length: tallest / BOARDS_PER_GRIDLINE + 1 }, (_, line) => {
    return scaled("gridline", line * BOARDS_PER_GRIDLINE);
  });
  const bars = histogram.map((count, distance) => {
    const bar = scaled("bar", count);
    bar.dataset.distance = `${distance}`;
    bar.append(create("span"));
    return bar;
  });
  element("chart").replaceChildren(...gridlines, ...bars);
  element("chart").ariaLabel =
    `Bar chart. It peaks with ${describe(histogram, histogram.indexOf(tallest))}, ` +
    `and ends with ${describe(histogram, histogram.length - 1)}.`;
}

/** @param {Game} game @param {number | null} marked */
function mark({ histogram, distance }, marked) {
  const bars = element("chart").querySelectorAll(".bar");
  bars.forEach((bar, at) => bar.classList.toggle("marked", at === marked));
  const total = numeral(histogram.reduce((sum, count) => sum + count));
  const lead = marked === distance ? "You are here: " : "";
  element("chart-caption").textContent =
    marked === null
      ? `${total} boards can reach this goal. Yours is one of as many that cannot.`
      : `${lead}${describe(histogram, marked)}, of the ${total} that can reach this goal.`;
}

/** @param {number[]} histogram @param {number} distance */
function describe(histogram, distance) {
  return `${counted(histogram[distance], "board")} at ${counted(distance, "move")}`;
}
