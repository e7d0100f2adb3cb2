// Shows moves ahead of the server's answer. A preview changes only attributes, such as the `data-v`
// that the stylesheet draws a cell's mark from, and can always be taken back.

/**
 * @typedef {object} Preview
 * @property {HTMLElement[]} [cells]
 * @property {string} [nextMarks] A digit for each mark: what the move turns it into.
 * @property {[element: Element, name: string, value: string][]} [attributes]
 */

/** @type {Set<Preview>} */
const previews = new Set();
/**
 * The attributes that previews have replaced, the latest first.
 * @type {[element: Element, name: string, value: string][]}
 */
const replaced = [];

/** @param {Preview} preview */
export function addPreview(preview) {
  previews.add(preview);
  drawPreview(preview);
}

/**
 * @param {(Preview | undefined)[]} ended
 * @param {() => void} [meanwhile] Runs while the board shows no preview at all.
 */
export function removePreviews(ended, meanwhile) {
  for (const preview of ended) if (preview) previews.delete(preview);
  for (const [element, name, value] of replaced.splice(0)) element.setAttribute(name, value);
  meanwhile?.();
  previews.forEach(drawPreview);
}

/** @param {Preview} preview */
function drawPreview({ cells = [], nextMarks = "", attributes = [] }) {
  for (const cell of cells) {
    const mark = nextMarks[Number(cell.dataset.v)];
    if (mark && !cell.matches(".fixed, .won *")) showAhead([cell, "data-v", mark]);
  }
  attributes.forEach(showAhead);
}

/** @param {[element: Element, name: string, value: string]} change */
function showAhead([element, name, value]) {
  replaced.unshift([element, name, element.getAttribute(name) ?? ""]);
  element.setAttribute(name, value);
}
