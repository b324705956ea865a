// Loads the table, then starts the game. This is all that embedding the file takes.
import { Table, TableError } from "../../bindings/js/tilebase.js";
import { startApp } from "./app.js";
import { element } from "./dom.js";

async function loadTable() {
  const response = await fetch("../data/3x3.tbl");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return Table.fromBytes(await response.arrayBuffer(), "3x3");
}

function giveUp(/** @type {unknown} */ error) {
  const cause = error instanceof Error ? error.message : error;
  element("notice").textContent = `The game cannot run: ${cause}. Reload the page to try again.`;
  element("notice").hidden = false;
  element("game").hidden = true;
}

// A table with senseless distances shows itself only during play.
addEventListener("error", (event) => {
  if (!(event.error instanceof TableError)) return;
  event.preventDefault();
  giveUp(event.error);
});

try {
  const table = await loadTable();
  element("notice").hidden = true;
  element("game").hidden = false;
  startApp(table);
} catch (error) {
  giveUp(error);
}
