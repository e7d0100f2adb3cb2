// The boxes and choices of an editor's form. A reply may change them, as Undo does, but never one
// that the author has touched since the request left.

import { findAll } from "./page.js";

const CHOICES = "[type=radio], [type=checkbox]";
const CONTROLS = "input:not([type=hidden]), textarea";

/** @param {HTMLInputElement} control */
function stateOf(control) {
  return control.matches(CHOICES) ? control.checked : control.value;
}

/** @param {HTMLInputElement} control */
function keyOf(control) {
  return control.matches(CHOICES) ? `${control.name}=${control.value}` : control.id;
}

/**
 * @param {string} selector
 * @returns {[string, string][]}
 */
export function fieldsOf(selector) {
  return findAll(selector)
    .filter((control) => control.name && stateOf(control) !== false)
    .map(({ name, value }) => [name, value]);
}

/** Whether leaving the page would lose what is typed or ticked, other than a command or a tool. */
export function hasUnsentWords() {
  const controls = findAll(CONTROLS).filter(
    (control) => !control.matches("#command, [name=tool], [name=brush]"),
  );
  return controls.some((control) =>
    control.matches(CHOICES)
      ? control.checked !== control.defaultChecked
      : control.value !== control.defaultValue,
  );
}

/**
 * What the controls hold now.
 * @param {string} [selector]
 */
export function noteControls(selector = CONTROLS) {
  return new Map(findAll(selector).map((control) => [keyOf(control), stateOf(control)]));
}

/**
 * @param {Map<string, string | boolean>} sent What they held when their values were sent.
 * @param {Document} reply
 * @param {() => void} patchPage It may reuse a control for another.
 */
export function updateControls(sent, reply, patchPage) {
  const now = noteControls();
  patchPage();
  const drawn = new Map(findAll(CONTROLS, reply).map((each) => [keyOf(each), stateOf(each)]));
  for (const control of findAll(CONTROLS)) {
    const key = keyOf(control);
    const isTouched = now.has(key) && now.get(key) !== sent.get(key);
    const state = (isTouched ? now : drawn).get(key);
    if (control.matches(CHOICES)) control.defaultChecked = Boolean(drawn.get(key));
    // Setting even the same value would move the caret.
    if (state === stateOf(control)) continue;
    if (typeof state === "string") control.value = state;
    else control.checked = Boolean(state);
  }
}
