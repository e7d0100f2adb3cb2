// The Share buttons. Without the script they unfold their text.

import { listen } from "./listeners.js";
import { say } from "./speech.js";

export function startSharing() {
  listen(document, "click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target);
    if (!button.matches(".share:not([open]) > summary")) return;
    event.preventDefault();
    share(button);
  });
}

/** @param {HTMLElement} button */
async function share(button) {
  const box = /** @type {HTMLTextAreaElement} */ (button.parentElement?.lastElementChild);
  try {
    // On a desktop people expect to paste.
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      return await navigator.share({ text: box.value });
    }
    await navigator.clipboard.writeText(box.value);
    button.textContent = "Copied";
    say("Copied");
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
    // There is no clipboard on plain http, and a browser may refuse it anywhere.
    button.parentElement?.setAttribute("open", "");
    box.select();
    say("Selected: now copy it");
  }
}
