// Sends moves in order, one request at a time. Those that were made meanwhile go together.

import { startWaiting, stopWaiting } from "./clock.js";
import { heldParts, lastServerCopy, rememberPage } from "./copy.js";
import { handOverToForms, refreshBoard } from "./fallback.js";
import { endHold, handOver, holdDepartures } from "./leaving.js";
import { guarded, listen } from "./listeners.js";
import { findAll, playArea } from "./page.js";
import { addPreview } from "./preview.js";
import { showReply } from "./reply.js";
import { preparePost, requestUntilAnswered } from "./server.js";

/**
 * Anything that the player sends: a press, a button or a typed line.
 * @typedef {object} Move
 * @property {import("./server.js").Fields} fields
 * @property {import("./preview.js").Preview} [preview]
 * @property {boolean} keepsFocus The focus stays where it is, as after a key in the grid.
 * @property {boolean} [isQuick] It needs no solver, so it may share a request.
 * @property {string} [viewButton] The id of a button whose value follows from the view before it.
 */

/** As in src/web/handlers/play/action_form.rs. */
const MOST_MOVES = 50;
/** Keeps a request of long drags far below the server's limit on size. */
const MOST_FIELDS = 4000;

/**
 * The moves that have had no reply. The first few are on their way.
 * @type {Move[]}
 */
const queue = [];
/** Stays set once the forms have taken over. */
let isSending = false;
let hasFailed = false;
/**
 * The request that is on its way, and how many of the queue's moves it holds.
 * @type {{fields: import("./server.js").Fields, count: number}}
 */
let underWay;

export function startQueue() {
  listen(window, "beforeunload", (event) => {
    if (queue.length) event.preventDefault();
  });
  holdDepartures(isBusy);
  // A reload or Back may leave moves unanswered. The request that was on its way goes again just as
  // it was, so the server knows it if it has arrived already.
  const unanswered = () => (isBusy() ? [underWay, ...queue.slice(underWay.count)] : []);
  for (const { fields } of handOver("moves", unanswered) ?? []) send({ fields, keepsFocus: true });
}

/** Whether the page is behind the moves that have been made. */
export function isBusy() {
  return queue.length > 0;
}

/** @param {Move} move */
export function send(move) {
  queue.push(move);
  startWaiting();
  if (!isSending) sendQueue();
  if (move.preview) guarded(addPreview)(move.preview);
}

/**
 * Whether a press of this cell is still waiting for its reply.
 * @param {string} cell
 */
export function isPending(cell) {
  return queue.some(({ fields }) => `${fields[0]}` === `cell,${cell}`);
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
    while (queue.length) await sendNextMoves();
  } catch (error) {
    console.error(error);
    hasFailed = true;
    // Later moves are not sent, since they may rest on this one: an Undo would undo another.
    await refreshBoard().catch(console.error);
  }
  if (hasFailed) handOverToForms(queue.splice(0).length);
  else isSending = false;
  endHold(!hasFailed);
}

async function sendNextMoves() {
  const moves = nextMoves();
  const [first, ...others] = moves;
  const post = preparePost(first.fields);
  const view = findAll("[name=view]", lastServerCopy()).find(({ id }) => id === first.viewButton);
  if (view) post.set("view", view.value);
  for (const { fields } of others) post.append("then", String(new URLSearchParams(fields)));
  post.set("has", heldParts());
  underWay = { fields: [...post], count: moves.length };

  const reply = await requestUntilAnswered(post);
  const onward = reply.response.headers.get("Pawzles-Go");
  if (onward) {
    // Whatever was queued after it was meant for the next board.
    queue.length = 0;
    return location.assign(onward);
  }
  if (!playArea(reply.page)) throw new Error(`Status ${reply.response.status}, with no board`);
  rememberPage(reply.page);
  queue.splice(0, moves.length);
  if (!queue.length) stopWaiting();
  if (!hasFailed) guarded(showReply)(moves, post, reply);
}

function nextMoves() {
  let fields = 0;
  const end = queue.findIndex((move, index) => {
    fields += move.fields.length;
    return !move.isQuick || index === MOST_MOVES || fields > MOST_FIELDS;
  });
  return queue.slice(0, end < 0 ? queue.length : Math.max(end, 1));
}
