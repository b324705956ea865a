// The two forms that begin a game: typed boards, and a shuffle.
/** @import { Table } from "../../bindings/js/tilebase.js" */
import { BoardError } from "../../bindings/js/tilebase.js";
import { element, input, select } from "./dom.js";
import { counted } from "./words.js";

const FIRST_DEPTH = 14;

/**
 * The board in a field, or null after saying what is wrong with it.
 * @param {Table} table @param {"start" | "goal"} field
 */
export function readField(table, field) {
  try {
    const board = table.parse(input(field).value);
    showError(field, "");
    return board;
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    showError(field, `In the ${field}, ${error.message}.`);
    return null;
  }
}

/** @param {string} field @param {string} message */
function showError(field, message) {
  element(`${field}-error`).textContent = message;
  input(field).ariaInvalid = `${message !== ""}`;
}

/** @param {"start" | "goal"} field @param {string} text */
export function fillField(field, text) {
  input(field).value = text;
  showError(field, "");
}

/** How far a shuffle can go depends on the goal. The choice stays as near as it can. */
export function offerDepths(/** @type {number[]} */ histogram) {
  const chosen = Math.min(readDepth(), histogram.length - 1);
  const options = histogram.map((_, depth) => new Option(counted(depth, "move"), `${depth}`));
  select("depth").replaceChildren(...options.slice(1));
  select("depth").value = `${chosen}`;
}

export function readDepth() {
  return Number(select("depth").value || FIRST_DEPTH);
}
