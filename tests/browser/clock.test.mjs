// The clock counts the time that a board is in view, all of it and no more.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { CATS_BOARD, answered, cell, recordPosts, startSite } from "./harness.mjs";

const site = await startSite();
after(site.stop);

const MINUTE = 60000;

const presenceAnswer = (page) => page.waitForResponse((response) => response.status() === 204);

function pretendHidden(value) {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

/** Hides or shows the tab, and waits for the server's answer. */
const setHidden = (page, hidden) =>
  Promise.all([presenceAnswer(page), page.evaluate(pretendHidden, hidden)]);

async function shownSeconds(page, clock = "#clock") {
  const parts = (await page.textContent(clock)).split(":");
  return parts.reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

/** What the server has counted, by a page that it draws now. */
async function countedMs(page) {
  const markup = await (await page.request.get(CATS_BOARD)).text();
  return Number(markup.match(/data-ms="(\d+)"/)[1]);
}

/** After a newcomer's first move the game is saved, and is in the URL too. */
async function openSavedGame() {
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  return page;
}

/** A board whose own time moves only by `page.clock`. The server's time is still real. */
async function openWithStillTime(prepare) {
  const page = await site.open("/help");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60 * MINUTE);
  await prepare?.(page);
  await page.goto(CATS_BOARD);
  return [page, recordPosts(page)];
}

/** Presses a cell, and gives the `unseen` that went with it. */
async function unseenOfPress(page, posts, id) {
  await cell(page, id).evaluate((button) => button.click());
  await page.locator("#live", { hasText: id }).waitFor({ state: "attached" });
  return Number(posts.find((fields) => fields.get("cell") === id).get("unseen"));
}

test("the clock ticks, and stops while the tab is hidden", async () => {
  const page = await openSavedGame();
  await page.waitForFunction(() => document.getElementById("clock").textContent !== "0:00");
  await setHidden(page, true);
  const stopped = await countedMs(page);
  await sleep(50);
  assert.equal(await countedMs(page), stopped);
  await setHidden(page, false);
  await sleep(50);
  assert.notEqual(await countedMs(page), stopped);
});

test("the clock runs before any move and never freezes, and the server hears of it", async () => {
  const [page, posts] = await openWithStillTime();
  await page.clock.runFor(4 * MINUTE - 2000);
  assert.equal(await page.textContent("#clock"), "3:58");
  assert.deepEqual(posts, []);
  await Promise.all([presenceAnswer(page), page.clock.runFor(4000)]);
  assert.equal(await page.textContent("#clock"), "4:02");
  assert.deepEqual(
    posts.map((fields) => `${fields.get("action")} ${fields.get("unseen")}`),
    ["back 0"],
  );
  assert.equal(await page.textContent("#live"), "");
});

test("a newcomer's first move reports the time that the tab was hidden, and the next does not", async () => {
  const [page, posts] = await openWithStillTime();
  await page.clock.runFor(3000);
  await setHidden(page, true);
  await page.clock.runFor(MINUTE);
  await setHidden(page, false);
  await page.clock.runFor(2000);
  assert.equal(await page.textContent("#clock"), "0:05");
  assert.equal(await unseenOfPress(page, posts, "B1"), MINUTE);
  assert.equal(await unseenOfPress(page, posts, "D2"), 0);
});

test("time asleep is unseen", async () => {
  const [page, posts] = await openWithStillTime();
  await page.clock.fastForward(60 * MINUTE);
  await page.clock.runFor(2000);
  assert.equal(await page.textContent("#clock"), "0:02");
  assert.equal(await unseenOfPress(page, posts, "B1"), 60 * MINUTE);
});

test("a board that is opened in the background is unseen until it is shown", async () => {
  const [page, posts] = await openWithStillTime((blank) =>
    blank.addInitScript(() =>
      Object.defineProperty(document, "hidden", { value: true, configurable: true }),
    ),
  );
  await page.clock.runFor(5 * MINUTE);
  assert.deepEqual(posts, []);
  await setHidden(page, false);
  assert.equal(await page.textContent("#clock"), "0:00");
  assert.ok((await unseenOfPress(page, posts, "B1")) >= 5 * MINUTE);
});

test("the server leaves out hidden time, even when it does not hear of it at once", async () => {
  const started = Date.now();
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  await page.route("**/cats/p/*", (route) => route.abort(), { times: 2 });
  for (const hidden of [true, false]) {
    const lost = page.waitForEvent("requestfailed");
    await page.evaluate(pretendHidden, hidden);
    await lost;
    if (hidden) await sleep(2000);
  }
  await answered(page, () => cell(page, "D2").click());
  assert.ok((await countedMs(page)) <= Date.now() - started - 1990);
});

test("the time after a reload counts, though the old page's farewell comes late", async () => {
  const page = await openSavedGame();
  const hiddenFields = await page
    .locator("#board [type=hidden]")
    .evaluateAll((inputs) => inputs.map(({ name, value }) => [name, value]));
  await page.reload();
  const before = await shownSeconds(page);
  const farewell = await page.request.post(CATS_BOARD, {
    form: { ...Object.fromEntries(hiddenFields), action: "away", unseen: 0 },
    headers: { origin: site.url, "pawzles-script": "1" },
  });
  assert.equal(farewell.status(), 204);
  await sleep(3000);
  await page.fill("#command", "d2 a3 e4 c5");
  assert.match(await answered(page, () => page.keyboard.press("Enter")), /^Solved/);
  assert.ok((await shownSeconds(page, ".time")) >= before + 3, await page.textContent("#status"));
});

test("a board that was only looked at keeps its time over a reload", async () => {
  const page = await openSavedGame();
  await page.goto("/cats/levels/3");
  await page.waitForFunction(() => document.getElementById("clock").textContent === "0:03");
  await page.reload();
  assert.ok((await shownSeconds(page)) >= 3, await page.textContent("#clock"));
  await answered(page, () => cell(page, "A1").click());
  const seconds = await shownSeconds(page);
  assert.ok(seconds >= 3 && seconds < 30, `${seconds} s`);
});

test("the time on another page does not count", async () => {
  const started = Date.now();
  const page = await openSavedGame();
  await page.goto("/help");
  // The farewell outlives its page, so only the server can tell that it has come.
  for (let last, tries = 0; last !== (last = await countedMs(page)); await sleep(50)) {
    assert.ok(++tries < 200, "the clock never stopped");
  }
  await sleep(1000);
  await page.goto(CATS_BOARD);
  await answered(page, () => cell(page, "A3").click());
  assert.ok((await countedMs(page)) <= Date.now() - started - 990);
});

test("waiting for the server is not counted, on the winning move either", async () => {
  const page = await site.open(CATS_BOARD);
  const startedAt = Date.now();
  await page.route("**/cats/p/*", async (route) => {
    if (route.request().method() === "POST") await sleep(1500);
    await route.continue();
  });
  for (const id of ["B1", "D2", "A3", "E4", "C5"])
    await answered(page, () => cell(page, id).click());
  const counted = Number((await page.textContent(".time")).split(":")[1]);
  assert.ok(counted * 1000 <= Date.now() - startedAt - 5 * 1500 + 1000, `${counted} s`);
});
