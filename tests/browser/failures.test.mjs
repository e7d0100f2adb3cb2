// What the script does when the connection, the server, the browser or the script itself fails.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  CATS_BOARD,
  GAMES,
  answered,
  button,
  cell,
  drawn,
  focused,
  load,
  marked,
  pickTool,
  recordPosts,
  revision,
  sample,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const BOARD_URL = "**/cats/p/*";
const trouble = (page, words) => page.locator("#trouble", { hasText: words }).waitFor();

/** Holds back the page's next request, and gives a function that lets `handle` deal with it. */
async function holdNextRequest(page, handle = (route) => route.continue()) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/p/*", (route) => released.then(() => handle(route)), { times: 1 });
  return release;
}

/** Makes a method of the page's throw, such as "History.replaceState". */
const breakMethod = (page, name) =>
  page.evaluate(([type, method]) => {
    window[type].prototype[method] = () => {
      throw new Error("broken on purpose");
    };
  }, name.split("."));

/** The page is the plain one: it has told the player, a press loads a page, and no move is missing. */
async function assertFormsTookOver(page, words, cats) {
  await trouble(page, words);
  assert.match(await page.textContent("#live"), words);
  assert.equal(await page.locator("[role=grid], button[tabindex]").count(), 0);
  assert.equal(await marked(page, "cat"), cats);
  assert.equal(await page.locator("#board [data-v='2']").count(), cats.split(" ").length);
  await load(page, () => cell(page, "C5").click());
  assert.equal(await marked(page, "cat"), `${cats} C5`);
}

test("with the script blocked the forms still work", async () => {
  const page = await site.open("/help");
  await page.route("**/*.js", (route) => route.abort());
  await page.goto(CATS_BOARD);
  await load(page, () => cell(page, "B1").click());
  assert.equal(await marked(page, "cat"), "B1");
});

test("when requests or answers are lost it says so, and each move counts once", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  await page.route(BOARD_URL, (route) => route.fetch().then(() => route.abort()));
  await cell(page, "D2").click();
  await cell(page, "A3").click();
  await trouble(page, "cannot be reached");
  await page.unrouteAll({ behavior: "wait" });
  await revision(page, 3);
  assert.equal(await marked(page, "cat"), "B1 D2 A3");
  assert.ok(await page.isHidden("#trouble"));
});

for (const [player, earlier] of [
  ["a newcomer", []],
  ["a known player", ["E4"]],
]) {
  test(`when the reply to ${player}'s typed move is lost, they still get its outcome`, async () => {
    const page = await site.open(CATS_BOARD);
    for (const id of earlier) await answered(page, () => cell(page, id).click());
    await page.route(BOARD_URL, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await page.fill("#command", "b1");
    await page.keyboard.press("Enter");
    await trouble(page, "cannot be reached");
    await page.waitForSelector("#trouble", { state: "hidden" });
    assert.match(await page.textContent("#live"), /^Cat placed at B1/);
    assert.equal(await page.inputValue("#command"), "");
    await page.reload();
    assert.equal(await marked(page, "cat"), ["B1", ...earlier].join(" "));
  });
}

test("after a proxy's 502 and 503 the same fields are sent again", async () => {
  const page = await site.open(CATS_BOARD);
  const [posts, statuses] = [recordPosts(page), [502, 503]];
  await page.route(
    BOARD_URL,
    (route) => route.fulfill({ status: statuses.shift(), body: "Bad gateway" }),
    { times: 2 },
  );
  await cell(page, "B1").click();
  await revision(page, 1);
  assert.deepEqual(posts.map(String), Array(3).fill(String(posts[0])));
  assert.ok(await page.isHidden("#trouble"));
});

for (const game of GAMES) {
  test(`${game.slug}: after an exception in patching, the page is true and the forms finish the game`, async () => {
    const { path, presses } = sample(game);
    const page = await site.open(path);
    await breakMethod(page, "Element.getAttributeNames");
    for (const [index, press] of presses.entries()) {
      await pickTool(page, press.tool);
      await (index === 1 ? load : answered)(page, () => cell(page, press.cell).click());
      if (index === 0) await trouble(page, "Something went wrong");
    }
    assert.match(await page.title(), /^Solved/);
  });
}

for (const method of ["Element.getAttributeNames", "Element.setAttribute"]) {
  test(`moves that are queued when ${method} throws are all sent`, async () => {
    const page = await site.open(CATS_BOARD);
    const release = await holdNextRequest(page);
    for (const id of ["B1", "D2", "A3"]) await cell(page, id).click();
    await breakMethod(page, method);
    release();
    await trouble(page, "Something went wrong");
    assert.equal(await focused(page), "A3");
    await assertFormsTookOver(page, /Something went wrong\. Cat placed at A3/, "B1 D2 A3");
  });
}

test("a refused change of address is made later, and the script goes on", async () => {
  const page = await site.open(`${CATS_BOARD}?from=afar`);
  await page.evaluate(() => (history.replaceState = () => JSON.parse("")));
  await answered(page, () => cell(page, "B1").click());
  assert.match(await answered(page, () => cell(page, "D2").click()), /^Cat placed at D2/);
  await page.evaluate(() => delete history.replaceState);
  await page.waitForFunction(() => !location.search.includes("afar"));
  assert.deepEqual(page.errors, []);
});

test("an exception in a drag takes its crosses back", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  const before = await drawn(page);
  await cell(page, "A4").hover();
  await page.mouse.down();
  await cell(page, "C4").hover();
  assert.notEqual(await drawn(page), before);
  await breakMethod(page, "Document.elementFromPoint");
  await cell(page, "D4").hover();
  await page.mouse.up();
  assert.equal(await drawn(page), before);
  await assertFormsTookOver(page, /Something went wrong/, "B1");
});

