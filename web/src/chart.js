// Draws how many boards lie at each distance from the goal, and reads out the bar chosen.
/** @import { Game } from "./game.js" */
import { create, element } from "./dom.js";
import { counted, numeral } from "./words.js";

const BOARDS_PER_GRIDLINE = 10_000;
/** @type {Record<string, number | undefined>} */
const STEP_OF_KEY = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

/** @returns {(game: Game) => void} Draws a game's chart. */
export function createChart() {
  const chart = element("chart");
  /** @type {Game} */
  let game;
  /** @type {number | null} The bar that a pointer or the keys have chosen. */
  let chosen = null;

  function choose(/** @type {number | null} */ distance) {
    chosen = distance === null ? null : Math.max(0, Math.min(distance, game.histogram.length - 1));
    mark(game, chosen);
  }

  // Bars are narrower than a finger, so it may also slide along them.
  function point(/** @type {PointerEvent} */ { clientX }) {
    const { left, width } = chart.getBoundingClientRect();
    choose(Math.floor(((clientX - left) / width) * game.histogram.length));
  }
  chart.addEventListener("pointerdown", point);
  chart.addEventListener("pointermove", point);
  chart.addEventListener("pointerleave", ({ pointerType }) => {
    // A finger leaves as soon as it lifts, and only then can the count be read.
    if (pointerType === "mouse") choose(null);
  });
  // The finger was only scrolling the page.
  chart.addEventListener("pointercancel", () => choose(null));
  // A click must not take the arrow keys from the board.
  chart.addEventListener("mousedown", (event) => event.preventDefault());

  chart.addEventListener("focus", () => choose(game.distance ?? 0));
  chart.addEventListener("blur", () => choose(null));
  chart.addEventListener("keydown", (event) => {
    const step = STEP_OF_KEY[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(Number(chart.ariaValueNow) + step);
  });

  return (next) => {
    const isNewGame = next !== game;
    game = next;
    if (isNewGame) drawBars(game.histogram);
    choose(isNewGame ? null : chosen);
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
  element("chart").ariaValueMax = `${histogram.length - 1}`;
  element("chart").ariaLabel =
    `Bar chart. It peaks with ${describe(histogram, histogram.indexOf(tallest))}, ` +
    `and ends with ${describe(histogram, histogram.length - 1)}.`;
}

/** @param {Game} game @param {number | null} chosen */
function mark({ histogram, distance }, chosen) {
  const chart = element("chart");
  chart.querySelectorAll(".bar").forEach((bar, at) => {
    bar.classList.toggle("marked", at === distance);
    bar.classList.toggle("chosen", at === chosen);
  });
  const read = chosen ?? distance ?? 0;
  chart.ariaValueNow = `${read}`;
  chart.ariaValueText = describe(histogram, read);
  const total = numeral(histogram.reduce((sum, count) => sum + count));
  element("chart-reading").textContent =
    chosen === null ? "Choose a bar to read its count." : `${describe(histogram, chosen)}.`;
  element("chart-caption").textContent =
    distance === null
      ? `${total} boards can reach this goal. Yours is one of as many that cannot.`
      : `You are here: ${describe(histogram, distance)}, of the ${total} that can reach this goal.`;
}

/** @param {number[]} histogram @param {number} distance */
function describe(histogram, distance) {
  return `${counted(histogram[distance], "board")} at ${counted(distance, "move")}`;
}
