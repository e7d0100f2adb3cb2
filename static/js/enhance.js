// Adds what the server's markup leaves out, at load and after every patch.

import { gridTables, markGrids } from "./grid.js";
import { board, byId, commandBox } from "./page.js";

/** A taller board leaves too little of the screen to scroll the page by. */
const LARGEST_SCREEN_SHARE = 0.7;

export function enhance() {
  markGrids();
  chooseTouchAction();
  byId("copy")?.removeAttribute("hidden");
  // The live region gives the reply, and it must be heard only once.
  commandBox().removeAttribute("aria-describedby");
}

/** A finger that moves over the board marks cells only where it can have no need to scroll. */
export function chooseTouchAction() {
  const tables = gridTables();
  const canSweep = "sweeps" in board().dataset && tables.length === 1 && fitsScreen(tables[0]);
  document.body.classList.toggle("sweeping", canSweep);
}

/** @param {HTMLElement} table */
function fitsScreen(table) {
  const frame = table.parentElement ?? table;
  const isZoomedIn = (window.visualViewport?.scale ?? 1) > 1.01;
  return (
    !isZoomedIn &&
    table.offsetWidth <= Math.min(innerWidth, frame.clientWidth + 1) &&
    table.offsetHeight <= Math.min(LARGEST_SCREEN_SHARE * innerHeight, frame.clientHeight + 1)
  );
}