test("an exception while a form is read lets the browser send it", async () => {
  const page = await site.open(CATS_BOARD);
  await breakMethod(page, "FormData.delete");
  await page.fill("#command", "b1");
  await load(page, () => page.keyboard.press("Enter"));
  assert.equal(await marked(page, "cat"), "B1");
});

const NOT_BOARDS = {
  "a login page": (route) =>
    route.fulfill({ contentType: "text/html", body: "<h1>Sign in to the Wi-Fi</h1>" }),
  "an empty answer": (route) => route.fulfill({ status: 204 }),
  "a refusal": (route) => route.fulfill({ status: 403, body: "Forbidden" }),
};

for (const [name, answer] of Object.entries(NOT_BOARDS)) {
  test(`after ${name} the player is told which moves are in doubt`, async () => {
    const page = await site.open(CATS_BOARD);
    await answered(page, () => cell(page, "B1").click());
    const release = await holdNextRequest(page, answer);
    for (const id of ["D2", "A3"]) await cell(page, id).click();
    release();
    await assertFormsTookOver(page, /Your last 2 moves may not have been made/, "B1");
  });
}

test("a move that was made, but not answered with a board, is on the page", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  await page.route(BOARD_URL, (route) => route.fetch().then(() => route.fulfill({ body: "?" })), {
    times: 1,
  });
  await cell(page, "D2").click();
  await assertFormsTookOver(page, /Your last move may not have been made/, "B1 D2");
});

test("a server that keeps failing is given up on", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  const isScriptPost = (request) => request.method() === "POST" && !request.isNavigationRequest();
  await page.route(BOARD_URL, (route) =>
    isScriptPost(route.request()) ? route.fulfill({ status: 500 }) : route.continue(),
  );
  await cell(page, "D2").click();
  await assertFormsTookOver(page, /Your last move may not have been made/, "B1");
});

test("a move on a deleted puzzle leads to the page that says so", async () => {
  const author = await site.open("/cats/make", { javaScriptEnabled: false });
  await load(author, () => button(author, "Start from a generated puzzle").click());
  await author.fill("#title", "Short-lived");
  await load(author, () => button(author, "Publish").click());
  const work = `/gallery/${new URL(author.url()).pathname.split("/").at(-1)}`;
  const player = await site.open(work);
  await load(player, () => player.getByRole("link", { name: /^Play Short-lived/ }).click());
  await answered(player, () => cell(player, "A1").click());
  await author.goto(`${work}/delete`);
  await load(author, () => author.locator("main form button").click());
  await load(player, () => cell(player, "C3").click());
  assert.equal(await player.textContent("h1"), "Nothing here");
});

for (const feature of ["fetch", "AbortController", "DOMParser", "SubmitEvent"]) {
  test(`a browser without ${feature} keeps its forms`, async () => {
    const page = await site.open("/help");
    await page.addInitScript((name) => delete window[name], feature);
    await page.goto(CATS_BOARD);
    await load(page, () => cell(page, "B1").click());
    assert.equal(await marked(page, "cat"), "B1");
    assert.deepEqual(page.errors, []);
  });
}

test("the script works without the newest features of browsers", async () => {
  const page = await site.open("/help");
  await page.addInitScript(() => {
    delete AbortSignal.timeout;
    delete Element.prototype.role;
    delete Element.prototype.ariaLive;
    delete Array.prototype.at;
    window.FormData = class extends FormData {
      constructor(form) {
        super(form);
      }
    };
  });
  await page.goto(CATS_BOARD);
  await answered(page, () => cell(page, "B1").click());
  await page.keyboard.press("End");
  assert.equal(await focused(page), "E1");
  assert.match(await answered(page, () => button(page, "Undo").click()), /^Undone/);
  assert.equal(await page.locator("[role=grid], #live[aria-live=polite]").count(), 2);
  assert.deepEqual(page.errors, []);
});
