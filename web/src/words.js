// Everything that the page says about a game.
/** @import { Game } from "./game.js" */
import { TILE_GOES } from "./notation.js";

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

/** The large figure, and the words after it. */
export function score(/** @type {Game} */ { distance }) {
  if (distance === null) return ["∞", "unreachable"];
  return [String(distance), distance === 1 ? "move left" : "moves left"];
}

/** @returns {{ text: string, tone: "plain" | "good" | "bad" | "explanation" }} */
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
    if (helped > 0) {
      const share = helped === played ? "" : `${helped} of the `;
      const text = `Solve played ${share}${counted(played, "move")}. The fewest possible is ${par}.`;
      return { text, tone: "plain" };
    }
    const ending = played === par ? ": a perfect game!" : `. The fewest possible is ${par}.`;
    return { text: `Solved in ${counted(played, "move")}${ending}`, tone: "good" };
  }
  if (game.lastOwnMove < played) return { text: `Solve played move ${played}.`, tone: "plain" };
  return game.lostGround
    ? { text: `Move ${played} lost ground: one further.`, tone: "bad" }
    : { text: `Move ${played} was best: one closer.`, tone: "good" };
}

/** @returns {ReturnType<typeof verdict>} */
export function advice(/** @type {Game} */ game) {
  const slides = game.bestMoves.map((move) => `${game.tileMovedBy(move)} ${TILE_GOES[move]}`);
  return { text: `Hint: slide ${slides.join(" or ")}.`, tone: "plain" };
}
