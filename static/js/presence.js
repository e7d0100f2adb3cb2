// Tells the server when the page goes out of view and comes back, so that only time in view counts.

import { listen, repeatEvery } from "./listeners.js";
import { board } from "./page.js";
import { preparePost, requestOnce, seenSinceLastPost } from "./server.js";

/** Without the script a long gap counts only in part, so the server must hear that it is running. */
const LONGEST_SILENCE_MS = 4 * 60 * 1000;

let isAway = false;

export function startPresence() {
  isAway = document.hidden;
  listen(document, "visibilitychange", () => setAway(document.hidden));
  // Older Safari leaves a page with no `visibilitychange`.
  listen(window, "pagehide", () => setAway(true));
  repeatEvery(1000, () => {
    if (!isAway && seenSinceLastPost() >= LONGEST_SILENCE_MS) reportPresence();
  });
}

/** @param {boolean} away */
function setAway(away) {
  if (away === isAway) return;
  isAway = away;
  reportPresence();
}

function reportPresence() {
  if (!board().hasAttribute("data-timed")) return;
  // If this is lost, the next request carries the same unseen time.
  requestOnce(preparePost([["action", isAway ? "away" : "back"]]), true).catch(console.error);
}
