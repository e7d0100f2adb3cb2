// Tells the player things: a live region for screen readers, and a banner for trouble.

const NO_BREAK_SPACE = "\u00a0";
const MOST_EVENTS = 36;
const SHORTEST_WAIT_MS = 400;
const MS_FOR_AN_EVENT = 6;
const LONGEST_WAIT_MS = 2500;
const MOST_UNSAID = 3;

const liveRegion = document.createElement("div");
const troubleBanner = document.createElement("p");
/** @type {string[]} */
const unsaid = [];
let recentEvents = 0;
let speechTimer = 0;

export function startSpeech() {
  liveRegion.id = "live";
  liveRegion.className = "visually-hidden";
  liveRegion.setAttribute("aria-live", "polite");
  troubleBanner.id = "trouble";
  troubleBanner.className = "warning";
  troubleBanner.hidden = true;
  document.body.append(liveRegion, troubleBanner);
}

/**
 * Notes changes to the page, of which the browser will tell a screen reader.
 * @param {number} count
 */
export function countEvents(count) {
  recentEvents += count;
}

/**
 * Orca drops a message that arrives among some fifty other events, so it waits for those to pass.
 * @param {string} text
 */
export function say(text) {
  if (recentEvents > MOST_EVENTS) {
    const waitMs = Math.min(SHORTEST_WAIT_MS + MS_FOR_AN_EVENT * recentEvents, LONGEST_WAIT_MS);
    clearTimeout(speechTimer);
    speechTimer = setTimeout(speakUnsaid, waitMs);
  }
  recentEvents = 0;
  unsaid.push(text);
  if (!speechTimer) speakUnsaid();
}

function speakUnsaid() {
  // Someone who is further ahead than this has not been listening.
  const text = unsaid.splice(0).slice(-MOST_UNSAID).join(" ");
  speechTimer = 0;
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
