// Shows the server's reply to a move as a page load would: the board, the address, the focus and
// the outcome.

import { syncClock } from "./clock.js";
import { enhance } from "./enhance.js";
import { byId, commandBox, findAll, playArea } from "./page.js";
import { patch } from "./patch.js";
import { removePreview } from "./preview.js";
import { lastServerCopy } from "./server.js";
import { say, showTrouble } from "./speech.js";

/**
 * @param {import("./queue.js").Move} move
 * @param {import("./server.js").Reply} reply
 */
export function showReply(move, { response, page }) {
  const focused = document.activeElement;
  const oldWarning = textOf("warning", document);
  showTrouble("");
  removePreview(move.preview, () => {
    patch(/** @type {Element} */ (playArea(document)), lastServerCopy());
  });
  syncClock();
  enhance();
  document.title = page.title;

  const [path, focusId] = (response.headers.get("Content-Location") ?? "").split("#");
  if (path) history.replaceState(null, "", path);
  // A line that was refused comes back to be mended, unless another has been started.
  if (!response.ok && !commandBox().value) commandBox().value = commandBox().defaultValue;

  const lostFocus = focused !== document.body && focused !== document.activeElement;
  if (!move.keepsFocus || lostFocus || focusId === "solved") moveFocus(byId(focusId));
  showHintedCell();

  // With the focus left behind, the steps of an explanation would not be read.
  const steps = move.keepsFocus ? findAll("#answer .chain li", page) : [];
  const warning = textOf("warning", page);
  const sentences = [textOf("status", page), ...steps.map((step) => step.textContent)];
  if (warning && warning !== oldWarning) sentences.push(warning);
  say(sentences.join(" "));
}

/**
 * @param {string} id
 * @param {Document} page
 */
export function textOf(id, page) {
  return page.getElementById(id)?.textContent.trim() ?? "";
}

/** @param {HTMLElement | null} target */
function moveFocus(target) {
  if (!target) return;
  const isPanel = target.matches(".card");
  target.focus({ preventScroll: isPanel });
  if (isPanel) target.scrollIntoView();
  // Such a control changes the board's height greatly, which would leave the page below it.
  if (target.closest("[data-scroll-to-top]")) scrollTo(0, 0);
}

function showHintedCell() {
  const id = byId("find")?.getAttribute("href")?.slice(1);
  if (id) byId(id)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
