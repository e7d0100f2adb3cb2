// Keeps a player's work when the page is left. An iPhone has no `beforeunload` to ask them with.

import { listen } from "./listeners.js";
import { board, findAll } from "./page.js";

/**
 * It leads to another page, and is pressed again once the queue is empty.
 * @type {HTMLElement | null}
 */
let heldControl = null;
let addressTimer = 0;

/**
 * Makes links and the browser's own submissions wait for the moves that are queued.
 * @param {() => unknown} isBusy
 */
export function holdDepartures(isBusy) {
  /** @type {(event: Event, control: HTMLElement | null) => void} */
  const hold = (event, control) => {
    if (!control || event.defaultPrevented || !isBusy()) return;
    event.preventDefault();
    heldControl = control;
  };
  listen(window, "submit", (event) => hold(event, event.submitter));
  listen(window, "click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a:not([href^='#'], [target])");
    // A second press goes at once, so that nobody is kept on a page that is offline.
    const mayWait = link !== heldControl && !event.ctrlKey && !event.metaKey;
    if (mayWait) hold(event, /** @type {HTMLElement | null} */ (link));
  });
}

/** @param {boolean} goes Otherwise the departure is forgotten. */
export function endHold(goes) {
  const control = heldControl;
  heldControl = null;
  if (goes) control?.click();
}

/**
 * Gives what the tab's last visit to this board left, or `null`, and leaves something for its next.
 * @param {string} name
 * @param {() => unknown} leave
 */
export function handOver(name, leave) {
  // Not the page's address, which may be one of several that show the board.
  const key = name + board().getAttribute("action")?.split("?")[0];
  try {
    const kept = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    listen(window, "pagehide", () => sessionStorage.setItem(key, JSON.stringify(leave())));
    return JSON.parse(kept ?? "null");
  } catch {
    // A browser may refuse storage.
    return null;
  }
}

/**
 * Carries what is typed or ticked over to the tab's next visit to this page.
 * @param {string} selector
 */
export function keepUnsent(selector) {
  /** @param {HTMLInputElement} control */
  const read = ({ type, name, value, defaultValue, checked, defaultChecked }) => {
    const isChoice = type === "radio" || type === "checkbox";
    // The ticks of "Mark several" are never saved, so they are all kept, whichever an address drew.
    const saved = name === "mark" ? null : defaultChecked;
    // The name holds what the server has saved, so that newer words are never written over.
    const drawn = `${name} ${defaultValue} ${saved}`;
    return isChoice
      ? { drawn, state: { checked }, isTouched: checked !== saved }
      : { drawn, state: { value }, isTouched: value !== defaultValue };
  };
  const kept = handOver("unsent", () => {
    const touched = findAll(selector, document)
      .map(read)
      .filter((each) => each.isTouched);
    return Object.fromEntries(touched.map(({ drawn, state }) => [drawn, state]));
  });
  for (const control of findAll(selector, document)) {
    Object.assign(control, kept?.[read(control).drawn]);
  }
}

/**
 * Shows a reply's address, which holds the game if cookies are refused.
 * @param {string} path
 */
export function showAddress(path) {
  clearTimeout(addressTimer);
  try {
    if (path && path !== location.pathname + location.search) history.replaceState(null, "", path);
  } catch {
    // Safari refuses more than 100 changes in a short time.
    addressTimer = setTimeout(showAddress, 1000, path);
  }
}
