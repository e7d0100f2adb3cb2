// What the script adds, tried on a Cats board.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, answered, button, cell, focused, html, load, startSite } from "./harness.mjs";

const BOARD = "/cats/p/1Kya2lyt1FIA";
const site = await startSite();
after(site.stop);

const marked = (page, state) =>
  page.locator(`button[aria-label^="${state},"]`).evaluateAll((cells) => cells.map((each) => each.id).join(" "));
const revision = (page, number) => page.waitForSelector(`#board [name=rev][value="${number}"]`, { state: "attached" });
async function middle(page, id) {
  const { x, y, width, height } = await cell(page, id).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("the grid is one tab stop, with arrows, Home, End and keys of its own", async () => {
  const page = await site.open(BOARD);
  assert.equal(await page.locator("[role=grid] button:not([tabindex='-1'])").count(), 1);
  await cell(page, "A1").focus();
  const keys = { ArrowLeft: "A1", ArrowDown: "A2", End: "E2", PageDown: "E5", Home: "A5", "Control+Home": "A1" };
  for (const [key, id] of Object.entries(keys)) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), id, key);
  }
  const says = { x: /^Crossed A1/, u: /^Undone/, r: /^Row 1: /, h: /^Hint: /, a: /^Crossed C1 to E1/, k: /right so far/ };
  for (const [key, said] of Object.entries(says)) {
    assert.match(await answered(page, () => page.keyboard.press(key)), said);
    assert.equal(await focused(page), "A1", key);
  }
  await page.keyboard.press("t");
  await page.keyboard.type("xu");
  assert.equal(await page.inputValue("#command"), "xu");
  assert.match(await answered(page, () => page.keyboard.press("Enter")), /“xu” is not a word/);
  assert.equal(await page.inputValue("#command"), "xu");
  assert.equal(await marked(page, "crossed"), "C1 D1 E1");
});

test("buttons move the focus as a page load would", async () => {
  const page = await site.open(BOARD);
  const steps = { Hint: "answer", Explain: "answer", "Apply hint": "apply", Undo: "undo", Pause: "resume", Resume: "board" };
  for (const [name, id] of Object.entries(steps)) {
    await answered(page, () => button(page, name).click());
    assert.equal(await focused(page), id, name);
  }
  assert.equal(await page.locator("[role=grid] [tabindex='0']").count(), 1);
  assert.deepEqual(page.errors, []);
});

test("on a slow link a press shows at once, and eleven on one cell all count", async () => {
  const page = await site.open(BOARD);
  await page.route("**/cats/p/*", (route) => sleep(300).then(() => route.continue()));
  const shown = await cell(page, "B1").evaluate((b1) => Array.from({ length: 11 }, () => (b1.click(), b1.dataset.v)).join(""));
  assert.equal(shown, "20202020202");
  await revision(page, 11);
  await page.reload();
  assert.equal(await marked(page, "cat"), "B1");
});

test("when requests or answers are lost it says so, and each move counts once", async () => {
  const page = await site.open(BOARD);
  await answered(page, () => cell(page, "B1").click());
  await page.route("**/cats/p/*", (route) => route.fetch().then(() => route.abort()));
  await cell(page, "D2").click();
  await cell(page, "A3").click();
  await page.getByText("cannot be reached").last().waitFor();
  await page.unrouteAll({ behavior: "wait" });
  await revision(page, 3);
  assert.equal(await marked(page, "cat"), "B1 D2 A3");
  assert.ok(await page.isHidden("#trouble"));
});

test("a right click crosses, and a drag crosses or clears a run as one step", async () => {
  const page = await site.open(BOARD);
  await answered(page, () => cell(page, "E5").click({ button: "right" }));
  const drag = (from, to) =>
    answered(page, async () => {
      const [start, end] = [await middle(page, from), await middle(page, to)];
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      await page.mouse.move(end.x, end.y);
      await page.mouse.up();
    });
  await drag("A2", "D2");
  await drag("B2", "C2");
  assert.equal(await marked(page, "crossed"), "A2 D2 E5");
  await answered(page, () => button(page, "Undo").click());
  await answered(page, () => button(page, "Undo").click());
  assert.deepEqual([await marked(page, "crossed"), await marked(page, "cat")], ["E5", ""]);
});

test("a long press crosses, its end does nothing, and a tap after a quick drag counts", async () => {
  const page = await site.open(BOARD, PHONE);
  const device = await page.context().newCDPSession(page);
  // A frame apart by their own stamps, so that the drag is as quick on any machine.
  let timestamp = Date.now() / 1000;
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.016) });
  const [e1, a2, a3, a4] = await Promise.all(["E1", "A2", "A3", "A4"].map((id) => middle(page, id)));
  await answered(page, () => touch("touchStart", e1));
  await touch("touchEnd");
  timestamp = Date.now() / 1000;
  await answered(page, async () => {
    // As with a real finger, the first move arrives by itself and stays inside the cell.
    await Promise.all([touch("touchStart", a2), touch("touchMove", { ...a2, y: a2.y + 20 })]);
    await Promise.all([touch("touchMove", a3), touch("touchMove", a4), touch("touchEnd")]);
  });
  await answered(page, () => cell(page, "C5").tap());
  assert.deepEqual([await marked(page, "crossed"), await marked(page, "cat")], ["E1 A2 A3 A4", "C5"]);
});

test("the clock ticks, and stops while the tab is hidden", async () => {
  const page = await site.open(BOARD);
  const setHidden = (hidden) =>
    Promise.all([
      page.waitForResponse((response) => response.status() === 204),
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden),
    ]);
  const counted = async () => (await (await page.request.get(BOARD)).text()).match(/data-ms="(\d+)"/)[1];
  await answered(page, () => cell(page, "B1").click());
  await page.waitForFunction(() => document.getElementById("clock").textContent !== "0:00");
  await setHidden(true);
  const stopped = await counted();
  await sleep(50);
  assert.equal(await counted(), stopped);
  await setHidden(false);
  await sleep(50);
  assert.notEqual(await counted(), stopped);
});

test("the share text can be copied", async () => {
  const page = await site.open(BOARD, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.fill("#command", "b1 d2 a3 e4 c5");
  await answered(page, () => page.keyboard.press("Enter"));
  assert.equal(await answered(page, () => button(page, "Copy").click()), "Copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Pawzles Cats.*\nSolved in .*\nhttp.*1Kya2lyt1FIA$/);
});

test("with the script blocked the forms still work", async () => {
  const page = await site.open("/help");
  await page.route("**/*.js", (route) => route.abort());
  await page.goto(BOARD);
  await load(page, () => cell(page, "B1").click());
  assert.equal(await marked(page, "cat"), "B1");
});

test("a board that arrives slowly is not drawn until it is whole", async () => {
  const markup = await html(site.url + BOARD);
  const slow = createServer(async ({ url }, response) => {
    if (url !== "/") return response.end();
    response.writeHead(200, { "content-type": "text/html" }).write(markup.slice(0, -500));
    await sleep(700);
    response.end(markup.slice(-500));
  }).listen(0, "127.0.0.1");
  await once(slow, "listening");
  const page = await site.open(`http://127.0.0.1:${slow.address().port}/`).finally(() => slow.close());
  await page.waitForFunction(() => performance.getEntriesByType("paint").length);
  const [painted, arrived] = await page.evaluate(() => [
    performance.getEntriesByType("paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].responseEnd,
  ]);
  assert.ok(painted >= arrived, `painted at ${painted} ms, whole at ${arrived} ms`);
});
