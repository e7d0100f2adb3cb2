// Right click, long press, drag and swipe. A gesture is only previewed until the pointer lifts,
// since until then it may still turn into a scroll.

import { chooseTouchAction } from "./enhance.js";
import { press, previewOfPress } from "./forms.js";
import { listen, runAfter } from "./listeners.js";
import { board, cellAt } from "./page.js";
import { SLIP_PX, cellsBetween, distance } from "./pointer.js";
import { addPreview, removePreviews } from "./preview.js";
import { send } from "./queue.js";
import { isSlip } from "./slips.js";
import { bearingsOf, sweepFrom, toolForSwipe } from "./strokes.js";

/** @typedef {import("./pointer.js").Point} Point */
/**
 * @typedef {object} Gesture
 * @property {HTMLButtonElement} cell Where it began.
 * @property {Point} start
 * @property {Point} last
 * @property {number} startedAt
 * @property {number} [holdTimer]
 * @property {boolean} isHeld It is a long press, or has the right button down.
 * @property {boolean} [hasMoved]
 * @property {boolean} [hasStrayed] It has gone too far for a tap.
 * @property {boolean} [isDrag]
 * @property {Set<HTMLButtonElement>} passed
 * @property {ReturnType<typeof sweepFrom>} sweep What it does if it is a drag.
 * @property {import("./preview.js").Preview} [preview]
 */

const LONG_PRESS_MS = 450;
const SHORTEST_SWIPE_PX = 16;
/** A swipe runs into the next cell, and one as quick as this into the cell after that. */
const FLICK_MS = 200;
const RIGHT_BUTTON = 2;

/** @type {Gesture | null} */
let gesture = null;
let isTouch = false;
let ignoresClick = false;
/** Whether the next `contextmenu` event belongs to a gesture, which makes the move itself. */
let ownsMenu = false;

export function startGestures() {
  listen(window, "pointerdown", beginGesture);
  listen(window, "pointermove", continueGesture);
  listen(window, "pointerup", finishGesture);
  listen(window, "pointercancel", cancelGesture);
  listen(window, "scroll", cancelGesture, { capture: true });
  listen(window, "keydown", () => (ownsMenu = false));
  listen(window.visualViewport ?? window, "resize", chooseTouchAction);
  listen(document, "toggle", chooseTouchAction, { capture: true });
  listen(board(), "touchmove", preventFling, { passive: false });
  listen(document, "contextmenu", replaceContextMenu);
  listen(document, "click", ignoreGestureClick, { capture: true });
}

/** @param {PointerEvent} event */
function beginGesture(event) {
  // A second finger makes it a pinch.
  cancelGesture();
  ignoresClick = ownsMenu = false;
  isTouch = event.pointerType !== "mouse";
  const cell = cellAt(event.target);
  const hasSecondTool = Boolean(board().dataset.second);
  const isHeld = event.button === RIGHT_BUTTON && hasSecondTool;
  if (!cell || (event.button && !isHeld) || !event.isPrimary) return;
  ownsMenu = hasSecondTool && (isHeld || isTouch);
  if (isSlip()) return;
  const start = { x: event.clientX, y: event.clientY };
  const [passed, sweep] = [new Set([cell]), sweepFrom(cell)];
  gesture = { cell, start, last: start, startedAt: event.timeStamp, isHeld, passed, sweep };
  if (isHeld) holdGesture();
  else if (isTouch && hasSecondTool) gesture.holdTimer = runAfter(LONG_PRESS_MS, holdGesture);
}

function holdGesture() {
  if (!gesture) return;
  gesture.isHeld = true;
  setGesturePreview(gesture, previewOfPress(gesture.cell, board().dataset.second));
}

