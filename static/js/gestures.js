// Right click, long press and dragging. A gesture is only previewed until the pointer lifts, since
// until then it may still turn into a scroll.

import { chooseTouchAction } from "./enhance.js";
import { press, previewOfPress } from "./forms.js";
import { listen, runAfter } from "./listeners.js";
import { board, cellAt } from "./page.js";
import { addPreview, removePreview } from "./preview.js";
import { send } from "./queue.js";

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Gesture
 * @property {HTMLButtonElement} cell Where it began.
 * @property {Point} start
 * @property {Point} last
 * @property {number} [holdTimer]
 * @property {boolean} [isHeld] It has become a long press.
 * @property {Set<HTMLButtonElement>} swept The cells that a drag has passed over.
 * @property {boolean} clears A drag from a cross clears crosses, and any other makes them.
 * @property {import("./preview.js").Preview} [preview]
 */

const LONG_PRESS_MS = 450;
/** A finger that strays further is not holding still. */
const HOLD_RADIUS_PX = 10;
/** A finger that lands this soon after a scroll is stopping it. */
const SCROLL_SETTLE_MS = 100;
const SWEEP_STEP_PX = 8;

/** @type {Gesture | null} */
let gesture = null;
let isTouch = false;
let ignoresClick = false;
let scrolledAt = -Infinity;

export function startGestures() {
  listen(window, "pointerdown", beginGesture);
  listen(window, "pointermove", continueGesture);
  listen(window, "pointerup", finishGesture);
  listen(window, "pointercancel", cancelGesture);
  listen(window, "scroll", noteScroll, { capture: true });
  listen(window.visualViewport ?? window, "resize", chooseTouchAction);
  listen(board(), "touchmove", preventFling, { passive: false });
  listen(board(), "contextmenu", pressWithSecondTool);
  listen(document, "click", ignoreGestureClick, { capture: true });
}

/** @param {PointerEvent} event */
function beginGesture(event) {
  // A second finger makes it a pinch.
  cancelGesture();
  ignoresClick = false;
  isTouch = event.pointerType !== "mouse";
  const cell = cellAt(event.target);
  if (!cell || event.button || !event.isPrimary) return;
  const start = { x: event.clientX, y: event.clientY };
  const clears = cell.dataset.v === sweptMarks().cross;
  gesture = { cell, start, last: start, swept: new Set(), clears };
  if (isTouch && board().dataset.second && event.timeStamp - scrolledAt > SCROLL_SETTLE_MS) {
    gesture.holdTimer = runAfter(LONG_PRESS_MS, holdGesture);
  }
}

function holdGesture() {
  if (!gesture) return;
  gesture.isHeld = true;
  setGesturePreview(gesture, previewOfPress(gesture.cell, board().dataset.second));
}

/** @param {PointerEvent} event */
function continueGesture(event) {
  if (!gesture) return;
  const { cell, start, last, swept } = gesture;
  const point = { x: event.clientX, y: event.clientY };
  const hasStrayed = distance(start, point) > HOLD_RADIUS_PX;
  gesture.last = point;
  if (hasStrayed) clearTimeout(gesture.holdTimer);
  if (isTouch && !fingerSweeps()) {
    if (hasStrayed) cancelGesture();
    return;
  }
  if (!board().matches("[data-sweeps]:not(.won)")) return;
  const others = cellsBetween(last, point).filter((other) => other !== cell);
  if (!others.length) return;
  clearTimeout(gesture.holdTimer);
  for (const each of [cell, ...others]) swept.add(each);
  setGesturePreview(gesture, previewOfSweep(gesture));
}

function finishGesture() {
  const ended = gesture;
  if (!ended) return;
  endGesture(ended);
  if (ended.swept.size) sendSweep(ended);
  else if (ended.isHeld) press(ended.cell, board().dataset.second);
  else return;
  ignoresClick = true;
}

function cancelGesture() {
  if (!gesture) return;
  ignoresClick = Boolean(gesture.preview);
  endGesture(gesture);
}

/** @param {Gesture} ended */
function endGesture(ended) {
  gesture = null;
  clearTimeout(ended.holdTimer);
  setGesturePreview(ended, undefined);
}

/**
 * @param {Gesture} current
 * @param {import("./preview.js").Preview | undefined} preview
 */
function setGesturePreview(current, preview) {
  if (current.preview) removePreview(current.preview);
  current.preview = preview;
  if (preview) addPreview(preview);
}

/** @param {Event} event */
function noteScroll(event) {
  scrolledAt = event.timeStamp;
  cancelGesture();
}

function fingerSweeps() {
  return document.body.matches(".sweeping");
}

/** The two marks that a drag changes between. */
function sweptMarks() {
  const [blank, cross] = board().dataset.sweeps ?? "";
  return { blank, cross };
}

/**
 * @param {Gesture} drag
 * @returns {import("./preview.js").Preview}
 */
function previewOfSweep({ swept, clears }) {
  const { blank, cross } = sweptMarks();
  const [from, to] = clears ? [cross, blank] : [blank, cross];
  return { cells: [...swept], change: (mark) => (mark === from ? to : mark) };
}

/** @param {Gesture} drag */
function sendSweep(drag) {
  /** @type {import("./server.js").Fields} */
  const fields = [["action", drag.clears ? "uncross" : "cross"]];
  for (const cell of drag.swept) fields.push(["mark", cell.value]);
  send({ fields, preview: previewOfSweep(drag), keepsFocus: true });
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/**
 * A quick drag skips cells between two events, so the line between them is walked.
 * @param {Point} from
 * @param {Point} to
 */
function cellsBetween(from, to) {
  const steps = Math.ceil(distance(from, to) / SWEEP_STEP_PX);
  const cells = [];
  for (let step = 1; step <= steps; step++) {
    const x = from.x + ((to.x - from.x) * step) / steps;
    const y = from.y + ((to.y - from.y) * step) / steps;
    const cell = cellAt(document.elementFromPoint(x, y));
    if (cell) cells.push(cell);
  }
  return cells;
}

/**
 * Chromium takes a quick drag for a fling, and would spend the next tap on stopping it. Only a
 * drag's first move can be cancelled, and that is before it leaves its cell.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  if (gesture && event.cancelable && fingerSweeps()) event.preventDefault();
}

/** @param {MouseEvent} event */
function pressWithSecondTool(event) {
  const cell = cellAt(event.target);
  const secondTool = board().dataset.second;
  if (!cell || !secondTool) return;
  event.preventDefault();
  // A phone sends this too during a long press, which has its own timer.
  if (!isTouch) press(cell, secondTool);
}

/** @param {MouseEvent} event */
function ignoreGestureClick(event) {
  // A click from the keyboard has no detail, and is never the end of a gesture.
  if (ignoresClick && event.detail && cellAt(event.target)) event.preventDefault();
  ignoresClick = false;
}
