// Switches the script off and leaves the page to its forms.

import { boardUrl, lastServerCopy, rememberPage } from "./copy.js";
import { stopListening } from "./listeners.js";
import { byId, commandBox, playArea, textOf } from "./page.js";
import { requestUntilAnswered } from "./server.js";
import { showTrouble } from "./speech.js";

/**
 * Asks for the board afresh, when it is not known what became of a move. If the puzzle is gone,
 * goes to the page that says so.
 */
export async function refreshBoard() {
  const { response, page } = await requestUntilAnswered();
  if (playArea(page)) rememberPage(page);
  const isGone = response.status === 404 || response.status === 410;
  if (isGone) {
    stopListening();
    location.replace(boardUrl());
  }
}

/**
 * Puts back the page as the server last drew it, and tells the player.
 * @param {number} unsentMoves How many moves the server may not have made.
 */
export function handOverToForms(unsentMoves) {
  stopListening();
  try {
    const focusId = document.activeElement?.id ?? "";
    const typed = commandBox().value;
    const copy = lastServerCopy();
    playArea(document)?.replaceWith(document.importNode(copy, true));
    delete document.body.dataset.sweep;
    document.title = copy.ownerDocument.title;
    commandBox().value = typed;
    byId(focusId)?.focus();
    showTrouble(fallbackMessage(unsentMoves));
  } catch (error) {
    console.error(error);
    location.replace(boardUrl());
  }
}

/** @param {number} unsentMoves */
function fallbackMessage(unsentMoves) {
  const moves = unsentMoves === 1 ? "move" : `${unsentMoves} moves`;
  const outcome = unsentMoves
    ? `Your last ${moves} may not have been made, so check the board.`
    : textOf("status", document);
  return `Something went wrong. ${outcome} You can play on: your next move will reload the page.`;
}