/** @param {PointerEvent} event */
function continueGesture(event) {
  if (!gesture) return;
  const { start, passed } = gesture;
  const point = { x: event.clientX, y: event.clientY };
  gesture.hasMoved = true;
  if (!gesture.hasStrayed && distance(start, point) <= SLIP_PX) return;
  const setsOffDown =
    !gesture.hasStrayed && Math.abs(point.y - start.y) * 2 > Math.abs(point.x - start.x);
  const isScroll = !fingerSweeps() || (setsOffDown && document.body.dataset.sweep === "rows");
  if (isTouch && isScroll) return cancelGesture();
  gesture.hasStrayed = true;
  clearTimeout(gesture.holdTimer);
  if (!board().matches("[data-sweeps]:not(.won)")) return;
  for (const cell of cellsBetween(gesture.last, point)) passed.add(cell);
  gesture.last = point;
  if (!gesture.isDrag && passed.size <= longestSwipe(gesture, event.timeStamp)) return;
  gesture.isDrag = true;
  setGesturePreview(gesture, { cells: [...passed], nextMarks: gesture.sweep.nextMarks });
}

/**
 * How many cells a gesture may pass and still be no drag.
 * @param {Gesture} current
 * @param {number} now
 */
function longestSwipe({ cell, isHeld, startedAt }, now) {
  if (!isTouch || isHeld || !bearingsOf(cell).length) return 1;
  return now - startedAt < FLICK_MS ? 3 : 2;
}

/** @param {PointerEvent} event */
function finishGesture(event) {
  const ended = gesture;
  if (!ended) return;
  const { cell, start, last, passed } = ended;
  endGesture(ended);
  if (ended.isDrag || passed.size > longestSwipe(ended, event.timeStamp)) {
    sendDrag(ended);
  } else if (ended.isHeld) {
    press(cell, board().dataset.second);
  } else if (distance(start, last) >= SHORTEST_SWIPE_PX && bearingsOf(cell).length) {
    const tool = toolForSwipe(cell, start, last);
    if (tool) press(cell, tool);
  } else if (ended.hasMoved && (isTouch ? fingerSweeps() : cellAt(event.target) !== cell)) {
    // The browser may make no click of a tap that has slipped.
    press(cell, event.shiftKey ? board().dataset.shift : undefined);
  } else {
    return;
  }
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
  if (current.preview) removePreviews([current.preview]);
  current.preview = preview;
  if (preview) addPreview(preview);
}

function fingerSweeps() {
  return document.body.dataset.sweep !== "none";
}

/** @param {Gesture} drag */
function sendDrag({ passed, sweep: { action, nextMarks } }) {
  /** @type {import("./server.js").Fields} */
  const fields = [["action", action]];
  for (const cell of passed) fields.push(["mark", cell.value]);
  send({ fields, preview: { cells: [...passed], nextMarks }, keepsFocus: true, isQuick: true });
}

/**
 * Chromium takes a quick drag for a fling, and would spend the next tap on stopping it. Only a
 * drag's first move can be cancelled, and that is before it leaves its cell.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  // On a board that scrolls, a gesture that has strayed and still goes on has set off along a row.
  const isDragging = document.body.dataset.sweep === "any" || gesture?.hasStrayed;
  if (gesture && event.cancelable && isDragging) event.preventDefault();
}

/**
 * The menu key, and a click with Control on a Mac, press with the second tool.
 * @param {MouseEvent} event
 */
function replaceContextMenu(event) {
  const cell = cellAt(event.target);
  const secondTool = board().dataset.second;
  if (ownsMenu || (cell && secondTool)) event.preventDefault();
  if (ownsMenu || !cell || !secondTool) return;
  cancelGesture();
  // Safari follows the menu's event with a click.
  ignoresClick = true;
  press(cell, secondTool);
}

/** @param {MouseEvent} event */
function ignoreGestureClick(event) {
  // A click from the keyboard has no detail, and is never the end of a gesture.
  if (ignoresClick && event.detail && cellAt(event.target)) event.preventDefault();
  ignoresClick = false;
}
