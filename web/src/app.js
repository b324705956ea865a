// Decides which puzzle is on the page: the address's, a typed one, or a shuffled one.
/** @import { Table } from "../../bindings/js/tilebase.js" */
/** @import { Remark } from "./words.js" */
import { readAddress, replayMoves, writeAddress } from "./address.js";
import { remember } from "./choices.js";
import { element, onSubmit } from "./dom.js";
import { connectFields, fillFields, readFields } from "./fields.js";
import { Game } from "./game.js";
import { ignoreSecondClicks } from "./gestures.js";
import { connectControls } from "./play.js";
import { drawStart, offerDepths } from "./shuffle.js";
import { linkStopped, title } from "./words.js";

export function startApp(/** @type {Table} */ table) {
  const controls = connectControls();
  /** @type {Game | undefined} */
  let shown;

  /** A mistyped board stays in its field, beside its error, and gives no game. */
  function gameFromFields({ shuffles = false } = {}) {
    const boards = readFields(table, { ignoresStart: shuffles });
    if (!boards) return null;
    const { goal, start = drawStart(table, goal, shown?.start) } = boards;
    return new Game(table, start, goal);
  }

  /** @param {Game} game @param {Remark} [remark] */
  function show(game, remark) {
    shown = game;
    showDamage(null);
    document.title = title(game);
    fillFields(game.start.join(""), game.goal.join(""));
    offerDepths(game.histogram);
    controls.begin(game, remark);
  }

  function beginNew(/** @type {Game | null} */ game) {
    if (!game) return;
    writeAddress(game, { isNewPuzzle: true });
    show(game);
    element("board").focus({ preventScroll: true });
    element("play").scrollIntoView({ block: "nearest" });
  }

  function showAddress() {
    const { start, goal, moves } = readAddress();
    fillFields(start, goal);
    if (moves && !start) return showDamage("It has moves but no start. Type one and press Set.");
    const game = gameFromFields();
    if (!game) return showDamage("Correct the marked board and press Set.");
    const letter = replayMoves(game);
    show(game, letter ? linkStopped(game, letter) : undefined);
  }

  function openAddress() {
    controls.pause();
    showAddress();
    scrollTo(0, 0);
  }

  connectFields(table);
  remember("depth");
  onSubmit("setup", () => beginNew(gameFromFields()));
  onSubmit("shuffle", () => beginNew(gameFromFields({ shuffles: true })));
  ignoreSecondClicks("form button");
  // Back would otherwise return to where the page was left: at the forms, below the board.
  history.scrollRestoration = "manual";
  addEventListener("popstate", openAddress);
  openAddress();
}

/** A link with a damaged board shows no game at all, since any figure could pass for its answer. */
function showDamage(/** @type {string | null} */ advice) {
  element("damage-advice").textContent = advice;
  element("game").classList.toggle("damaged", advice !== null);
  if (advice !== null) document.title = "A damaged link · tilebase";
}
