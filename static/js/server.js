// Requests to the board's own URL.

import { measureTime } from "./clock.js";
import { boardUrl, lastServerCopy } from "./copy.js";
import { CHOSEN_VIEW, findAll } from "./page.js";
import { showTrouble } from "./speech.js";

/** @typedef {[name: string, value: string][]} Fields */
/**
 * @typedef {object} Reply
 * @property {Response} response
 * @property {Document} page
 */

const TIMEOUT_MS = 15000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 5000;
/** A fault of the server's own gets only a few tries, so that it cannot hold up play for good. */
const MOST_SERVER_FAULTS = 3;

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
 * Adds the board's hidden fields, and the view that is chosen now.
 * @param {Fields} fields
 */
export function preparePost(fields) {
  const post = new URLSearchParams(fields);
  const hidden = findAll("#board [type=hidden]", lastServerCopy());
  for (const { name, value } of [...hidden, ...findAll(CHOSEN_VIEW)]) post.set(name, value);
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
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const answer = await fetch(boardUrl(), {
    method: post ? "POST" : "GET",
    body: post,
    headers: { "Pawzles-Script": "1" },
    keepalive,
    signal: timeout.signal,
  })
    .then(async (response) => ({ response, html: await response.text() }))
    .catch(() => null);
  clearTimeout(timer);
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
 * @returns {Promise<Reply>}
 */
export async function requestUntilAnswered(post) {
  let serverFaults = 0;
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS)) {
    const answer = await requestOnce(post);
    if (answer) {
      const { response, html } = answer;
      const isBusy = response.status === 429 || response.status > 500;
      const mayRecover = response.status === 500 && ++serverFaults < MOST_SERVER_FAULTS;
      if (!isBusy && !mayRecover) {
        return { response, page: new DOMParser().parseFromString(html, "text/html") };
      }
    }
    showTrouble(
      "The site cannot be reached. Your moves are kept here, and will be sent when it is back.",
    );
    await new Promise((resume) => setTimeout(resume, waitMs));
  }
}
