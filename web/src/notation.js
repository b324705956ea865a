// The three ways to write moves, named as the command's --notation names them.
/** @import { Step } from "./game.js" */

/** A move names the way the blank goes, but players watch the tile. */
export const TILE_GOES = { u: "down", d: "up", l: "right", r: "left" };

/** @type {Record<string, (steps: Step[]) => string>} */
export const NOTATIONS = {
  blank: (steps) => steps.map(({ move }) => move).join(""),
  tile: (steps) => {
    const letters = steps.map(({ move }) => TILE_GOES[move][0].toUpperCase()).join("");
    return letters.replace(/(.)\1+/g, (run, letter) => `${letter}${run.length}`);
  },
  number: (steps) => steps.map(({ tile }) => tile).join(" "),
};
