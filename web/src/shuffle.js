// Draws random starts, at the distance that the player chose.
/** @import { Table } from "../../bindings/js/tilebase.js" */
import { recall } from "./choices.js";
import { select } from "./dom.js";
import { counted } from "./words.js";

const FIRST_DEPTH = 14;

/** How far a shuffle can go depends on the goal. The choice stays as near as it can. */
export function offerDepths(/** @type {number[]} */ histogram) {
  const chosen = Number(select("depth").value || recall("depth")) || FIRST_DEPTH;
  const options = histogram.map((_, depth) => new Option(counted(depth, "move"), `${depth}`));
  select("depth").replaceChildren(...options.slice(1));
  select("depth").value = `${Math.min(chosen, histogram.length - 1)}`;
}

/**
 * A random start other than `shown`, which chance would often repeat: only two lie 31 moves away.
 * @param {Table} table @param {number[]} goal @param {number[]} [shown]
 */
export function drawStart(table, goal, shown) {
  const histogram = table.histogram(goal);
  offerDepths(histogram);
  const depth = Number(select("depth").value);
  let start;
  do start = table.sample(depth, goal) ?? goal;
  while (histogram[depth] > 1 && `${start}` === `${shown}`);
  return start;
}
