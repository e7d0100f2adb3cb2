// The keys that work while the focus is on the board or its tools.

import { isQuickAction, press } from "./forms.js";
import { moveInGrid } from "./grid.js";
import { listen } from "./listeners.js";
import { board, byId, cellAt, commandBox, findAll } from "./page.js";
import { send } from "./queue.js";
import { say } from "./speech.js";

/** @type {Record<string, string>} */
const ACTION_KEYS = {
  u: "undo",
  y: "redo",
  h: "hint",
  e: "explain",
  a: "apply",
  k: "check",
  i: "suppose",
  j: "keep-supposed",
  b: "take-back",
  z: "rule-out",
};
const NO_HINT = "No hint is showing. H asks for one.";

export function startKeys() {
  listen(board(), "keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    const cell = cellAt(event.target);
    const hasMoved = cell ? moveInGrid(cell, event) : moveInToolbar(event);
    if (hasMoved || (!event.ctrlKey && useShortcut(event.key.toLowerCase(), cell, event.repeat))) {
      event.preventDefault();
    }
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key is an arrow among a toolbar's buttons.
 */
function moveInToolbar({ key, target }) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  const here = /** @type {HTMLInputElement} */ (target);
  const toolbar = here.closest("[role=toolbar]");
  // Among radio buttons the arrows are the browser's.
  if (!step || !toolbar || here.type === "radio") return false;
  const buttons = findAll("button", toolbar);
  const next = buttons.includes(here) ? buttons.indexOf(here) + step : 0;
  buttons[(next + buttons.length) % buttons.length]?.focus();
  return true;
}

/**
 * @param {string} key
 * @param {HTMLButtonElement | null} cell The one with the focus.
 * @param {boolean} isHeld Only Undo and Redo repeat.
 * @returns {boolean} Whether the key is a shortcut.
 */
function useShortcut(key, cell, isHeld) {
  const tools = findAll("[name=tool]");
  const ownTool =
    key === "x" ? board().dataset.second : tools.find(({ dataset }) => dataset.key === key)?.value;
  const line = lineOfKey(key)?.replace("{cell}", cell?.value ?? "{cell}");
  const action = ACTION_KEYS[key];
  const tool = tools[Number(key) - 1];
  if (isHeld && !isQuickAction(action)) return Boolean(ownTool || line || action || tool);
  if (ownTool && cell) press(cell, ownTool);
  else if (ownTool || line?.includes("{cell}")) say("That key works on a cell of the board.");
  else if (line) send({ fields: [["command", line]], keepsFocus: true });
  else if (action === "apply" && !byId("answer")?.matches("[data-hint]")) say(NO_HINT);
  else if (action)
    send({ fields: [["action", action]], keepsFocus: true, isQuick: isQuickAction(action) });
  else if (key === "t") commandBox().focus();
  else if (tool) chooseTool(tool);
  else return false;
  return true;
}

/**
 * A game's own keys are in `data-keys`, each followed by the line that it types, between bars.
 * @param {string} key
 */
function lineOfKey(key) {
  const entry = (board().dataset.keys ?? "").split("|").find((each) => each[0] === key);
  return entry?.slice(1) ?? (key === "s" ? "status" : undefined);
}

/** @param {HTMLInputElement} radio */
function chooseTool(radio) {
  radio.checked = true;
  say(`Tool: ${radio.getAttribute("aria-label") ?? radio.parentElement?.textContent}`);
}
