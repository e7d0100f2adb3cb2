// Dragging over an editor's cells. Nothing is sent until the pointer lifts, since until then a
// finger may yet turn out to be scrolling.

import { enhanceEditor, sendEdit, showPending } from "./editor-queue.js";
import { listen } from "./listeners.js";
import { cellAt } from "./page.js";
import { SLIP_PX, cellsBetween, distance } from "./pointer.js";
import { isSlip } from "./slips.js";

/** @typedef {import("./pointer.js").Point} Point */

/** @type {{start: Point, last: Point, path: HTMLButtonElement[]} | null} */
let drag = null;
let followsDrag = false;

export function startDragging() {
  listen(window, "pointerdown", (event) => {
    // A second finger makes it a pinch.
    endDrag();
    followsDrag = false;
    const cell = cellAt(event.target);
    const scrolls = event.pointerType !== "mouse" && document.body.dataset.sweep === "none";
    if (!cell || event.button || !event.isPrimary || scrolls || isSlip()) return;
    const start = { x: event.clientX, y: event.clientY };
    drag = { start, last: start, path: [cell] };
  });
  listen(window, "pointermove", continueDrag);
  listen(window, "pointerup", () => {
    const path = drag?.path ?? [];
    endDrag();
    if (path.length < 2) return;
    followsDrag = true;
    const names = path.map((cell) => cell.value).join(" ");
    sendEdit([["drag", names]], { cells: path, keepsFocus: true });
  });
  listen(window, "pointercancel", endDrag);
  listen(window, "scroll", endDrag, { capture: true });
  listen(window.visualViewport ?? window, "resize", enhanceEditor);
  // Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
  listen(document, "touchmove", keepFromFling, { passive: false });
  listen(document, "click", ignoreClickOfDrag, { capture: true });
}

/** @param {PointerEvent} event */
function continueDrag(event) {
  const point = { x: event.clientX, y: event.clientY };
  if (!drag || (drag.path.length === 1 && distance(drag.start, point) <= SLIP_PX)) return;
  const setsOffDown =
    drag.last === drag.start &&
    Math.abs(point.y - drag.start.y) * 2 > Math.abs(point.x - drag.start.x);
  if (setsOffDown && event.pointerType !== "mouse") return endDrag();
  for (const cell of cellsBetween(drag.last, point)) {
    if (cell !== drag.path[drag.path.length - 1]) drag.path.push(cell);
  }
  drag.last = point;
  if (drag.path.length > 1) showPending(drag.path);
}

function endDrag() {
  if (drag) showPending([]);
  drag = null;
}

/** @param {TouchEvent} event */
function keepFromFling(event) {
  if (drag && drag.last !== drag.start && event.cancelable) event.preventDefault();
}

/** @param {MouseEvent} event */
function ignoreClickOfDrag(event) {
  // A click from the keyboard has no detail, and is never the end of a drag.
  if (followsDrag && event.detail && cellAt(event.target)) event.preventDefault();
  followsDrag = false;
}
