// Decides which puzzle is on the page: the address's, a typed one, or a shuffled one.
/** @import { Table } from "../../bindings/js/tilebase.js" */
import { readBoards, replayMoves, writeAddress } from "./address.js";
import { element, onSubmit } from "./dom.js";
import { fillField, offerDepths, readDepth, readField } from "./forms.js";
import { Game } from "./game.js";
import { connectControls } from "./play.js";

const DEFAULT_GOAL = "123456780";

export function startApp(/** @type {Table} */ table) {
  const controls = connectControls();

  /** A mistyped board stays in its field, beside its error, and gives no game. */
  function typedGame() {
    const [start, goal] = [readField(table, "start"), readField(table, "goal")];
    return start && goal && new Game(table, start, goal);
  }

  function shuffledGame() {
    const goal = readField(table, "goal");
    if (!goal) return null;
    offerDepths(table.histogram(goal));
    return new Game(table, table.sample(readDepth(), goal) ?? goal, goal);
  }

  function show(/** @type {Game} */ game) {
    showDamage(null);
    fillField("start", game.start.join(""));
    fillField("goal", game.goal.join(""));
    offerDepths(game.histogram);
    controls.begin(game);
  }

  function beginNew(/** @type {Game | null} */ game) {
    if (!game) return;
    writeAddress(game, { isNewPuzzle: true });
    show(game);
    element("board").focus({ preventScroll: true });
    element("play").scrollIntoView({ block: "nearest" });
  }

  function openAddress() {
    controls.pause();
    const { start, goal } = readBoards();
    fillField("start", start ?? "");
    fillField("goal", goal ?? DEFAULT_GOAL);
    const game = start === null ? shuffledGame() : typedGame();
    if (!game) return showDamage("Correct the marked board and press Set.");
    const fault = replayMoves(game);
    if (fault) return showDamage(`${fault} Press Set to play its puzzle from the start.`);
    show(game);
  }

  onSubmit("setup", () => beginNew(typedGame()));
  onSubmit("shuffle", () => beginNew(shuffledGame()));
  addEventListener("popstate", openAddress);
  openAddress();
}

/** A damaged link shows no game at all, since any figure could pass for its answer. */
function showDamage(/** @type {string | null} */ advice) {
  element("damage-advice").textContent = advice;
  element("game").classList.toggle("damaged", advice !== null);
}
