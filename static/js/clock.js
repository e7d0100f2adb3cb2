// Splits the time since the page loaded into seen and unseen, and keeps the shown clock going.

import { listen, repeatEvery } from "./listeners.js";
import { byId } from "./page.js";

const TICK_MS = 250;
/** A longer gap between two ticks means that the device was asleep. */
const LONGEST_TICK_MS = 10000;

const elapsed = { seenMs: 0, unseenMs: 0 };
/** By `Date`, since `performance.now` stops during sleep on some systems. */
let measuredAt = 0;
let wasHidden = false;
/** What `elapsed.seenMs` was when the server's reading arrived. */
let seenAtReading = 0;

export function startClock() {
  // A tab that is opened in the background, or prerendered, may wait long before this runs.
  wasHidden = document.hidden;
  measuredAt = Date.now() - (wasHidden ? Math.round(performance.now()) : 0);
  listen(document, "visibilitychange", measureTime);
  repeatEvery(TICK_MS, drawClock);
}

export function measureTime() {
  const now = Date.now();
  const passed = Math.max(0, now - measuredAt);
  if (wasHidden || passed > LONGEST_TICK_MS) elapsed.unseenMs += passed;
  else elapsed.seenMs += passed;
  measuredAt = now;
  wasHidden = document.hidden;
  return elapsed;
}

/** Counts on from the reading that the page now holds. */
export function syncClock() {
  seenAtReading = measureTime().seenMs;
}

function drawClock() {
  const sinceReading = measureTime().seenMs - seenAtReading;
  const clock = byId("clock");
  if (!clock?.dataset.ms) return;
  const digits = clockDigits(Number(clock.dataset.ms) + sinceReading);
  if (clock.textContent !== digits) clock.textContent = digits;
}

/**
 * "0:07", "12:34", "1:02:03".
 * @param {number} ms
 */
function clockDigits(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  /** @param {number} count */
  const twoDigits = (count) => String(count % 60).padStart(2, "0");
  const larger = hours ? [hours, twoDigits(minutes)] : [minutes];
  return [...larger, twoDigits(seconds)].join(":");
}
