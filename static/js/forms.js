// Turns the submissions of a board's forms into moves.

import { listen } from "./listeners.js";
import { GRID_CELL, board, byId, cellAt, commandBox, findAll } from "./page.js";
import { isPending, send } from "./queue.js";
import { rememberLine } from "./recall.js";

/** The values of `action` that use up the ticks of "Mark several". */
const TICK_ACTIONS = ["cross", "uncross", "press"];

export function startForms() {
  listen(document, "submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    // Safari 15.0 to 15.3 does not say which button was pressed.
    const canSend =
      form === byId("typed") || (form.matches("#board, #more, #outcome, #notes") && button);
    if (!canSend) return;
    if (button?.name === "cell") press(button);
    else sendForm(form, button);
    closeMenu();
    // Redo is pressed again and again, so its tray stays open.
    if (button?.value !== "redo") setTicked("#more-tools", false);
    event.preventDefault();
  });
  listen(document, "change", ({ target }) => {
    if (target instanceof Element && target.matches("#typing:checked")) commandBox().focus();
  });
  // The row would otherwise close as it lost the focus, and move the tools under a finger.
  listen(commandBox(), "focus", () => setTicked("#typing", true));
  listen(document, "click", (event) => {
    const cell = cellAt(event.target);
    const tool = board().dataset.shift;
    if (!cell || !tool || !event.shiftKey || event.defaultPrevented) return;
    event.preventDefault();
    press(cell, tool);
  });
  listen(document, "keydown", ({ key }) => key === "Escape" && closeMenu());
}

/**
 * @param {string} selector
 * @param {boolean} isTicked
 */
function setTicked(selector, isTicked) {
  for (const tickBox of findAll(selector, document)) tickBox.checked = isTicked;
}

function closeMenu() {
  const [menu] = findAll("#menu[open]", document);
  if (menu?.contains(document.activeElement)) findAll("summary", menu)[0].focus();
  menu?.removeAttribute("open");
}

export function chosenTool() {
  return findAll("[name=tool]:checked")[0]?.value;
}

/**
 * @param {HTMLButtonElement} cell
 * @param {string} [tool] One to use in place of the chosen tool.
 */
export function press(cell, tool) {
  // Pressing such a button twice is a slip, since it stands for a move in the position on show.
  if ("once" in cell.dataset && isPending(cell.value)) return;
  const chosen = chosenTool();
  /** @type {import("./server.js").Fields} */
  const fields = [["cell", cell.value]];
  if (chosen) fields.push(["tool", chosen]);
  if (tool) fields.push(["with", tool]);
  const preview = previewOfPress(cell, tool ?? chosen);
  send({ fields, preview, keepsFocus: cell.matches(GRID_CELL), isQuick: true });
}

/**
 * @param {HTMLElement} cell
 * @param {string | undefined} tool
 * @returns {import("./preview.js").Preview | undefined}
 */
export function previewOfPress(cell, tool) {
  const nextMarks = findAll("[name=tool]").find((radio) => radio.value === tool)?.dataset.next;
  return nextMarks && cell.matches(GRID_CELL) ? { cells: [cell], nextMarks } : undefined;
}

/** @param {string | undefined} action */
export function isQuickAction(action) {
  return action === "undo" || action === "redo";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function sendForm(form, button) {
  const data = new FormData(form);
  // They are added when the move's turn comes, from the page as it is then.
  for (const { name } of findAll("[type=hidden], [name=viewpoint]", form)) data.delete(name);
  if (button?.name) data.append(button.name, button.value);
  if (TICK_ACTIONS.includes(button?.value ?? "")) {
    for (const tickBox of findAll("[name=mark]", form)) tickBox.checked = false;
  }
  for (const box of findAll("#command", form)) {
    rememberLine(box.value);
    box.value = "";
  }
  send({
    fields: /** @type {import("./server.js").Fields} */ ([...data]),
    keepsFocus: form === byId("typed") || button?.value === "tool" || button?.name === "step",
    isQuick: button?.name === "shift" || isQuickAction(button?.value),
    viewButton: button?.name === "view" ? button.id : undefined,
  });
}
