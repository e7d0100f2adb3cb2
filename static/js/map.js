// Taps on a map. Each names a place and perhaps an animal, and so still means the same when earlier
// moves have changed the position. The page says who would go, for as long as it is up to date.

import { listen } from "./listeners.js";
import { byId, findAll } from "./page.js";
import { isBusy, send } from "./queue.js";

/** An animal waits for the reply this far above its new place. */
const PERCH = "translate(0 -44)";

export function startMap() {
  listen(document, "click", (event) => {
    /** @type {SVGElement | null} */
    const control = /** @type {Element} */ (event.target).closest("[data-go]");
    // A place that several can reach asks who goes, by taking the focus.
    if (!control || event.defaultPrevented || (control.matches(".shared") && !isBusy())) return;
    event.preventDefault();
    const { go = "", who } = control.dataset;
    const ring = findAll(".map .aim")[Number(go.split("-")[1]) - 1];
    const animal = isBusy() ? undefined : findAll(".map .animal")[Number(who) - 1];
    /** @type {import("./preview.js").Preview["attributes"]} */
    const attributes = [[ring, "visibility", "visible"]];
    if (animal) attributes.push([animal, "transform", ring.getAttribute("transform") + PERCH]);
    // Now, and not at the reply, when the next animal may have been chosen.
    byId("moves")?.focus({ preventScroll: true });
    // A tap that may be refused goes by itself, so that the reason is told.
    send({ fields: [["cell", go]], preview: { attributes }, keepsFocus: true });
  });
}
