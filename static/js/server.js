// Requests to the board's own URL.

import { measureTime } from "./clock.js";
import { boardUrl, lastServerCopy } from "./copy.js";
import { CHOSEN_VIEW, findAll } from "./page.js";
import { fetchPage, untilAnswered } from "./retry.js";

/** @typedef {[name: string, value: string][]} Fields */

let reportedUnseenMs = 0;
let reportedPlayedMs = 0;
let seenAtLastPost = 0;

export function reportedPlay() {
  return reportedPlayedMs;
}

export function seenSinceLastPost() {
  return measureTime().seenMs - seenAtLastPost;
}

/**
 * Adds the board's hidden fields, and the view that is chosen now. A repeated request has its own.
 * @param {Fields} fields
 */
export function preparePost(fields) {
  const post = new URLSearchParams(fields);
  const hidden = findAll("#board [type=hidden]", lastServerCopy());
  for (const { name, value } of [...hidden, ...findAll(CHOSEN_VIEW)]) {
    if (!post.has(name)) post.set(name, value);
  }
  return post;
}

/**
 * One try, which is a GET if there is no `post`. Gives `null` if no whole answer came.
 * @param {URLSearchParams} [post]
 * @param {boolean} [keepalive] The request may outlive the page.
 */
export async function requestOnce(post, keepalive) {
  const { seenMs, unseenMs, playedMs } = measureTime();
  if (post) {
    // Measured for each try, since the page may have been hidden while the site was out of reach.
    post.set("unseen", String(unseenMs - reportedUnseenMs));
    post.set("played", String(playedMs - reportedPlayedMs));
    seenAtLastPost = seenMs;
  }
  const answer = await fetchPage(boardUrl(), post, keepalive);
  if (post && answer && hasCountedTime(answer.response)) {
    reportedUnseenMs = Math.max(reportedUnseenMs, unseenMs);
    reportedPlayedMs = Math.max(reportedPlayedMs, playedMs);
  }
  return answer;
}

/**
 * A refused line is timed like any other. A game that is not saved has no clock to tell of `away`.
 * @param {Response} response
 */
function hasCountedTime({ ok, status, headers }) {
  return (ok || status === 422) && headers.get("Pawzles-Clock") !== "unsaved";
}

/**
 * Tries until the server answers. The move's own fields never change between tries, so the server
 * knows a move that it has already made, and answers with its outcome.
 * @param {URLSearchParams} [post]
 */
export function requestUntilAnswered(post) {
  return untilAnswered(() => requestOnce(post));
}
