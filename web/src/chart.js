// Draws how many boards lie at each distance from the goal.
/** @import { Game } from "./game.js" */
import { create, element } from "./dom.js";
import { counted } from "./words.js";

export function drawChart(/** @type {Game} */ { histogram, distance: present }) {
  const tallest = Math.max(...histogram);
  const total = counted(
    histogram.reduce((sum, count) => sum + count),
    "board",
  );
  const describe = (/** @type {number} */ distance) => {
    return `${counted(histogram[distance], "board")} at ${counted(distance, "move")}`;
  };

  const bars = histogram.map((count, distance) => {
    const bar = create("div", { className: "bar", title: describe(distance) });
    bar.classList.toggle("present", distance === present);
    bar.dataset.distance = `${distance}`;
    bar.style.setProperty("--share", `${count / tallest}`);
    bar.append(create("span"));
    return bar;
  });
  element("chart").replaceChildren(...bars);
  element("chart").ariaLabel =
    `Bar chart. It peaks with ${describe(histogram.indexOf(tallest))}, ` +
    `and ends with ${describe(histogram.length - 1)}.`;
  element("chart-caption").textContent =
    present === null
      ? `${total} can reach this goal. Yours is one of as many that cannot.`
      : `${total} can reach this goal. You are here: ${describe(present)}.`;
}
