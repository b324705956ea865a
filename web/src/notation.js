// The three ways to write moves, named as the command's --notation names them.
/** @import { Step } from "./game.js" */

/** A move names the way the blank goes, but players watch the tile. */
export const TILE_GOES = { u: "down", d: "up", l: "right", r: "left" };

/** @type {Record<string, { legend: string, write: (steps: Step[]) => string }>} */
export const NOTATIONS = {
  blank: {
    legend: "A letter is the way the blank goes, so r slides a tile left.",
    write: (steps) => steps.map(({ move }) => move).join(""),
  },
  tile: {
    legend: "A letter is the way a tile slides, and L2 is left twice.",
    write(steps) {
      const letters = steps.map(({ move }) => TILE_GOES[move][0].toUpperCase()).join("");
      return letters.replace(/(.)\1+/g, (run, letter) => `${letter}${run.length}`);
    },
  },
  number: {
    legend: "A number is the tile that slides into the blank.",
    write: (steps) => steps.map(({ tile }) => tile).join(" "),
  },
};
