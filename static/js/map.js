// Taps on a map. Each names a place and perhaps an animal, and so still means the same when earlier
// moves have changed the position. The page says who would go, for as long as it is up to date.

import { listen } from "./listeners.js";
import { byId, findAll } from "./page.js";
import { isBusy, send } from "./queue.js";

/** An animal waits for the reply this far above its new place. */
const PERCH = "translate(0 -44)";

export function startMap() {
  listen(document, "click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.defaultPrevented || !target.matches(".destination *, .mover > .ways *")) return;
    // A place that several can reach asks who goes, by taking the focus.
    if (target.matches(".shared > *") && !isBusy()) return;
    event.preventDefault();
    const places = findAll(".destination");
    const layers = [target, ...document.elementsFromPoint(event.clientX, event.clientY)];
    const place = layers.map((layer) => layer.closest(".destination")).find(Boolean);
    const to = places.findIndex((each) => each === place);
    if (to < 0) return;
    /** @type {HTMLElement | null} */
    const told = target.closest("[data-who]");
    const inHand = findAll(".mover").findIndex((mover) => mover.contains(target)) + 1;
    const named = Number(told?.dataset.who ?? 0);
    const chosen = told === place ? 0 : inHand || named;
    const walker = target.matches("label") ? inHand || named : named;
    tapPlace(places[to], `${chosen}-${to + 1}`, isBusy() ? 0 : walker);
  });
}

/**
 * @param {Element} place
 * @param {string} value
 * @param {number} walker The animal that is known to go, counted from 1; or else 0.
 */
function tapPlace(place, value, walker) {
  const [area] = findAll(".hit-area", place);
  const animal = findAll(".animal")[walker - 1];
  /** @type {import("./preview.js").Preview["attributes"]} */
  const attributes = [[area, "class", "hit-area chosen"]];
  if (animal) attributes.push([animal, "transform", area.getAttribute("transform") + PERCH]);
  // Now, and not at the reply, when the next animal may have been chosen.
  byId("moves")?.focus({ preventScroll: true });
  // A tap may be refused, so it goes by itself and the reason is told.
  send({ fields: [["cell", value]], preview: { attributes }, keepsFocus: true });
}
