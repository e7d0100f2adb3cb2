// The play area as the server last drew it, without previews or enhancements. A reply leaves out
// what this copy holds already; templates/play/parts.rs writes that form.

import { findAll, playArea } from "./page.js";

/** @type {Element} */
let serverCopy;

/** @param {Document} page The live page, or a reply. */
export function rememberPage(page) {
  const area = /** @type {Element} */ (playArea(page));
  for (const part of findAll("[data-was]", area)) fillIn(part);
  serverCopy = page === document ? document.importNode(area, true) : area;
}

/**
 * Moves in the nodes of the last copy. `patch` knows them again, and passes over them.
 * @param {HTMLElement} part
 */
function fillIn(part) {
  const [old] = findAll(`[data-part="${part.dataset.was}"]`, serverCopy);
  if (part.dataset.part === part.dataset.was) return part.replaceWith(old);
  delete part.dataset.was;
  const gaps = findAll("[data-same]", part);
  const kept = gaps.map((gap) => old.getElementsByTagName(gap.tagName)[Number(gap.dataset.same)]);
  gaps.forEach((gap, index) => gap.replaceWith(kept[index]));
}

export function lastServerCopy() {
  return serverCopy;
}

/** The hashes of the copy's parts, for the field `has`. */
export function heldParts() {
  return findAll("[data-part]", serverCopy)
    .map((part) => part.dataset.part)
    .join(".");
}

export function boardUrl() {
  // The property `action` would be the buttons of that name.
  return serverCopy.querySelector("#board")?.getAttribute("action") ?? "";
}
