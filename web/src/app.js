// Connects the player's actions to the game, and redraws after each.
/** @import { Move, Table } from "../../bindings/js/tilebase.js" */
import { readAddress, writeAddress } from "./address.js";
import { createBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { element, input, onSubmit } from "./dom.js";
import { fillFields, limitDepth, readDepth, readField, showDepth } from "./forms.js";
import { Game } from "./game.js";
import { onArrowKey, onSwipe } from "./gestures.js";
import { drawStatus } from "./status.js";

const DEFAULT_GOAL = "123456780";
const STEP_MILLISECONDS = 350;

export function startApp(/** @type {Table} */ table) {
  let game = shuffled(table.parse(DEFAULT_GOAL));
  /** @type {number | undefined} Set while the solution plays. */
  let nextStep;
  const drawBoard = createBoard((tile) => play(game.moveOf(tile)));

  function shuffled(/** @type {number[]} */ goal) {
    return new Game(table, table.sample(readDepth(), goal) ?? goal, goal);
  }

  /** Any redraw stops a playing solution, unless it asks for the next step. */
  function draw({ showsHint = false, isWatching = false } = {}) {
    clearTimeout(nextStep);
    nextStep = isWatching ? setTimeout(watchStep, STEP_MILLISECONDS) : undefined;
    drawBoard(game, showsHint);
    drawStatus(game, { showsHint, isWatching });
    drawChart(game);
  }

  function showPosition({ isWatching = false } = {}) {
    draw({ isWatching });
    writeAddress(game.board, game.goal);
  }

  function begin(/** @type {Game} */ next) {
    game = next;
    fillFields(game);
    limitDepth(game);
    showPosition();
  }

  function play(/** @type {Move | undefined} */ move) {
    if (move && game.play(move)) showPosition();
  }

  function watchStep() {
    if (!game.distance) return;
    game.play(game.bestMoves[0]);
    showPosition({ isWatching: game.distance > 0 });
  }

  function undo() {
    game.undo();
    showPosition();
  }

  /** A mistyped board stays in its field, beside its error, and the game stays as it was. */
  function beginTyped() {
    const [start, goal] = [readField(table, "start"), readField(table, "goal")];
    if (start && goal) begin(new Game(table, start, goal));
    return Boolean(start && goal);
  }

  function beginFromAddress() {
    const { start, goal } = readAddress();
    input("goal").value = goal ?? DEFAULT_GOAL;
    game = shuffled(readField(table, "goal") ?? game.goal);
    input("start").value = start ?? game.board.join("");
    if (beginTyped()) return;
    limitDepth(game);
    draw();
    // On a phone the error is below the fold, and the stand-in game must not pass for the link's.
    element("setup").scrollIntoView({ block: "nearest" });
  }

  const revealBoard = () => element("score").scrollIntoView({ block: "nearest" });

  onArrowKey(play);
  onSwipe(play);
  element("undo").addEventListener("click", undo);
  element("hint").addEventListener("click", () => draw({ showsHint: Boolean(game.distance) }));
  element("watch").addEventListener("click", () => (nextStep ? draw() : watchStep()));
  element("depth").addEventListener("input", showDepth);
  onSubmit("shuffle", () => {
    begin(shuffled(game.goal));
    revealBoard();
  });
  onSubmit("setup", () => beginTyped() && revealBoard());
  beginFromAddress();
}
