// Draws the tiles and the small goal.
/** @import { Game } from "./game.js" */
import { create, element } from "./dom.js";
import { spoken } from "./words.js";

/**
 * Each tile is one button for good, so it can glide. The board is one stop for Tab, and the arrow
 * keys play, so the tiles are no stops.
 * @param {(tile: number) => void} onPress
 * @returns {(game: Game, showsHint: boolean) => void} Draws a game.
 */
export function createBoard(onPress) {
  const buttons = [1, 2, 3, 4, 5, 6, 7, 8].map((tile) => {
    const button = create("button", { className: "tile", tabIndex: -1, textContent: `${tile}` });
    button.addEventListener("click", () => onPress(tile));
    return { tile, button };
  });
  element("board").append(...buttons.map(({ button }) => button));

  return (game, showsHint) => {
    const hinted = showsHint ? game.bestMoves.map((move) => game.tileMovedBy(move)) : [];
    for (const { tile, button } of buttons) {
      const cell = game.board.indexOf(tile);
      const [row, col] = [Math.floor(cell / 3), cell % 3];
      button.style.setProperty("--row", `${row}`);
      button.style.setProperty("--col", `${col}`);
      button.classList.toggle("placed", game.goal[cell] === tile);
      button.classList.toggle("hinted", hinted.includes(tile));
      button.ariaLabel = `Tile ${tile}, row ${row + 1}, column ${col + 1}`;
      button.ariaDisabled = `${!game.moveOf(tile)}`;
    }
    element("board").ariaLabel = `Board: ${spoken(game.board)}`;
    drawGoal(game.goal);
  };
}

function drawGoal(/** @type {number[]} */ goal) {
  const cells = goal.map((tile) => create("span", { textContent: `${tile || ""}` }));
  element("goal-board").replaceChildren(...cells);
  element("goal-board").ariaLabel = `Goal: ${spoken(goal)}`;
}
