// The cells that a pointer passes over.

import { cellAt } from "./page.js";

/** @typedef {{x: number, y: number}} Point */

/** A tap may slip this far, even over a border. */
export const SLIP_PX = 12;
const SWEEP_STEP_PX = 8;

/**
 * @param {Point} from
 * @param {Point} to
 */
export function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/**
 * A quick drag skips cells between two events, so the line between them is walked.
 * @param {Point} from
 * @param {Point} to
 */
export function cellsBetween(from, to) {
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
