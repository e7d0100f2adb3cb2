// What only Network asks of a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as network from "./games/network.mjs";
import {
  PHONE,
  answered,
  button,
  cell,
  check,
  focused,
  load,
  pawzles,
  pickTool,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(() => site.stop());

const NO_SCRIPT = { ...PHONE, javaScriptEnabled: false };
const generated = (size, mode) =>
  check(
    "network",
    pawzles(["generate", "network", "--seed", "browser", "--size", size, "--mode", mode]),
  );

async function assertInView(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const screen = page.viewportSize();
  const fits = x >= 0 && y >= 0 && x + width <= screen.width + 1 && y + height <= screen.height + 1;
  assert.ok(fits, `${selector} is at ${[x, y, width, height]}`);
}

test("a torus is solved at par on a phone with no script, in a shifted view", async () => {
  const report = generated("4", "torus");
  const page = await site.open(report.path, NO_SCRIPT);
  await load(page, () => button(page, "Left").tap());
  await assertInView(page, ".network");
  for (const press of network.presses(report)) {
    await pickTool(page, press.tool);
    await load(page, () => cell(page, press.cell).tap());
  }
  assert.match(await page.title(), /^Solved/);
  assert.match(
    await page.locator("#score").textContent(),
    new RegExp(`^${report.par} moves, par ${report.par}`),
  );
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
