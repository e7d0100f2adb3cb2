// Turns the submissions of the board's form and the command box into moves.

import { listen } from "./listeners.js";
import { GRID_CELL, board, byId, findAll } from "./page.js";
import { send } from "./queue.js";

export function startForms() {
  listen(document, "submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    // Safari 15.0 to 15.3 does not say which button was pressed.
    const canSend = form === byId("typed") || (form === board() && button);
    if (!canSend) return;
    if (button?.name === "cell") press(button);
    else sendForm(form, button);
    event.preventDefault();
  });
}

/**
 * @param {HTMLButtonElement} cell
 * @param {string} [tool] One to use in place of the chosen tool.
 */
export function press(cell, tool) {
  const chosen = findAll("[name=tool]:checked")[0];
  /** @type {import("./server.js").Fields} */
  const fields = [["cell", cell.value]];
  if (chosen) fields.push(["tool", chosen.value]);
  if (tool) fields.push(["with", tool]);
  const preview = previewOfPress(cell, tool ?? chosen?.value);
  send({ fields, preview, keepsFocus: cell.matches(GRID_CELL) });
}

/**
 * A tool's `data-next` has a digit for each mark: what the tool turns it into.
 * @param {HTMLElement} cell
 * @param {string | undefined} tool
 * @returns {import("./preview.js").Preview | undefined}
 */
export function previewOfPress(cell, tool) {
  const nextMarks = findAll("[name=tool]").find((radio) => radio.value === tool)?.dataset.next;
  if (!nextMarks || !cell.matches(GRID_CELL)) return undefined;
  return { cells: [cell], change: (mark) => nextMarks[Number(mark)] };
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function sendForm(form, button) {
  const data = new FormData(form);
  // They are added when the move's turn comes, from the page as it is then.
  for (const { name } of findAll("[type=hidden]", form)) data.delete(name);
  if (button?.name) data.append(button.name, button.value);
  const fields = /** @type {import("./server.js").Fields} */ ([...data]);
  const keepsFocus = form !== board() || button?.value === "tool";
  for (const tickBox of findAll("[name=mark]", form)) tickBox.checked = false;
  for (const box of findAll("#command", form)) box.value = "";
  send({ fields, keepsFocus });
}
