// Finds the parts of a board's page.

/** The cells of a grid. Other buttons, such as a clue's tick, also have the name `cell`. */
export const GRID_CELL = "table button[name=cell]";
export const CHOSEN_VIEW = "[name=viewpoint]:checked";

/** @param {string} id */
export function byId(id) {
  return document.getElementById(id);
}

export function board() {
  return /** @type {HTMLFormElement} */ (byId("board"));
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
