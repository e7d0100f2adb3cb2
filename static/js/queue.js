// Sends moves one at a time, each with the revision that the one before it left.

import { handOverToForms, refreshBoard } from "./fallback.js";
import { guarded, listen } from "./listeners.js";
import { playArea } from "./page.js";
import { addPreview } from "./preview.js";
import { showReply } from "./reply.js";
import { preparePost, rememberPage, requestUntilAnswered } from "./server.js";

/**
 * Anything that the player sends: a press, a button or a typed line.
 * @typedef {object} Move
 * @property {import("./server.js").Fields} fields
 * @property {import("./preview.js").Preview} [preview]
 * @property {boolean} keepsFocus The focus stays where it is, as after a key in the grid.
 */

/**
 * The moves that have had no reply. The first is on its way.
 * @type {Move[]}
 */
const queue = [];
/** Stays set once the forms have taken over. */
let isSending = false;
let hasFailed = false;

export function startQueue() {
  listen(window, "beforeunload", (event) => {
    if (queue.length) event.preventDefault();
  });
}

/** @param {Move} move */
export function send(move) {
  queue.push(move);
  if (!isSending) sendQueue();
  if (move.preview) guarded(addPreview)(move.preview);
}

/** After an exception the queue is still sent, and then the forms take over. */
export function stepAside() {
  if (hasFailed) return;
  hasFailed = true;
  // Not at once: a form that is taken out of the page during its `submit` event is not sent.
  setTimeout(() => {
    if (!isSending) sendQueue();
  });
}

async function sendQueue() {
  isSending = true;
  try {
    while (queue.length) await sendFirstMove();
  } catch (error) {
    console.error(error);
    hasFailed = true;
    // Later moves are not sent, since they may rest on this one: an Undo would undo another.
    await refreshBoard().catch(console.error);
  }
  if (hasFailed) handOverToForms(queue.splice(0).length);
  else isSending = false;
}

async function sendFirstMove() {
  const move = queue[0];
  const reply = await requestUntilAnswered(preparePost(move.fields));
  if (!playArea(reply.page)) throw new Error(`Status ${reply.response.status}, with no board`);
  rememberPage(reply.page);
  queue.shift();
  if (!hasFailed) guarded(showReply)(move, reply);
}
