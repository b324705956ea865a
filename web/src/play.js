// Connects the player's actions to the game, and redraws after each.
/** @import { Move } from "../../bindings/js/tilebase.js" */
/** @import { Game } from "./game.js" */
/** @import { Remark } from "./words.js" */
import { writeAddress } from "./address.js";
import { createBoard } from "./board.js";
import { createChart } from "./chart.js";
import { element } from "./dom.js";
import { onArrowKey, onDrag } from "./gestures.js";
import { createMoveLists, revealSolution } from "./moves.js";
import { drawStatus } from "./status.js";
import { advice, undone, verdict } from "./words.js";

const STEP_MILLISECONDS = 350;

export function connectControls() {
  /** @type {Game} The controls are out of sight until there is one. */
  let game;
  /** @type {number | undefined} Set while the solution plays. */
  let nextStep;
  const drawBoard = createBoard((tile) => play(game.moveOf(tile)));
  const drawChart = createChart();
  const drawMoveLists = createMoveLists();

  function pause() {
    clearTimeout(nextStep);
    nextStep = undefined;
  }

  /** Any update stops a playing solution, unless it asks for the next step. */
  function update({ remark = verdict(game), showsHint = false, isWatching = false } = {}) {
    pause();
    if (isWatching) nextStep = setTimeout(watchStep, STEP_MILLISECONDS);
    writeAddress(game);
    drawBoard(game, showsHint);
    drawStatus(game, remark, isWatching);
    drawMoveLists(game);
    drawChart(game);
  }

  /** @param {Game} next @param {Remark} [remark] */
  function begin(next, remark) {
    game = next;
    revealSolution(false);
    update({ remark });
  }

  function play(/** @type {Move | undefined} */ move) {
    if (move && game.play(move)) update();
  }

  function undo() {
    if (game.played === 0) return;
    game.undo();
    update({ remark: undone(game) });
  }

  function hint() {
    if (game.distance) update({ remark: advice(game), showsHint: true });
  }

  function watchStep() {
    game.play(game.bestMoves[0], { isHelp: true });
    update({ isWatching: game.distance !== 0 });
  }

  function solveOrPause() {
    if (!game.distance) return;
    if (nextStep) return update();
    revealSolution(true);
    watchStep();
  }

  onArrowKey(play);
  onDrag((tile, move) => {
    if (game.moveOf(tile) === move) play(move);
  });
  element("undo").addEventListener("click", undo);
  element("hint").addEventListener("click", hint);
  element("watch").addEventListener("click", solveOrPause);
  return { begin, pause };
}
