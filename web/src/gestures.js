// Turns arrow keys, swipes and drags into moves. All push a tile, so the blank goes the other way.
/** @import { Move } from "../../bindings/js/tilebase.js" */
import { element } from "./dom.js";

/** @type {Record<string, Move | undefined>} */
const MOVE_OF_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };
const SWIPE_PIXELS = 24;

export function onArrowKey(/** @type {(move: Move) => void} */ play) {
  addEventListener("keydown", (event) => {
    const move = MOVE_OF_KEY[event.key];
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const isInField = event.target instanceof Element && event.target.matches("input, select");
    if (!move || isShortcut || isInField || !element("board").checkVisibility()) return;
    event.preventDefault();
    play(move);
  });
}

export function onSwipe(/** @type {(move: Move) => void} */ play) {
  const board = element("board");
  /** @type {PointerEvent | undefined} The latest press, if it was on the board. */
  let press;
  let hasSwiped = false;

  addEventListener("pointerdown", (event) => {
    press = event.composedPath().includes(board) ? event : undefined;
    hasSwiped = false;
  });
  addEventListener("pointermove", ({ pointerId, buttons, clientX, clientY }) => {
    if (hasSwiped || pointerId !== press?.pointerId || buttons !== 1) return;
    const [across, along] = [clientX - press.clientX, clientY - press.clientY];
    if (Math.hypot(across, along) < SWIPE_PIXELS) return;
    hasSwiped = true;
    if (Math.abs(across) > Math.abs(along)) play(across > 0 ? "l" : "r");
    else play(along > 0 ? "u" : "d");
  });
  // A dragged mouse still clicks, which would slide the tile back. A key's click has no count.
  board.addEventListener(
    "click",
    (event) => {
      if (hasSwiped && event.detail > 0) event.stopPropagation();
    },
    { capture: true },
  );
}
