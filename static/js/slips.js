// Drops presses that were not meant: a touch that stops a scroll, the second half of a double tap,
// and the repeats of a held Enter.

import { listen } from "./listeners.js";
import { GRID_CELL } from "./page.js";
import { distance } from "./pointer.js";

/** These stay where they are, and two quick presses of them mean two. */
const REPEATABLE = `${GRID_CELL}, #undo, #redo, [name=shift], [name=step], input, textarea, .switch, td label, .animal`;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;
/** A finger that lands this soon after a scroll is stopping it. */
const SCROLL_SETTLE_MS = 100;
/** A later click is not the finger's, and may be a screen reader's. */
const LONGEST_TAP_MS = 1000;

let lastTouch = { x: 0, y: 0, at: -Infinity, repeats: false };
/** The last two presses are not both on something repeatable. */
let mayBeEcho = false;
/** A finger has scrolled since the last press. A scroll by the script makes no touch a slip. */
let wasFlung = false;
let glidedAt = -Infinity;
let hasSlipped = false;

/** Whether the pointer that is down is to do nothing. */
export function isSlip() {
  return hasSlipped;
}

export function startDroppingSlips() {
  const early = { capture: true };
  listen(window, "pointerdown", judgeTouch, early);
  listen(window, "pointercancel", () => (wasFlung = true));
  listen(window, "scroll", noteGlide, early);
  // This one would move the focus.
  listen(window, "mousedown", dropSlip, early);
  listen(window, "click", dropSlip, early);
  listen(window, "keydown", dropHeldEnter, early);
}

/** @param {PointerEvent} event */
function judgeTouch({ clientX: x, clientY: y, timeStamp: at, target, pointerType }) {
  const repeats = Boolean(/** @type {Element} */ (target).closest(REPEATABLE));
  const touch = { x, y, at, repeats };
  const isDouble = at - lastTouch.at < DOUBLE_TAP_MS && distance(touch, lastTouch) < DOUBLE_TAP_PX;
  mayBeEcho = !(repeats && lastTouch.repeats);
  if (pointerType === "mouse") hasSlipped = wasFlung = false;
  else hasSlipped = (isDouble && mayBeEcho) || at - glidedAt < SCROLL_SETTLE_MS;
  lastTouch = touch;
}

/** @param {Event} event */
function noteGlide({ timeStamp }) {
  if (!wasFlung) return;
  glidedAt = timeStamp;
  // The page may hear of a glide only after the finger has landed.
  hasSlipped = true;
}

/** @param {MouseEvent} event */
function dropSlip(event) {
  const target = /** @type {Element} */ (event.target);
  // The system counts a mouse's clicks, and a double click on words still selects them.
  const isEcho = event.detail > 1 && mayBeEcho && target.closest("button, a, summary, [for], .map");
  const endsSlip = hasSlipped && event.timeStamp - lastTouch.at < LONGEST_TAP_MS;
  // A click from the keyboard has no detail.
  if (event.detail && (endsSlip || isEcho)) event.preventDefault();
  else wasFlung = false;
}

/** @param {KeyboardEvent} event */
function dropHeldEnter(event) {
  const repeats = /** @type {Element} */ (event.target).matches(
    "#undo, #redo, [name=shift], textarea",
  );
  if (event.repeat && event.key === "Enter" && !repeats) event.preventDefault();
}
