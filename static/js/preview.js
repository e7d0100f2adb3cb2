// Shows moves ahead of the server's answer. The stylesheet draws a cell's mark from `data-v`, so a
// preview changes only that, and can always be taken back.

/**
 * @typedef {object} Preview
 * @property {HTMLElement[]} cells
 * @property {string} nextMarks A digit for each mark: what the move turns it into.
 */

/** @type {Set<Preview>} */
const previews = new Set();
/**
 * The marks that the server gave to the cells under a preview.
 * @type {Map<HTMLElement, string>}
 */
const serverMarks = new Map();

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
  for (const [cell, mark] of serverMarks) cell.dataset.v = mark;
  serverMarks.clear();
  meanwhile?.();
  previews.forEach(drawPreview);
}

/** @param {Preview} preview */
function drawPreview({ cells, nextMarks }) {
  for (const cell of cells) {
    const mark = cell.dataset.v;
    if (!mark || cell.matches(".fixed, .won *")) continue;
    if (!serverMarks.has(cell)) serverMarks.set(cell, mark);
    cell.dataset.v = nextMarks[Number(mark)] ?? mark;
  }
}
