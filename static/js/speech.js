// Tells the player things: a live region for screen readers, and a banner for trouble.

const NO_BREAK_SPACE = "\u00a0";
const liveRegion = document.createElement("div");
const troubleBanner = document.createElement("p");

export function startSpeech() {
  liveRegion.id = "live";
  liveRegion.className = "visually-hidden";
  liveRegion.setAttribute("aria-live", "polite");
  troubleBanner.id = "trouble";
  troubleBanner.className = "warning";
  troubleBanner.hidden = true;
  document.body.append(liveRegion, troubleBanner);
}

/** @param {string} text */
export function say(text) {
  // A repeated message is silent, so every other one ends in a no-break space.
  const wasPadded = liveRegion.textContent.endsWith(NO_BREAK_SPACE);
  liveRegion.textContent = wasPadded ? text : text + NO_BREAK_SPACE;
}

/**
 * Shows a message and says it once. An empty one hides the banner.
 * @param {string} text
 */
export function showTrouble(text) {
  if (text && text !== troubleBanner.textContent) say(text);
  troubleBanner.textContent = text;
  troubleBanner.hidden = !text;
}
