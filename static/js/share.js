// The Copy button of a solved board.

import { listen } from "./listeners.js";
import { byId } from "./page.js";
import { say } from "./speech.js";

export function startSharing() {
  listen(document, "click", ({ target }) => {
    const button = byId("copy");
    if (button && target === button) copyShareText(button);
  });
}

/** @param {HTMLElement} button */
async function copyShareText(button) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("share"));
  try {
    await navigator.clipboard.writeText(box.value);
    button.textContent = "Copied";
  } catch {
    // There is no clipboard on plain http, and a browser may refuse it anywhere.
    box.select();
    button.textContent = "Selected: now copy it";
  }
  say(button.textContent);
}
