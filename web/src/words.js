// Everything that the page says about a game.
/** @import { Game } from "./game.js" */
import { TILE_GOES } from "./notation.js";

/** @typedef {{ text: string, tone: "plain" | "good" | "bad" | "explanation" }} Remark */

export function numeral(/** @type {number} */ count) {
  return count.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A board as a screen reader should say it. */
export function spoken(/** @type {number[]} */ board) {
  const names = board.map((tile) => tile || "blank");
  return [0, 3, 6].map((first) => names.slice(first, first + 3).join(", ")).join("; ");
}

/** The puzzle's name in the history and on the tab. */
export function title(/** @type {Game} */ { start, goal, par }) {
  const length = par === null ? "unreachable" : counted(par, "move");
  return `${start.join("")} to ${goal.join("")}, ${length} · tilebase`;
}

/** The large figure, and the words after it. */
export function score(/** @type {Game} */ { distance }) {
  if (distance === null) return ["∞", "unreachable"];
  return [String(distance), distance === 1 ? "move left" : "moves left"];
}

/** @returns {Remark} */
export function verdict(/** @type {Game} */ game) {
  const { distance, played, par, steps } = game;
  if (distance === null || par === null) {
    const text =
      `This board has ${counted(game.pairsOutOfOrder, "pair")} of tiles in the opposite order ` +
      "to the goal. A move changes that count by 0 or 2, so an odd count never reaches 0. " +
      "Swap any two tiles in the start to make it solvable.";
    return { text, tone: "explanation" };
  }
  if (played === 0) {
    return {
      text: distance ? "Slide the tiles to match the goal." : "This is the goal.",
      tone: "plain",
    };
  }
  if (distance === 0) {
    const helped = steps.filter(({ isHelp }) => isHelp).length;
    const share = helped > 0 ? `, ${helped === played ? "all" : helped} played by Solve` : "";
    const isPerfect = played === par && helped === 0;
    const ending = isPerfect ? ": a perfect game!" : `${share}. The fewest possible is ${par}.`;
    return { text: `Solved in ${counted(played, "move")}${ending}`, tone: "good" };
  }
  if (steps[played - 1].isHelp) return { text: `Solve played move ${played}.`, tone: "plain" };
  return game.lostGround
    ? { text: `Move ${played} lost ground: one further.`, tone: "bad" }
    : { text: `Move ${played} was best: one closer.`, tone: "good" };
}

/** @returns {Remark} */
export function undone(/** @type {Game} */ game) {
  if (game.distance === null) return verdict(game);
  return { text: `Move ${game.played + 1} is taken back.`, tone: "plain" };
}

/** @param {Game} game @param {string} letter @returns {Remark} */
export function linkStopped({ played }, letter) {
  const text = `The link's move ${played + 1}, '${letter}', cannot be played. The game stops before it.`;
  return { text, tone: "bad" };
}

/** @returns {Remark} */
export function advice(/** @type {Game} */ game) {
  const slides = game.bestMoves.map((move) => `${game.tileMovedBy(move)} ${TILE_GOES[move]}`);
  return { text: `Hint: slide ${slides.join(" or ")}.`, tone: "plain" };
}
