// What a pointer's path over the board means: a drag along cells, or a swipe that points one.

import { chosenTool } from "./forms.js";
import { board, findAll } from "./page.js";

/** @typedef {import("./pointer.js").Point} Point */

/**
 * A drag clears if it starts on a cell that clearing would change.
 * @param {HTMLElement} cell
 * @returns {{action: string, nextMarks: string}}
 */
export function sweepFrom({ dataset: { v: mark } }) {
  const [setting, clearing = ""] = (board().dataset.sweeps ?? "").split(" ");
  return (clearing[Number(mark)] ?? mark) === mark
    ? { action: "cross", nextMarks: setting }
    : { action: "uncross", nextMarks: clearing };
}

/**
 * The way that a cell faces with each mark, in eighths of a circle; none if it cannot be swiped.
 * @param {HTMLElement} cell
 */
export function bearingsOf(cell) {
  const bearings = [...(cell.parentElement?.dataset.faces ?? "")].map(Number);
  const canSwipe = Number(cell.dataset.v) in bearings && chosenTool() !== board().dataset.second;
  return canSwipe ? bearings : [];
}

/**
 * The tool that makes a cell face most nearly along a swipe; none if it does already.
 * @param {HTMLElement} cell
 * @param {Point} from
 * @param {Point} to
 */
export function toolForSwipe(cell, from, to) {
  const angle = Math.atan2(to.x - from.x, from.y - to.y);
  const fits = bearingsOf(cell).map((bearing) => Math.cos(angle - (bearing * Math.PI) / 4));
  const wanted = String(fits.indexOf(Math.max(...fits)));
  const mark = Number(cell.dataset.v);
  return findAll("[name=tool]").find(({ dataset }) => dataset.next?.[mark] === wanted)?.value;
}
