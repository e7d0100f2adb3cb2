// The keys that work while the focus is on the board or its tools.

import { press } from "./forms.js";
import { cellAfterKey } from "./grid.js";
import { listen } from "./listeners.js";
import { board, cellAt, commandBox, findAll } from "./page.js";
import { send } from "./queue.js";
import { say } from "./speech.js";

/** @type {Record<string, string>} */
const ACTION_KEYS = { u: "undo", y: "redo", h: "hint", e: "explain", a: "apply", k: "check" };

export function startKeys() {
  listen(board(), "keydown", (event) => {
    const isOnStage = event.target instanceof Element && event.target.closest(".stage");
    if (!isOnStage || event.altKey || event.metaKey) return;
    const cell = cellAt(event.target);
    const destination = cell && cellAfterKey(cell, event);
    destination?.focus();
    if (destination || (!event.ctrlKey && useShortcut(event.key.toLowerCase(), cell))) {
      event.preventDefault();
    }
  });
}

/**
 * @param {string} key
 * @param {HTMLButtonElement | null} cell The one with the focus.
 * @returns {boolean} Whether the key is a shortcut.
 */
function useShortcut(key, cell) {
  const secondTool = board().dataset.second;
  const question = questionOfKey(key)?.replace("{cell}", cell?.value ?? "");
  const tool = findAll("[name=tool]")[Number(key) - 1];
  if (key === "x" && cell && secondTool) press(cell, secondTool);
  else if (question) send({ fields: [["command", question]], keepsFocus: true });
  else if (key in ACTION_KEYS) send({ fields: [["action", ACTION_KEYS[key]]], keepsFocus: true });
  else if (key === "t") commandBox().focus();
  else if (tool) chooseTool(tool);
  else return false;
  return true;
}

/**
 * A game's own keys are in `data-keys`, each followed by the line that it types, between bars.
 * @param {string} key
 */
function questionOfKey(key) {
  const entry = (board().dataset.keys ?? "").split("|").find((each) => each[0] === key);
  return entry?.slice(1) ?? (key === "s" ? "status" : undefined);
}

/** @param {HTMLInputElement} radio */
function chooseTool(radio) {
  radio.checked = true;
  say(`Tool: ${radio.parentElement?.textContent}`);
}
