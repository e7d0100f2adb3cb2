// Starts a page's script, if the browser has all that it needs.

import { guarded, onException } from "./listeners.js";

const NEEDED_FEATURES = [
  "AbortController",
  "DOMParser",
  "FormData",
  "PointerEvent",
  "SubmitEvent",
  "URLSearchParams",
  "fetch",
];

/**
 * @param {() => void} start
 * @param {() => void} giveUp Runs after any exception.
 */
export function launch(start, giveUp) {
  // A page from the back/forward cache shows things as they were when it was left.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  if (NEEDED_FEATURES.every((name) => typeof Reflect.get(window, name) === "function")) {
    onException(giveUp);
    guarded(start)();
  }
}
