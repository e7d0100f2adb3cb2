// Sends an editor's presses in order, one request at a time, and shows each reply.

import { fieldsOf, hasUnsentWords, noteControls, updateControls } from "./editor-fields.js";
import { markGrids } from "./grid.js";
import { endHold, holdDepartures, showAddress } from "./leaving.js";
import { listen, stopListening } from "./listeners.js";
import { GRID_CELL, board, byId, commandBox, findAll, moveFocus, textOf } from "./page.js";
import { patch } from "./patch.js";
import { rememberLine } from "./recall.js";
import { fetchPage, untilAnswered } from "./retry.js";
import { say, showTrouble } from "./speech.js";

/**
 * @typedef {object} Edit
 * @property {[string, string][]} fields With `PRESS_CHOICES` as they were at the press.
 * @property {Map<string, string | boolean>} controls
 * @property {HTMLElement[]} cells Those that it is about to change.
 * @property {boolean} keepsFocus
 */

/** These lead to another page, so the browser sends them itself. */
const LEAVING_ACTIONS = ["try", "publish", "edit"];
/** These buttons name a clue or a path by its number, which an edit in the queue may change. */
const NUMBERED_BUTTONS = ".listed button, [name=remove], [name=drop], [name=save], [name=rename]";
/**
 * These choices say what a press means, so they are read at the press. All other fields describe
 * the draft, which an earlier edit in the queue may change, so they are read when it is sent.
 */
const PRESS_CHOICES = "[name=tool], [name=brush], #menus input";

/** @type {Edit[]} */
const edits = [];
/** @type {HTMLElement[]} */
let cellsUnderDrag = [];
/** The browser is sending the form itself, with all that is typed in it. */
let isSubmitting = false;

export function startEditing() {
  holdDepartures(() => edits.length);
  listen(window, "beforeunload", (event) => {
    if (edits.length || (!isSubmitting && hasUnsentWords())) event.preventDefault();
  });
  listen(board(), "submit", (event) => {
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    const isLeaving = button?.name === "action" && LEAVING_ACTIONS.includes(button.value);
    isSubmitting = !button || (isLeaving && !edits.length);
    if (!button || isLeaving) return;
    event.preventDefault();
    if (edits.length && button.matches(NUMBERED_BUTTONS)) say("Still saving. Try again.");
    else sendPress(button);
  });
}

/** @param {HTMLButtonElement} button */
function sendPress(button) {
  const box = commandBox();
  if (button.id === "send" || (button.hidden && document.activeElement === box)) {
    const line = box.value;
    rememberLine(line);
    box.value = "";
    const fields = Object.entries({ action: "send", command: line });
    return sendEdit(fields, { keepsFocus: true });
  }
  const cells = button.matches(GRID_CELL) ? [button] : [];
  sendEdit([[button.name, button.value]], { cells, keepsFocus: button.hidden || cells.length > 0 });
}

/**
 * @param {[string, string][]} fields
 * @param {{cells?: HTMLElement[], keepsFocus: boolean}} how
 */
export function sendEdit(fields, { cells = [], keepsFocus }) {
  const controls = noteControls(PRESS_CHOICES);
  edits.push({ fields: [...fields, ...fieldsOf(PRESS_CHOICES)], controls, cells, keepsFocus });
  showPending();
  if (edits.length === 1) sendEdits();
}

/**
 * Marks the cells that are about to change.
 * @param {HTMLElement[]} [dragged] Those of a drag that has not ended.
 */
export function showPending(dragged = cellsUnderDrag) {
  cellsUnderDrag = dragged;
  for (const cell of findAll("[data-wet]")) cell.className = cell.dataset.wet ?? "";
  const now = { cells: dragged, fields: fieldsOf(PRESS_CHOICES) };
  for (const { cells, fields } of [...edits, now]) {
    const brush = new URLSearchParams(fields).get("brush") ?? "";
    for (const cell of cells) {
      cell.dataset.wet = cell.dataset.wet ?? cell.className;
      cell.className = `${cell.dataset.wet} wet ${brush}`;
    }
  }
}

async function sendEdits() {
  try {
    while (edits.length) await sendNextEdit();
    endHold(true);
  } catch (error) {
    console.error(error);
    giveUpEditing();
  }
}

async function sendNextEdit() {
  const [{ fields, controls, keepsFocus }] = edits;
  const post = new URLSearchParams(fields);
  // A line or a paste that is still being written stays on the page.
  const waiting = post.get("action") === "paste" ? "#command" : "#command, #puzzle";
  const others = `input:not(${PRESS_CHOICES}, ${waiting}), textarea:not(${waiting})`;
  for (const [name, value] of fieldsOf(others)) post.append(name, value);
  const sent = new Map([...noteControls(), ...controls]);
  for (const { id } of findAll(waiting)) sent.delete(id);

  const focused = document.activeElement;
  // The property `action` would be the buttons of that name.
  const url = board().getAttribute("action") ?? "";
  const { response, page } = await untilAnswered(() => fetchPage(url, post));
  const editor = page.querySelector(".editor");
  if (!editor) return giveUpEditing(textOf("status", page));
  edits.shift();
  // The author should see a refusal before they leave the page.
  if (!response.ok) endHold(false);
  // The presses behind it came from the older page too, and the next reply would hide these words.
  if (page.querySelector("#displaced")) edits.length = 0;

  const hasFocusStayed = focused === document.activeElement;
  const inHand = document.activeElement;
  showTrouble("");
  updateControls(sent, page, () => patch(findAll(".editor", document)[0], editor));
  enhanceEditor();
  showPending();
  document.title = page.title;
  const [path, focusId] = (response.headers.get("Content-Location") ?? "").split("#");
  showAddress(path);
  // A line that was refused comes back to be mended, unless another has been started.
  if (!response.ok && post.has("command") && !commandBox().value) {
    commandBox().value = post.get("command") ?? "";
    commandBox().select();
  }
  const lostFocus = inHand !== document.activeElement;
  if (lostFocus || (!keepsFocus && hasFocusStayed && response.ok)) {
    moveFocus(byId(focusId) ?? byId("verdict"));
  }
  const news = textOf("status", page);
  // The status line may be far out of sight.
  if (!response.ok && !post.has("command") && scrollY > 100) showTrouble(news);
  else say(news);
}

export function enhanceEditor() {
  markGrids();
  // The live region gives the reply, and it must be heard only once.
  commandBox()?.removeAttribute("aria-describedby");
  for (const frame of findAll(".stage table")) {
    const parent = /** @type {HTMLElement} */ (frame.parentElement);
    const isZoomedIn = (window.visualViewport?.scale ?? 1) > 1.01;
    const scrolls = isZoomedIn || parent.scrollWidth > parent.clientWidth + 1;
    document.body.dataset.sweep = scrolls ? "none" : "rows";
  }
}

/**
 * Leaves the page, with all that is typed on it, to its form.
 * @param {string} [cause]
 */
export function giveUpEditing(cause) {
  const unsent = edits.splice(0).length;
  stopListening();
  endHold(false);
  showPending([]);
  delete document.body.dataset.sweep;
  const doubt = unsent ? " Your last changes may not have been made." : "";
  showTrouble(`${cause || "Something went wrong."}${doubt} The next press reloads the page.`);
}
