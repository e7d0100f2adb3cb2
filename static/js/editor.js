// The editors' script. Like that of the boards (main.js), it sends the page's own form by fetch and
// patches the page in place, and the form works without it.

import { startDragging } from "./editor-drag.js";
import { enhanceEditor, giveUpEditing, sendEdit, startEditing } from "./editor-queue.js";
import { moveInGrid, startGrid } from "./grid.js";
import { launch } from "./launch.js";
import { keepUnsent } from "./leaving.js";
import { listen } from "./listeners.js";
import { board, cellAt, commandBox, findAll } from "./page.js";
import { startRecall } from "./recall.js";
import { startDroppingSlips } from "./slips.js";
import { say, startSpeech } from "./speech.js";

/**
 * @param {string} key One that was pressed on a cell.
 * @returns {boolean} Whether it is a shortcut.
 */
function useEditorKey(key) {
  const action = { u: "undo", y: "redo" }[key];
  const tool = findAll("[name=tool], [name=brush]")[Number(key) - 1];
  if (action) sendEdit([["action", action]], { keepsFocus: true });
  else if (key === "t") commandBox().focus();
  else if (!tool) return false;
  else {
    tool.checked = true;
    say(tool.parentElement?.textContent ?? "");
  }
  return true;
}

launch(() => {
  startSpeech();
  startGrid();
  startDroppingSlips();
  startDragging();
  keepUnsent("#draft input:not([type=hidden]), #draft textarea");
  startRecall();
  enhanceEditor();
  listen(board(), "keydown", (event) => {
    const cell = cellAt(event.target);
    if (!cell || event.altKey || event.metaKey) return;
    if (moveInGrid(cell, event) || (!event.ctrlKey && useEditorKey(event.key.toLowerCase()))) {
      event.preventDefault();
    }
  });
  startEditing();
}, giveUpEditing);
