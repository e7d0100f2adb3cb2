// Splits the time since the page loaded into play, waiting and time out of view, and keeps the
// shown clock going.

import { handOver } from "./leaving.js";
import { listen, repeatEvery } from "./listeners.js";
import { byId, findAll } from "./page.js";

const TICK_MS = 250;
/** A longer gap between two ticks means that the device was asleep. */
const LONGEST_TICK_MS = 10000;

/** `playedMs` is the part of `seenMs` in which the player was not waiting for the server. */
const elapsed = { seenMs: 0, unseenMs: 0, playedMs: 0 };
/** By `Date`, since `performance.now` stops during sleep on some systems. */
let measuredAt = 0;
let wasHidden = false;
/**
 * While a move has had no reply: the time in view since the latest one.
 * @type {number | null}
 */
let waitedMs = null;
/** How much of `elapsed.playedMs` the page's reading holds. */
let playedAtReading = 0;

export function startClock() {
  // A tab that is opened in the background, or prerendered, may wait long before this runs.
  wasHidden = document.hidden;
  measuredAt = Date.now() - (wasHidden ? Math.round(performance.now()) : 0);
  listen(document, "visibilitychange", measureTime);
  repeatEvery(TICK_MS, drawClock);
  // A newcomer's form has a nonce, and the server keeps no time for a newcomer who only looks.
  if (!findAll("[name=nonce]").length) keepClockOverReload();
}

/**
 * The server hears of a board with no move only as its page is left, which is after a reload has
 * been drawn. So the tab hands the reading from one page to the next.
 */
function keepClockOverReload() {
  const kept = handOver("clock", shownMs);
  if (byId("clock")?.dataset.ms === "0") playedAtReading = -kept;
  drawClock();
}

export function measureTime() {
  const now = Date.now();
  const passed = Math.max(0, now - measuredAt);
  if (wasHidden || passed > LONGEST_TICK_MS) {
    elapsed.unseenMs += passed;
  } else {
    elapsed.seenMs += passed;
    if (waitedMs === null) elapsed.playedMs += passed;
    else waitedMs += passed;
  }
  measuredAt = now;
  wasHidden = document.hidden;
  return elapsed;
}

/** At each move. A player who makes one before the last is answered was playing, not waiting. */
export function startWaiting() {
  measureTime().playedMs += waitedMs ?? 0;
  waitedMs = 0;
}

export function stopWaiting() {
  measureTime();
  waitedMs = null;
}

/**
 * Counts on from the reading that the page now holds.
 * @param {number} playedMs The play that the server had been told of when it took that reading.
 */
export function syncClock(playedMs) {
  playedAtReading = playedMs;
  drawClock();
}

/** What the clock should show now, or `null` if it is not running. */
function shownMs() {
  const sinceReading = measureTime().playedMs - playedAtReading;
  const reading = byId("clock")?.dataset.ms;
  return reading ? Number(reading) + sinceReading : null;
}

function drawClock() {
  const [ms, clock] = [shownMs(), byId("clock")];
  if (ms === null || !clock) return;
  const digits = clockDigits(ms);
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
