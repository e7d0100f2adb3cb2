// Makes the page match a fresh copy. Nodes are reused, since replacing the focused button stops a
// screen reader's keys.

import { GRID_CELL } from "./page.js";
import { countEvents } from "./speech.js";

/**
 * The attributes that the player or the script sets, each with the elements that it is kept on.
 * @type {Record<string, string>}
 */
const KEPT_ATTRIBUTES = {
  open: "*",
  checked: "*",
  role: "table, [role=toolbar]",
  tabindex: GRID_CELL,
  "aria-describedby": "#command",
};
const UNSPOKEN = ".text-only, details:not([open]), [aria-hidden]";

/**
 * For a node of the server's copy, the node of the page that has been made to match it.
 * @type {WeakMap<Node, Node>}
 */
const shownAs = new WeakMap();

/**
 * @param {Node} old
 * @param {Node} fresh It is left as it is.
 */
export function patch(old, fresh) {
  if (shownAs.get(fresh) === old) return;
  shownAs.set(fresh, old);
  if (old instanceof Element && fresh instanceof Element) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
    // A removal, an insertion and a new name.
    if (!old.parentElement?.closest(UNSPOKEN)) countEvents(3);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (name in KEPT_ATTRIBUTES && old.matches(KEPT_ATTRIBUTES[name])) continue;
    if (name === "aria-label") countEvents(1);
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

/** @param {Node} node */
function identity(node) {
  return node.nodeName + (node instanceof Element ? node.id : "");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchChildren(old, fresh) {
  const unused = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((freshChild) => {
    const wanted = identity(freshChild);
    const index = unused.findIndex((child) => identity(child) === wanted);
    const isNew = index < 0;
    const child = isNew ? document.importNode(freshChild, true) : unused.splice(index, 1)[0];
    return { child, freshChild, isNew };
  });
  for (const child of unused) child.remove();

  pairs.forEach(({ child, freshChild, isNew }, index) => {
    if (child.contains(document.activeElement)) {
      // Moving a node drops its focus, so this one stays and the others go round it.
      while (old.childNodes[index] !== child) old.append(old.childNodes[index]);
    } else if (old.childNodes[index] !== child) {
      old.insertBefore(child, old.childNodes[index] ?? null);
    }
    if (!isNew) patch(child, freshChild);
  });
}
