// Keeps the choices of the page's menus from one visit to the next.
import { select } from "./dom.js";

/** Stores each choice that the player makes in a menu. */
export function remember(/** @type {string} */ id) {
  select(id).addEventListener("change", () => {
    try {
      localStorage.setItem(`tilebase-${id}`, select(id).value);
    } catch {
      // Where storage is forbidden or full, a choice lasts for this visit.
    }
  });
}

export function recall(/** @type {string} */ id) {
  try {
    return localStorage.getItem(`tilebase-${id}`);
  } catch {
    return null;
  }
}
