// Finds the parts of a board's page.

/** The cells of a grid. Other buttons, such as a clue's tick, also have the name `cell`. */
export const GRID_CELL = "table button[name=cell]";
export const CHOSEN_VIEW = "[name=viewpoint]:checked";

/** @param {string} id */
export function byId(id) {
  return document.getElementById(id);
}

/** The form of a board, or of an editor. */
export function board() {
  return /** @type {HTMLFormElement} */ (byId("board") ?? byId("draft"));
}

export function commandBox() {
  return /** @type {HTMLInputElement} */ (byId("command"));
}

/**
 * The part of a page that a move can change, if the page is a board's.
 * @param {Document} page
 */
export function playArea(page) {
  return page.querySelector(".play");
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function findAll(selector, root = board()) {
  return /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The grid cell that holds an event's target.
 * @param {EventTarget | null} target
 * @returns {HTMLButtonElement | null}
 */
export function cellAt(target) {
  return target instanceof Element ? target.closest(GRID_CELL) : null;
}

/**
 * @param {string} id
 * @param {Document} page
 */
export function textOf(id, page) {
  return page.getElementById(id)?.textContent.trim() ?? "";
}

/** @param {HTMLElement | null} target */
export function moveFocus(target) {
  target?.focus({ preventScroll: true });
  // A heading stands for the card that it opens.
  if (target) showWhole(target.matches(".card > h2") ? (target.parentElement ?? target) : target);
}

/**
 * Not `scrollIntoView`, which would heed the margins that keep a page without the script still.
 * @param {HTMLElement} target
 */
export function showWhole(target) {
  const { top, bottom } = target.getBoundingClientRect();
  // An editor's buttons lie over the foot of the screen.
  const bar = target.closest("#stage > :not(#controls)") && byId("controls");
  scrollBy(0, Math.min(top, Math.max(0, bottom - innerHeight + (bar?.offsetHeight ?? 0))));
}
