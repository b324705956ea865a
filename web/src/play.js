// Connects the player's actions to the game, and redraws after each.
/** @import { Move } from "../../bindings/js/tilebase.js" */
/** @import { Game } from "./game.js" */
import { writeAddress } from "./address.js";
import { createBoard } from "./board.js";
import { createChart } from "./chart.js";
import { element } from "./dom.js";
import { onArrowKey, onSwipe } from "./gestures.js";
import { createMoveLists, revealSolution } from "./moves.js";
import { drawStatus } from "./status.js";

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
  function update({ showsHint = false, isWatching = false } = {}) {
    pause();
    if (isWatching) nextStep = setTimeout(watchStep, STEP_MILLISECONDS);
    writeAddress(game);
    drawBoard(game, showsHint);
    drawStatus(game, { showsHint, isWatching });
    drawMoveLists(game);
    drawChart(game);
  }

  function begin(/** @type {Game} */ next) {
    game = next;
    revealSolution(false);
    update();
  }

  function play(/** @type {Move | undefined} */ move) {
    if (move && game.play(move)) update();
  }

  function undo() {
    game.undo();
    update();
  }

  function watchStep() {
    game.play(game.bestMoves[0], { isHelp: true });
    update({ isWatching: game.distance !== 0 });
  }

  function solveOrPause(/** @type {MouseEvent} */ { detail: clickCount }) {
    // The second half of a double click would take back the first.
    if (clickCount > 1 || !game.distance) return;
    if (nextStep) return update();
    revealSolution(true);
    watchStep();
  }

  onArrowKey(play);
  onSwipe(play);
  element("undo").addEventListener("click", undo);
  element("hint").addEventListener("click", () => update({ showsHint: Boolean(game.distance) }));
  element("watch").addEventListener("click", solveOrPause);
  return { begin, pause };
}
