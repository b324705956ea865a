// Keeps the puzzle and its moves in the URL, so that sharing, Reload and Back need nothing else.
/** @import { Game } from "./game.js" */
import { MOVES } from "./game.js";
import { NOTATIONS } from "./notation.js";

/** The address's parts as text, which anyone may have written. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const part = (/** @type {string} */ name) => query.get(name) ?? "";
  return { start: part("start"), goal: part("goal"), moves: part("moves"), helped: part("helped") };
}

/** Plays the address's moves as far as they go, and gives the letter that stopped them, if any. */
export function replayMoves(/** @type {Game} */ game) {
  const { moves, helped } = readAddress();
  const solvesMoves = new Set(helped.match(/\d+/g));
  for (const letter of moves) {
    const move = MOVES.find((known) => known === letter);
    if (!move || !game.play(move, { isHelp: solvesMoves.has(`${game.played + 1}`) })) return letter;
  }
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

function queryOf(/** @type {Game} */ { start, goal, steps }) {
  const parts = Object.entries({
    start: start.join(""),
    goal: goal.join(""),
    moves: NOTATIONS.blank.write(steps),
    helped: steps.flatMap(({ isHelp }, index) => (isHelp ? [index + 1] : [])).join(),
  });
  return `?${parts.flatMap(([name, text]) => (text ? [`${name}=${text}`] : [])).join("&")}`;
}
