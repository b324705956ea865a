// Keeps the puzzle and its moves in the URL, so that sharing, Reload and Back need nothing else.
/** @import { Game } from "./game.js" */
import { MOVES } from "./game.js";
import { NOTATIONS } from "./notation.js";

/** The boards as text, which anyone may have written. */
export function readBoards() {
  const query = new URLSearchParams(location.search);
  // Moves mean nothing on a random start, so with them a start left out counts as empty.
  return { start: query.get("start") ?? (query.has("moves") ? "" : null), goal: query.get("goal") };
}

/** Plays the address's moves, and tells what is wrong with them, if anything. */
export function replayMoves(/** @type {Game} */ game) {
  const query = new URLSearchParams(location.search);
  const helped = new Set(query.get("helped")?.split(","));
  for (const letter of query.get("moves") ?? "") {
    const number = `${game.played + 1}`;
    const move = MOVES.find((known) => known === letter);
    if (!move || !game.play(move, { isHelp: helped.delete(number) })) {
      return `Move ${number}, '${letter}', cannot be played.`;
    }
  }
  return helped.size > 0 ? "Its list of the moves that Solve played is wrong." : null;
}

/** A new puzzle gets a history entry of its own, so Back goes by puzzles, not by moves. */
export function writeAddress(/** @type {Game} */ game, { isNewPuzzle = false } = {}) {
  const query = queryOf(game);
  if (query === location.search) return;
  try {
    history[isNewPuzzle ? "pushState" : "replaceState"](null, "", query);
  } catch {
    // Browsers refuse rapid changes of address. A later move catches up.
  }
}

/** Watching Solve leaves the address alone: its moves count once the player plays on from them. */
function queryOf(/** @type {Game} */ { start, goal, steps, lastOwnMove }) {
  const kept = steps.slice(0, lastOwnMove);
  const parts = Object.entries({
    start: start.join(""),
    goal: goal.join(""),
    moves: NOTATIONS.blank(kept),
    helped: kept.flatMap(({ isHelp }, index) => (isHelp ? [index + 1] : [])).join(),
  });
  return `?${parts.flatMap(([name, text]) => (text ? [`${name}=${text}`] : [])).join("&")}`;
}
