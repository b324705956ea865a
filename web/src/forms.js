// The two forms that begin a game: typed boards, and a shuffle.
/** @import { Table } from "../../bindings/js/tilebase.js" */
/** @import { Game } from "./game.js" */
import { BoardError } from "../../bindings/js/tilebase.js";
import { element, input } from "./dom.js";
import { counted } from "./words.js";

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

export function fillFields(/** @type {Game} */ { board, goal }) {
  for (const [field, cells] of Object.entries({ start: board, goal })) {
    input(field).value = cells.join("");
    showError(field, "");
  }
}

/** How far a shuffle can go depends on the goal. */
export function limitDepth(/** @type {Game} */ { histogram }) {
  input("depth").max = `${histogram.length - 1}`;
  showDepth();
}

export function readDepth() {
  return input("depth").valueAsNumber;
}

export function showDepth() {
  element("depth-text").textContent = counted(readDepth(), "move");
}
