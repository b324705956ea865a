// Keeps the position in the URL, so that it can be shared.

/** The boards as text, which anyone may have written. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  return { start: query.get("start"), goal: query.get("goal") };
}

/** @param {number[]} board @param {number[]} goal */
export function writeAddress(board, goal) {
  try {
    history.replaceState(null, "", `?start=${board.join("")}&goal=${goal.join("")}`);
  } catch {
    // Safari refuses rapid changes of address. A later move catches up.
  }
}
