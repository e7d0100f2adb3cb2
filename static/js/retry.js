// Requests that are repeated until the server answers them.

import { showTrouble } from "./speech.js";

/** @typedef {{response: Response, html: string} | null} Answer */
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

/**
 * A GET if there is no `post`. Gives `null` if no whole answer came.
 * @param {string} url
 * @param {URLSearchParams} [post]
 * @param {boolean} [keepalive] The request may outlive the page.
 * @returns {Promise<Answer>}
 */
export async function fetchPage(url, post, keepalive) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const answer = await fetch(url, {
    method: post ? "POST" : "GET",
    body: post,
    headers: { "Pawzles-Script": "1" },
    keepalive,
    signal: timeout.signal,
  })
    .then(async (response) => ({ response, html: await response.text() }))
    .catch(() => null);
  clearTimeout(timer);
  return answer;
}

/**
 * @param {() => Promise<Answer>} tryOnce
 * @returns {Promise<Reply>}
 */
export async function untilAnswered(tryOnce) {
  let serverFaults = 0;
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS)) {
    const answer = await tryOnce();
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
