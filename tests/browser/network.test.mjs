// What only Network asks of a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as network from "./games/network.mjs";
import {
  PHONE,
  answered,
  assertInView,
  drawn,
  finger,
  middle,
  recordPosts,
  revision,
  button,
  cell,
  check,
  focused,
  load,
  pawzles,
  startSite,
} from "./harness.mjs";
import { reachTool } from "./tray.mjs";

const site = await startSite();
after(() => site.stop());

const NO_SCRIPT = { ...PHONE, javaScriptEnabled: false };
const generated = (size, mode) =>
  check(
    "network",
    pawzles(["generate", "network", "--seed", "browser", "--size", size, "--mode", mode]),
  );

test("a torus is solved at par on a phone with no script, in a shifted view", async () => {
  const report = generated("4", "torus");
  const page = await site.open(report.path, NO_SCRIPT);
  await load(page, () => button(page, "Left").tap());
  await assertInView(page, ".network");
  for (const press of network.presses(report)) {
    await reachTool(page, press.tool);
    await load(page, () => cell(page, press.cell).tap());
  }
  assert.match(await page.title(), /^Solved/);
  assert.match(await page.textContent("#solved"), new RegExp(`${report.par} moves, which is par`));
});

test("a press on the bottom row leaves the tile and the tools in view", async () => {
  for (const [size, names] of [
    ["13x11", ["A11", "G11", "M11"]],
    ["26", ["A26", "Z26"]],
  ]) {
    const page = await site.open(generated(size, "bounded").path, NO_SCRIPT);
    for (const name of names) {
      await load(page, () => cell(page, name).tap());
      assert.equal(await focused(page), name);
      await assertInView(page, `#${name}`);
      await assertInView(page, "#tools");
      const [tile, tools] = [
        await cell(page, name).boundingBox(),
        await page.locator("#tools").boundingBox(),
      ];
      assert.ok(tile.width >= 24 && tile.y + tile.height <= tools.y + 1, name);
    }
  }
});

test("every quarter turn is animated the short way, the fourth too", async () => {
  const page = await site.open(check("network", "╷│┘/┘│┌/┐│╵").path);
  await page.evaluate(() => {
    addEventListener("transitionrun", ({ target }) => {
      const [turn] = target.getAnimations();
      turn.currentTime = 30;
      const { a, b } = new DOMMatrix(getComputedStyle(target).transform);
      window.angles = [...(window.angles ?? []), ((Math.atan2(b, a) * 180) / Math.PI + 360) % 360];
      turn.finish();
    });
  });
  for (let turn = 1; turn <= 4; turn++) {
    await answered(page, () => cell(page, "A1").click());
    await page.waitForFunction((count) => window.angles?.length === count, turn);
  }
  const quarters = (await page.evaluate(() => window.angles)).map((angle) =>
    Math.floor(angle / 90),
  );
  assert.deepEqual(quarters, [0, 1, 2, 3]);
  assert.deepEqual(page.errors, []);
});

/** A1 is an end that points south, B1 a straight, C1 an elbow, and none of them is the server. */
const SMALL = check("network", "╷│┘/┘│┌/┐│╵").path;
const label = (page, id) => page.getAttribute(`#${id}`, "aria-label");

test("Shift and keys turn a tile, and A applies only a hint that is showing", async () => {
  const page = await site.open(SMALL);
  await answered(page, () => cell(page, "A1").click({ modifiers: ["Shift"] }));
  assert.match(await label(page, "A1"), /^end, east/);
  for (const [key, way] of [
    ["l", "north"],
    ["f", "south"],
    ["d", "west"],
    ["Shift+Enter", "south"],
  ]) {
    await answered(page, () => page.keyboard.press(key));
    assert.match(await label(page, "A1"), new RegExp(`^end, ${way}`), key);
  }
  const posts = recordPosts(page);
  assert.match(await answered(page, () => page.keyboard.press("a")), /^No hint is showing/);
  assert.deepEqual(posts, []);
});

test("a swipe points a tile, and a drag locks or unlocks", async () => {
  const page = await site.open(generated("7", "bounded").path, PHONE);
  const touch = await finger(page);
  const stroke = (from, dx, dy) =>
    answered(page, async () => {
      const { x, y } = await middle(cell(page, from));
      await touch("touchStart", { x, y });
      for (const part of [0.5, 1]) await touch("touchMove", { x: x + dx * part, y: y + dy * part });
      await touch("touchEnd");
    });
  const end = await page
    .locator("[aria-label^='end, north'], [aria-label^='end, east']")
    .first()
    .getAttribute("id");
  for (const [way, dx, dy] of [
    ["south", 3, 34],
    ["west", -34, 5],
    ["east", 34, 0],
    ["north", 0, -34],
  ]) {
    await stroke(end, dx, dy);
    assert.match(await label(page, end), new RegExp(`^end, ${way}`));
  }
  const [before, locked] = [await drawn(page), page.locator("[aria-label*=', locked']")];
  await stroke("A2", 190, 0);
  assert.deepEqual(await locked.evaluateAll((tiles) => tiles.map(({ id }) => id)), [
    "A2",
    "B2",
    "C2",
    "D2",
    "E2",
  ]);
  await stroke("E2", -190, 0);
  assert.equal(await drawn(page), before);
});

test("quick taps and shifts go in one request, undo one by one, and leave the page as a load would", async () => {
  const page = await site.open(generated("7", "torus").path);
  await answered(page, () => cell(page, "A1").click());
  const posts = recordPosts(page);
  await page.route("**/network/p/*", (route) => sleep(300).then(() => route.continue()));
  await page.evaluate(() => {
    for (const id of ["B1", "shift-left", "C3", "C3", "shift-left", "undo", "shift-up", "D4"])
      document.getElementById(id).click();
  });
  await revision(page, 6);
  assert.deepEqual(
    posts.map((post) => post.getAll("then").length),
    [0, 6],
  );
  assert.equal(await page.locator(".network button").first().getAttribute("id"), "C2");
  await answered(page, () => button(page, "Undo").click());
  await answered(page, () => cell(page, "G7").click());
  const parts = () =>
    page
      .locator(".network td, #words li")
      .evaluateAll((all) =>
        all.map((each) => [
          each.innerText,
          each.querySelector("svg")?.innerHTML,
          each.querySelector("button")?.getAttribute("aria-label"),
          each.textContent,
        ]),
      );
  const patched = await parts();
  await page.reload();
  assert.deepEqual(patched, await parts());
  assert.deepEqual(page.errors, []);
});

test("the arrows wrap round a torus", async () => {
  const page = await site.open(generated("4", "torus").path);
  await cell(page, "A1").focus();
  for (const [key, id] of [
    ["ArrowLeft", "D1"],
    ["ArrowUp", "D4"],
    ["ArrowRight", "A4"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), id);
  }
});
