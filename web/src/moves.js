// Shows the moves played and the shortest solution as text to copy.
/** @import { Game, Step } from "./game.js" */
import { create, element, select } from "./dom.js";
import { NOTATIONS } from "./notation.js";
import { counted } from "./words.js";

/** @returns {(game: Game) => void} Draws a game's moves. */
export function createMoveLists() {
  const drawPlayed = createList(element("played"));
  const drawWhole = createList(element("solution"));
  const drawRest = createList(element("solution"));

  return (game) => {
    // Counting from the player's own last move keeps the text still while Solve plays it.
    const { lastOwnMove } = game;
    const rest = lastOwnMove > 0 ? game.solutionAfter(lastOwnMove) : [];
    element("solution").hidden = !game.par;
    drawPlayed("played", game.steps);
    drawWhole("from the start", game.solutionAfter(0));
    drawRest(`after move ${lastOwnMove}`, rest, { isHidden: rest.length === 0 });
  };
}

/** The solution stays folded away until it is asked for, so as not to spoil the game. */
export function revealSolution(/** @type {boolean} */ isOpen) {
  element("solution").toggleAttribute("open", isOpen);
}

/** @param {HTMLElement} parent */
function createList(parent) {
  const [heading, code] = [create("h3"), create("code")];
  const copy = create("button", { type: "button", textContent: "Copy", ariaLive: "polite" });
  const list = create("div", { className: "move-list" });
  list.append(heading, code, copy);
  parent.append(list);
  /** @type {Step[]} */
  let shown = [];

  function write() {
    const text = NOTATIONS[select("notation").value](shown);
    copy.ariaDisabled = `${text === ""}`;
    // Writing the same text again would drop the user's selection.
    if (text === code.textContent) return;
    code.textContent = text;
    copy.textContent = "Copy";
  }

  select("notation").addEventListener("change", write);
  copy.addEventListener("click", async () => {
    if (shown.length > 0) copy.textContent = await copyOrSelect(code);
  });
  return (/** @type {string} */ which, /** @type {Step[]} */ steps, { isHidden = false } = {}) => {
    shown = steps;
    list.hidden = isHidden;
    heading.textContent = copy.ariaDescription = `${counted(steps.length, "move")} ${which}`;
    write();
  };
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
