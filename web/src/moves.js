// Shows the moves played and the shortest solution as text to copy.
/** @import { Game, Step } from "./game.js" */
import { recall, remember } from "./choices.js";
import { create, element, select } from "./dom.js";
import { returnArrowsAfterChoice } from "./gestures.js";
import { NOTATIONS } from "./notation.js";
import { counted } from "./words.js";

const COPIED_MILLISECONDS = 1500;

/** @returns {(game: Game) => void} Draws a game's moves. */
export function createMoveLists() {
  const menu = select("notation");
  const drawPlayed = createList(element("played"), "played");
  const drawWhole = createList(element("solution"), "from the start");
  const drawRest = createList(element("solution"), "from here");
  /** @type {Game} */
  let game;

  function draw() {
    element("legend").textContent = NOTATIONS[menu.value].legend;
    element("solution").hidden = !game.par && !game.distance;
    drawPlayed(game.steps);
    drawWhole(game.solutionAfter(0), { isHidden: game.par === 0 });
    drawRest(game.solutionAfter(game.played), { isHidden: game.played === 0 });
  }

  menu.value = Object.keys(NOTATIONS).find((name) => name === recall("notation")) ?? menu.value;
  menu.addEventListener("change", draw);
  remember("notation");
  returnArrowsAfterChoice(menu);
  return (next) => {
    game = next;
    draw();
  };
}

/** The solution stays folded away until it is asked for, so as not to spoil the game. */
export function revealSolution(/** @type {boolean} */ isOpen) {
  element("solution").toggleAttribute("open", isOpen);
}

/** @param {HTMLElement} parent @param {string} which */
function createList(parent, which) {
  const [heading, code] = [create("h3"), create("code")];
  const copy = create("button", { type: "button", textContent: "Copy", ariaLive: "polite" });
  const list = create("div", { className: "move-list" });
  list.append(heading, code, copy);
  parent.append(list);

  copy.addEventListener("click", async () => {
    if (code.textContent) acknowledge(copy, await copyOrSelect(code));
  });
  return (/** @type {Step[]} */ steps, { isHidden = false } = {}) => {
    const text = NOTATIONS[select("notation").value].write(steps);
    list.hidden = isHidden;
    heading.textContent = copy.ariaDescription = `${counted(steps.length, "move")} ${which}`;
    copy.ariaDisabled = `${text === ""}`;
    // Writing the same text again would drop the user's selection.
    if (text !== code.textContent) code.textContent = text;
  };
}

/** @type {{ button: HTMLElement, timer: number } | undefined} */
let acknowledged;

/** Only the last button pressed says what it did, and briefly. */
function acknowledge(/** @type {HTMLElement} */ button, /** @type {string} */ word) {
  if (acknowledged) acknowledged.button.textContent = "Copy";
  clearTimeout(acknowledged?.timer);
  button.textContent = word;
  const timer = setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
  acknowledged = { button, timer };
}

/** Tells which it did. A page served over plain HTTP has no clipboard, except on localhost. */
async function copyOrSelect(/** @type {HTMLElement} */ code) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    return "Selected";
  }
}
