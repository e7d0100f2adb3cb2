// The editors with the script: its queue, dragging, the keys and the command box.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  GAMES,
  PHONE,
  assertInView,
  button,
  cell,
  finger,
  focused,
  html,
  load,
  middle,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

async function blank(game, options) {
  const page = await site.open(`/${game}/make`, options);
  await load(page, () => button(page, "Start blank").click());
  await page.waitForSelector("#live", { state: "attached" });
  return page;
}

const says = (page, words) => page.locator("#status", { hasText: words }).waitFor();
const painted = (page, colour) => page.locator(`td.${colour} button`).count();

const centre = (page, name) => middle(cell(page, name));

async function drag(page, names) {
  for (const [nth, name] of names.entries()) {
    const { x, y } = await centre(page, name);
    await page.mouse.move(x, y);
    if (!nth) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Holds every POST back until the returned function is called. */
async function holdPosts(page) {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  await page.route("**/make/*", async (route) => {
    if (route.request().method() === "POST") await promise;
    await route.continue();
  });
  return resolve;
}

test("presses made while one is on its way are all kept, each with its own brush", async () => {
  const page = await blank("cats");
  const release = await holdPosts(page);
  for (const [row, brush] of ["red", "blue"].entries()) {
    await page.check(`[name=brush][value=${brush}]`);
    for (const column of "ABCDEF") await cell(page, column + (row + 1)).click();
  }
  await page.fill("#title", "Stripes");
  assert.equal(await page.locator(".wet").count(), 12);
  release();
  await says(page, "Painted F2 blue");
  assert.deepEqual([await painted(page, "red"), await painted(page, "blue")], [6, 6]);
  await page.reload();
  assert.equal(await page.inputValue("#title"), "Stripes");
});

test("a press whose reply is lost is made once", async () => {
  const page = await blank("cats");
  await page.check("[name=brush][value=starter]");
  const loseReply = async (route) => (await route.fetch()) && route.abort();
  await page.route("**/make/*", loseReply, { times: 1 });
  await cell(page, "B2").click();
  await says(page, "Starter cat placed at B2");
});

test("a drag paints, joins and lays a path, as one step", async () => {
  const cats = await blank("cats");
  await drag(cats, ["A1", "C1", "C3"]);
  await says(cats, "Painted");
  assert.equal(await painted(cats, "red"), 5);
  await button(cats, "Undo").click();
  await says(cats, "Undone");
  assert.equal(await painted(cats, "red"), 0);

  const network = await blank("network");
  await drag(network, ["A1", "B1", "B2"]);
  await says(network, "A1 and B1 joined. B1 and B2 joined.");

  const map = await blank("dogbunny");
  await map.fill("#command", "place a1 c2; path");
  await map.press("#command", "Enter");
  await says(map, "Tool: Path");
  await drag(map, ["A1", "C2"]);
  await map.waitForSelector("#path-0");
});

test("a finger paints across, and scrolls down without painting", async () => {
  const page = await blank("cats", PHONE);
  const send = await finger(page);
  const swipe = async (from, to) => {
    const [start, end] = [await centre(page, from), await centre(page, to)];
    await send("touchStart", start);
    for (let step = 1; step <= 10; step++) {
      const along = (axis) => start[axis] + ((end[axis] - start[axis]) * step) / 10;
      await send("touchMove", { x: along("x"), y: along("y") });
    }
    await send("touchEnd");
  };
  await swipe("A1", "D1");
  await says(page, "Painted A1, B1, C1 and D1 red");
  const before = await page.evaluate(() => scrollY);
  await swipe("B5", "B2");
  await page.waitForFunction((was) => scrollY > was, before);
  await page.reload();
  assert.equal(await painted(page, "red"), 4);
});

test("the arrows, the keys and the command box work together", async () => {
  const page = await blank("network");
  await cell(page, "A1").focus();
  for (const key of ["ArrowRight", "ArrowDown", "6", "Enter"]) await page.keyboard.press(key);
  await says(page, "B2");
  assert.match(await cell(page, "B2").getAttribute("aria-label"), /server/);
  assert.equal(await focused(page), "B2");
  await page.keyboard.press("t");
  await page.keyboard.type("join a1-c1\nplaid a1\n");
  await says(page, "“plaid” is not a tool");
  assert.match(await cell(page, "B1").getAttribute("aria-label"), /straight/);
  assert.equal(await page.inputValue("#command"), "plaid a1");
});

test("Undo changes the boxes, and a line that is being written stays", async () => {
  const page = await blank("logic");
  await page.fill("#name-2", "spy");
  await page.fill("#command", "Ann has");
  await button(page, "Before").click();
  await says(page, "Saved 3 categories");
  await button(page, "Undo").click();
  await says(page, "Undone");
  assert.deepEqual(
    [await page.inputValue("#name-2"), await page.inputValue("#command")],
    ["guest", "Ann has"],
  );
});

test("a link asks before it loses typed words, and a button takes them along", async () => {
  const page = await blank("logic");
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await page.fill("#story", "At dusk.");
  await page.getByRole("link", { name: "Start another" }).click();
  assert.deepEqual(asked, ["beforeunload"]);
  await load(page, () => button(page, "Play-test").click());
  assert.match(await page.textContent("#clues"), /At dusk\./);
  assert.equal(asked.length, 1);
});

test("on a phone Undo is in view with the board, and a long title widens no page", async () => {
  for (const { slug } of GAMES) {
    const page = await blank(slug, PHONE);
    await assertInView(page, "#undo");
    await page.fill("#command", `title: ${"W".repeat(60)}`);
    await page.press("#command", "Enter");
    await says(page, "Title saved");
    for (const address of [page.url(), `${site.url}/me`]) {
      await page.goto(address);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, address);
    }
  }
});

test("Play-test waits for the queue", async () => {
  const page = await blank("logic");
  const release = await holdPosts(page);
  await page.fill("#command", "Ann has the pie");
  await page.press("#command", "Enter");
  await button(page, "Play-test").click();
  await load(page, release);
  assert.match(await page.textContent("#clues"), /Ann has the pie\./);
});

test("every editor keeps to the budgets for script and style", async () => {
  for (const { slug } of GAMES) {
    const page = await blank(slug);
    for (const [selector, name, budget] of [
      ["script", "src", 8],
      ["[rel=stylesheet]", "href", 14],
    ]) {
      const size = gzipSync(
        await html(site.url + (await page.getAttribute(selector, name))),
      ).length;
      assert.ok(size <= budget * 1000, `${slug} ${selector}: ${size}`);
    }
  }
});

test("Correct brings its form into view, clear of the buttons at the foot", async () => {
  const page = await site.open("/logic/make?stuck", PHONE);
  const clues = ["Al has the cat.", "Bo has no dog.", "Cy is 7.", "Al is older than Di."];
  const lists = ["name: Al, Bo, Cy, Di", "pet: cat, dog, hen, rat", "age: 5, 6, 7, 8"];
  await page.fill("[name=puzzle]", [...lists, ...clues].join("\n"));
  await load(page, () => button(page, "Check puzzle").tap());
  await page.waitForSelector("#live", { state: "attached" });
  await page.tap("#correct-1");
  await page.waitForSelector("#in-hand");
  const [box, bar] = await Promise.all(
    ["#command", "#controls"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(box.y > 0 && box.y + box.height < bar.y);
});

test("squares tapped while the first is on its way each get a place of their own", async () => {
  const page = await blank("dogbunny");
  await cell(page, "A1").click();
  await says(page, "Added bone at A1");
  const release = await holdPosts(page);
  for (const square of ["C1", "E1", "A3", "C3", "E3"]) await cell(page, square).click();
  release();
  await says(page, "at E3");
  assert.equal(await page.locator(".named-square").count(), 6);
  assert.match(await cell(page, "A1").getAttribute("aria-label"), /^bone/);
});

test("a queued press keeps a ticked gate, and does not undo a line before it", async () => {
  const map = await blank("dogbunny");
  await map.fill("#command", "place a1 c1 e1; path a1 c1");
  await map.press("#command", "Enter");
  await map.waitForSelector("#conditions");
  await map.check("[name=somebody][value='0']");
  await map.check("[name=somebody][value='2']");
  const release = await holdPosts(map);
  for (const square of ["C1", "E1", "A1"]) await cell(map, square).click();
  release();
  await says(map, "From bone");
  assert.match(await map.textContent("#path-0"), /somebody at the bone and somebody at/);
  assert.match(await map.textContent("#path-1"), /always open/);

  const cats = await blank("cats");
  const releaseCats = await holdPosts(cats);
  await cats.fill("#command", "cats 2");
  await cats.press("#command", "Enter");
  await cell(cats, "A1").click();
  releaseCats();
  await says(cats, "Painted A1");
  assert.ok(await cats.isChecked("#stars-2"));
});
