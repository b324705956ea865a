// Turns arrow keys and drags into moves. Both push a tile, so the blank goes the other way.
/** @import { Move } from "../../bindings/js/tilebase.js" */
import { element } from "./dom.js";

/** @type {Record<string, Move | undefined>} */
const MOVE_OF_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };
/** A pointer that has gone less far is still in the same place. */
const DRAG_PIXELS = 24;
const DOUBLE_CLICK_MILLISECONDS = 500;

function moveOfKey(/** @type {KeyboardEvent} */ { key, altKey, ctrlKey, metaKey, shiftKey }) {
  return altKey || ctrlKey || metaKey || shiftKey ? undefined : MOVE_OF_KEY[key];
}

/** Whether the middle of every tile can be seen. */
function isBoardInView() {
  const { top, bottom, height } = element("board").getBoundingClientRect();
  return height > 0 && top + height / 6 >= 0 && bottom - height / 6 <= innerHeight;
}

export function onArrowKey(/** @type {(move: Move) => void} */ play) {
  addEventListener("keydown", (event) => {
    const move = moveOfKey(event);
    const { target } = event;
    const isTaken = target instanceof Element && target.matches("input, select, [role=slider]");
    if (!move || isTaken || !isBoardInView()) return;
    event.preventDefault();
    play(move);
  });
}

/** A choice in this menu hands the arrow keys back to the board, unless they are making it. */
export function returnArrowsAfterChoice(/** @type {HTMLSelectElement} */ menu) {
  let isByArrow = false;
  menu.addEventListener("keydown", (event) => (isByArrow = Boolean(moveOfKey(event))));
  menu.addEventListener("keyup", () => (isByArrow = false));
  menu.addEventListener("change", () => {
    if (!isByArrow) element("board").focus({ preventScroll: true });
  });
}

export function onDrag(/** @type {(tile: number, move: Move) => void} */ push) {
  /** @type {PointerEvent | undefined} The latest press. */
  let press;
  let hasDragged = false;

  addEventListener("pointerdown", (event) => {
    press = event;
    hasDragged = false;
  });
  addEventListener("pointermove", ({ pointerId, buttons, clientX, clientY }) => {
    if (hasDragged || pointerId !== press?.pointerId || buttons !== 1) return;
    if (!(press.target instanceof Element && press.target.matches(".tile"))) return;
    const [across, along] = [clientX - press.clientX, clientY - press.clientY];
    if (Math.hypot(across, along) < DRAG_PIXELS) return;
    hasDragged = true;
    const tile = Number(press.target.textContent);
    if (Math.abs(across) > Math.abs(along)) push(tile, across > 0 ? "l" : "r");
    else push(tile, along > 0 ? "u" : "d");
  });
  // A dragged mouse still clicks, which would slide the tile back. A key's click has no count.
  element("board").addEventListener(
    "click",
    (event) => {
      if (hasDragged && event.detail > 0) event.stopPropagation();
    },
    { capture: true },
  );
}

/**
 * These buttons move the page, so the second half of a double click would land on something else.
 * Phones do not count taps, so it is known by its time and place.
 */
export function ignoreSecondClicks(/** @type {string} */ buttons) {
  /** @type {MouseEvent | undefined} */
  let first;

  function screen(/** @type {MouseEvent} */ event) {
    const { type, detail, target, timeStamp, screenX, screenY } = event;
    if (detail === 0) return;
    const isSecond =
      first !== undefined &&
      timeStamp - first.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
      Math.hypot(screenX - first.screenX, screenY - first.screenY) < DRAG_PIXELS;
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else if (type === "click" && target instanceof Element && target.matches(buttons)) {
      first = event;
    }
  }
  // It is the press that moves the focus and opens a menu.
  addEventListener("mousedown", screen, { capture: true });
  addEventListener("click", screen, { capture: true });
}
