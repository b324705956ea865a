// Turns arrow keys and swipes into moves. Both push a tile, so the blank goes the other way.
/** @import { Move } from "../../bindings/js/tilebase.js" */
import { element } from "./dom.js";

/** @type {Record<string, Move | undefined>} */
const MOVE_OF_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };
const SWIPE_PIXELS = 24;

export function onArrowKey(/** @type {(move: Move) => void} */ play) {
  addEventListener("keydown", (event) => {
    const move = MOVE_OF_KEY[event.key];
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!move || isShortcut || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    play(move);
  });
}

export function onSwipe(/** @type {(move: Move) => void} */ play) {
  /** @type {PointerEvent | undefined} */
  let down;
  element("board").addEventListener("pointerdown", (event) => (down = event));
  element("board").addEventListener("pointerup", (up) => {
    // A dragged mouse still clicks, which would make a second move.
    if (up.pointerType === "mouse" || up.pointerId !== down?.pointerId) return;
    const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
    if (Math.hypot(across, along) < SWIPE_PIXELS) return;
    if (Math.abs(across) > Math.abs(along)) play(across > 0 ? "l" : "r");
    else play(along > 0 ? "u" : "d");
  });
}
