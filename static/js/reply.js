// Shows the server's reply to a move as a page load would: the board, the address, the focus and
// the outcome.

import { syncClock } from "./clock.js";
import { lastServerCopy } from "./copy.js";
import { enhance } from "./enhance.js";
import { showAddress } from "./leaving.js";
import {
  CHOSEN_VIEW,
  board,
  byId,
  commandBox,
  findAll,
  moveFocus,
  playArea,
  showWhole,
  textOf,
} from "./page.js";
import { patch } from "./patch.js";
import { removePreviews } from "./preview.js";
import { reportedPlay } from "./server.js";
import { say, showTrouble } from "./speech.js";

/**
 * @param {import("./queue.js").Move[]} moves
 * @param {URLSearchParams} post
 * @param {import("./retry.js").Reply} reply
 */
export function showReply(moves, post, { response, page }) {
  const move = moves[moves.length - 1];
  const focused = document.activeElement;
  const oldWarning = textOf("warning", document);
  showTrouble("");
  const previews = moves.map(({ preview }) => preview);
  removePreviews(previews, () => {
    patch(/** @type {Element} */ (playArea(document)), lastServerCopy());
  });
  followView(post.get("viewpoint"));
  syncClock(reportedPlay());
  enhance();
  document.title = page.title;

  const [path, focusId] = (response.headers.get("Content-Location") ?? "").split("#");
  showAddress(path);
  // A line that was refused comes back to be mended, unless another has been started.
  const box = commandBox();
  if (!response.ok && !box.value && post.has("command")) {
    box.value = box.defaultValue;
    box.select();
  }

  const lostFocus = focused !== document.body && focused !== document.activeElement;
  // Since the press, the player may have chosen an animal or begun a line.
  const keepsFocus =
    move.keepsFocus || focused?.matches(".map *") || (focused === box && box.value);
  if (!keepsFocus || lostFocus || focusId === "solved") moveFocus(byId(focusId));
  findAll("#reply", document).forEach(showWhole);
  if (board().matches(".hinting") || moves.some(changesFromAfar)) showCellInView();

  // With the focus left behind, the steps of an explanation would not be read.
  const steps = keepsFocus ? findAll("#answer .chain li", page) : [];
  const warning = textOf("warning", page);
  const sentences = [textOf("status", page), ...steps.map((step) => step.textContent)];
  if (warning && warning !== oldWarning) sentences.push(warning);
  say(sentences.join(" "));
}

/**
 * The player may have chosen another view since, which stays unless the server has changed it.
 * @param {string | null} sent
 */
function followView(sent) {
  const [drawn] = findAll(CHOSEN_VIEW, lastServerCopy());
  if (!drawn || drawn.value === sent) return;
  for (const radio of findAll("[name=viewpoint]")) radio.checked = radio.value === drawn.value;
}

/** @param {import("./queue.js").Move} move */
function changesFromAfar({ fields }) {
  return fields.some(([name, value]) => name === "action" && /^(undo|redo|apply)$/.test(value));
}

/** Scrolls a large board to all the cells of a hint if they fit, and else to the one that leads. */
function showCellInView() {
  const [cell] = findAll(".in-view");
  const frame = cell?.closest(".scroller");
  if (!frame) return;
  const lit = findAll(".lit", cell.closest("table") ?? frame);
  const [outer, ...boxes] = [frame, cell, ...lit].map((each) => each.getBoundingClientRect());
  /** @type {(from: "left" | "top", to: "right" | "bottom") => number} */
  const shift = (from, to) => {
    // The coordinates lie over the start of the frame.
    const start = outer[from] + boxes[0].width;
    let low = Math.min(...boxes.map((box) => box[from]));
    let high = Math.max(...boxes.map((box) => box[to]));
    if (high - low > outer[to] - start) [low, high] = [boxes[0][from], boxes[0][to]];
    return low < start || high > outer[to] ? (low + high - start - outer[to]) / 2 : 0;
  };
  frame.scrollBy(shift("left", "right"), shift("top", "bottom"));
}
