// Up and Down in the command box go through the lines that have been sent.

import { listen } from "./listeners.js";
import { commandBox } from "./page.js";
import { say } from "./speech.js";

/**
 * The lines sent, and last the one being written.
 * @type {string[]}
 */
const typedLines = [""];
let shownLine = 0;

export function startRecall() {
  // A page that has just loaded may hold a refused line, which the next one should replace.
  if (document.activeElement === commandBox()) commandBox().select();
  listen(document, "keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const box = commandBox();
    if (!step || event.target !== box || !(shownLine + step in typedLines)) return;
    event.preventDefault();
    if (shownLine === typedLines.length - 1) typedLines[shownLine] = box.value;
    shownLine += step;
    box.value = typedLines[shownLine];
    say(box.value || "Blank");
  });
}

/** @param {string} line */
export function rememberLine(line) {
  typedLines.pop();
  if (line && line !== typedLines[typedLines.length - 1]) typedLines.push(line);
  shownLine = typedLines.push("") - 1;
}
