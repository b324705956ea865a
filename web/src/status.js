// Shows the score and the message, and enables the buttons that make sense.
/** @import { Game } from "./game.js" */
/** @import { Remark } from "./words.js" */
import { element } from "./dom.js";
import { score, spoken } from "./words.js";

/** @param {Game} game @param {Remark} remark @param {boolean} isWatching */
export function drawStatus(game, { text, tone }, isWatching) {
  const [figure, unit] = score(game);
  element("distance").textContent = figure;
  element("distance-unit").textContent = unit;
  element("message").textContent = text;
  element("message").dataset.tone = tone;
  // Speech would fall far behind a playing solution, so only its end is announced.
  if (!isWatching) {
    element("announcement").textContent =
      `${figure} ${unit}. ${text} Board: ${spoken(game.board)}.`;
  }

  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  element("undo").ariaDisabled = `${game.played === 0}`;
  element("hint").ariaDisabled = element("watch").ariaDisabled = `${!game.distance}`;
  element("watch").textContent = isWatching ? "Pause" : "Solve";
}
