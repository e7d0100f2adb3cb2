// What the script adds, tried on a Cats board.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CATS_BOARD,
  answered,
  button,
  cell,
  focused,
  html,
  marked,
  revision,
  startSite,
  tool,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

test("the grid is one tab stop, with arrows, Home, End and keys of its own", async () => {
  const page = await site.open(CATS_BOARD);
  assert.equal(await page.locator("[role=grid] button:not([tabindex='-1'])").count(), 1);
  await cell(page, "A1").focus();
  const keys = {
    ArrowLeft: "A1",
    ArrowDown: "A2",
    End: "E2",
    PageDown: "E5",
    Home: "A5",
    "Control+Home": "A1",
  };
  for (const [key, id] of Object.entries(keys)) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), id, key);
  }
  const says = {
    x: /^Crossed A1/,
    u: /^Undone/,
    r: /^Row 1: /,
    h: /^Hint: /,
    a: /^Cat placed at B1\. Crossed A1/,
    k: /right so far/,
  };
  for (const [key, said] of Object.entries(says)) {
    assert.match(await answered(page, () => page.keyboard.press(key)), said);
    assert.equal(await focused(page), "A1", key);
  }
  await page.keyboard.press("t");
  await page.keyboard.type("xu");
  assert.equal(await page.inputValue("#command"), "xu");
  assert.match(await answered(page, () => page.keyboard.press("Enter")), /“xu” is not a word/);
  assert.equal(await page.inputValue("#command"), "xu");
  assert.equal(await marked(page, "crossed"), "A1");
});

test("buttons move the focus as a page load would", async () => {
  const page = await site.open(CATS_BOARD);
  const steps = {
    Hint: "answer",
    Explain: "answer",
    "Apply hint": "apply",
    Undo: "undo",
    Pause: "resume",
    Resume: "A1",
  };
  for (const [name, id] of Object.entries(steps)) {
    await answered(page, async () => (await tool(page, name)).click());
    assert.equal(await focused(page), id, name);
  }
  assert.equal(await page.locator("[role=grid] [tabindex='0']").count(), 1);
  assert.deepEqual(page.errors, []);
});

test("an edge is announced, and the keys work after a skip link and on the tools", async () => {
  const page = await site.open(CATS_BOARD);
  await page.getByRole("link", { name: "Skip to the board" }).press("Enter");
  assert.equal(await focused(page), "A1");
  assert.equal(await answered(page, () => page.keyboard.press("ArrowUp")), "Top edge.");
  await page.focus("#hint");
  assert.match(await answered(page, () => page.keyboard.press("u")), /^Nothing to undo/);
});

test("a refused line is replaced by the next, and Up recalls both", async () => {
  const page = await site.open(CATS_BOARD);
  await page.focus("#command");
  for (const line of ["zzz", "b1"]) {
    await page.keyboard.type(line);
    await answered(page, () => page.keyboard.press("Enter"));
  }
  assert.equal(await marked(page, "cat"), "B1");
  await page.keyboard.type("half");
  const recalled = [];
  for (const key of ["Up", "Up", "Up", "Down", "Down"]) {
    await page.keyboard.press(`Arrow${key}`);
    recalled.push(await page.inputValue("#command"));
  }
  assert.deepEqual(recalled, ["b1", "zzz", "zzz", "b1", "half"]);
});

test("in Mark several, ticks outlast a hint and are used by Enter", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, async () => (await tool(page, "Mark several")).click());
  for (const id of ["#A1", "#C1"]) await page.check(id);
  await answered(page, () => button(page, "Hint").click());
  await answered(page, () => page.press("#C1", "Enter"));
  assert.equal(await page.locator("[name=mark]:checked").count(), 0);
  assert.equal(await page.locator("[aria-label^=crossed]").count(), 2);
});

test("in Mark several, ticks that an address has drawn outlast a later one that lacks them", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, async () => (await tool(page, "Mark several")).click());
  for (const id of ["#A1", "#C1"]) await page.check(id);
  await answered(page, () => button(page, "Hint").click());
  await page.reload();
  await page.uncheck("#C1");
  await page.reload();
  await answered(page, () => button(page, "Explain").click());
  await answered(page, () => button(page, "Apply hint").click());
  await page.reload();
  const ticks = page.locator("[name=mark]:checked");
  assert.deepEqual(await ticks.evaluateAll((all) => all.map(({ id }) => id)), ["A1"]);
});

test("on a slow link a press shows at once, and eleven on one cell all count", async () => {
  const page = await site.open(CATS_BOARD);
  await page.route("**/cats/p/*", (route) => sleep(300).then(() => route.continue()));
  const shown = await cell(page, "B1").evaluate((b1) =>
    Array.from({ length: 11 }, () => (b1.click(), b1.dataset.v)).join(""),
  );
  assert.equal(shown, "20202020202");
  await revision(page, 11);
  await page.reload();
  assert.equal(await marked(page, "cat"), "B1");
});

test("a warning is spoken once, after the outcome", async () => {
  const page = await site.open(CATS_BOARD);
  let warning;
  await page.route("**/cats/p/*", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(
      '<div class="below"',
      `<p id="warning">${warning}</p>$&`,
    );
    await route.fulfill({ response, body });
  });
  const steps = [
    ["Not saved.", "B1", true],
    ["Not saved.", "D2", false],
    ["Merged.", "A3", true],
  ];
  for (const [text, id, isNew] of steps) {
    warning = text;
    const said = await answered(page, () => cell(page, id).click());
    assert.equal(await page.textContent("#warning"), text);
    assert.equal(said, (await page.textContent("#status")) + (isNew ? ` ${text}` : ""));
  }
});

test("the share text can be copied", async () => {
  const page = await site.open(CATS_BOARD, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.fill("#command", "b1 d2 a3 e4 c5");
  await answered(page, () => page.keyboard.press("Enter"));
  assert.equal(await answered(page, () => page.click("#copy")), "Copied");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /^Pawzles Cats.*\nSolved in .*\nhttp.*1Kya2lyt1FIA$/,
  );
});

test("a board that arrives slowly is not drawn until it is whole", async () => {
  const markup = await html(site.url + CATS_BOARD);
  const slow = createServer(async ({ url }, response) => {
    if (url !== "/") return response.end();
    response.writeHead(200, { "content-type": "text/html" }).write(markup.slice(0, -500));
    await sleep(700);
    response.end(markup.slice(-500));
  }).listen(0, "127.0.0.1");
  await once(slow, "listening");
  const page = await site
    .open(`http://127.0.0.1:${slow.address().port}/`)
    .finally(() => slow.close());
  await page.waitForFunction(() => performance.getEntriesByType("paint").length);
  const [painted, arrived] = await page.evaluate(() => [
    performance.getEntriesByType("paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].responseEnd,
  ]);
  assert.ok(painted >= arrived, `painted at ${painted} ms, whole at ${arrived} ms`);
});
