// The fields in which the start and the goal are typed, and their errors.
/** @import { Table } from "../../bindings/js/tilebase.js" */
import { BoardError } from "../../bindings/js/tilebase.js";
import { element, input } from "./dom.js";

const FIELDS = ["start", "goal"];
const USUAL_GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0];
/** What may stand between the two boards of a pair. */
const GAP = /,\s*| +|[\t;|/→]|[-=]>/g;
/** No spelling of one board has more gaps within it. */
const MAX_GAPS = 64;

/** An error follows the typing, and so goes once the board is right. */
export function connectFields(/** @type {Table} */ table) {
  for (const field of FIELDS) {
    input(field).addEventListener("input", () => {
      if (input(field).ariaInvalid === "true") readField(table, field);
    });
  }
}

/** @param {string} start @param {string} goal */
export function fillFields(start, goal) {
  for (const [field, text] of Object.entries({ start, goal })) {
    // A field would drop the line ends, and so join two numbers.
    input(field).value = text.replace(/[\r\n]+/g, " ");
    showError(field, "");
  }
}

/**
 * The boards typed, or null after showing what is wrong. Either field may hold both, or be empty.
 * @param {Table} table
 * @returns {{ start?: number[], goal: number[] } | null}
 */
export function readFields(table, { ignoresStart = false } = {}) {
  const starts = ignoresStart ? [] : readField(table, "start");
  const goals = starts?.length === 2 ? [] : readField(table, "goal");
  if (starts && goals) {
    const [start, goal] = [starts, goals].find(({ length }) => length === 2) ?? [
      starts[0],
      goals[0],
    ];
    return { start: ignoresStart ? undefined : start, goal: goal ?? USUAL_GOAL };
  }
  input(starts ? "goal" : "start").focus({ preventScroll: true });
  element("setup").scrollIntoView({ block: "nearest" });
  return null;
}

/**
 * No board, one or a pair; or null after saying what is wrong.
 * @param {Table} table @param {string} field
 */
function readField(table, field) {
  const text = input(field).value;
  const board = tryParse(table, text);
  const boards = Array.isArray(board) ? [board] : text.trim() ? findPair(table, text) : [];
  showError(field, boards ? "" : `In the ${field}, ${/** @type {Error} */ (board).message}.`);
  return boards;
}

/** @param {Table} table @param {string} text */
function findPair(table, text) {
  for (const { 0: gap, index } of [...text.matchAll(GAP)].slice(0, MAX_GAPS)) {
    const halves = [text.slice(0, index), text.slice(index + gap.length)];
    const pair = halves.map((half) => tryParse(table, half));
    if (pair.every((board) => Array.isArray(board))) return pair;
  }
  return null;
}

/** @param {Table} table @param {string} text */
function tryParse(table, text) {
  try {
    return table.parse(text);
  } catch (error) {
    if (error instanceof BoardError) return error;
    throw error;
  }
}

/** @param {string} field @param {string} message */
function showError(field, message) {
  const error = element(`${field}-error`);
  // A screen reader would say the same error again at each key.
  if (error.textContent !== message) error.textContent = message;
  input(field).ariaInvalid = `${message !== ""}`;
}
