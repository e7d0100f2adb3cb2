// Adds what the server's markup leaves out, at load and after every patch.

import { gridTables, markGrids } from "./grid.js";
import { board, commandBox, findAll } from "./page.js";

export function enhance() {
  markGrids();
  chooseTouchAction();
  // In a toolbar a screen reader passes the keys on. NVDA does so for no button that is only in a grid.
  for (const group of findAll("[role=group][tabindex]")) group.setAttribute("role", "toolbar");
  for (const table of gridTables()) table.closest(".stage")?.setAttribute("role", "toolbar");
  // The script knows a double tap by itself, and these would take taps that are meant.
  for (const guard of findAll(".map .guard")) guard.remove();
  // The live region gives the reply, and it must be heard only once.
  commandBox().removeAttribute("aria-describedby");
}

/** A finger that moves over the board marks cells only in a direction in which nothing scrolls. */
export function chooseTouchAction() {
  const isZoomedIn = (window.visualViewport?.scale ?? 1) > 1.01;
  let [across, down] = [isZoomedIn || !board().dataset.sweeps, false];
  for (const table of gridTables()) {
    for (let frame = table.parentElement; frame; frame = frame.parentElement) {
      const canScroll =
        !frame.parentElement || /auto|scroll/.test(getComputedStyle(frame).overflow);
      if (canScroll && frame.scrollWidth > frame.clientWidth + 1) across = true;
      if (canScroll && frame.scrollHeight > frame.clientHeight + 1) down = true;
    }
  }
  document.body.dataset.sweep = across ? "none" : down ? "rows" : "any";
}
