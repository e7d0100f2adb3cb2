// Every game is solved in Chromium three ways. The fourth, in w3m, is in text-browser.test.mjs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  CATS_BOARD,
  GAMES,
  PHONE,
  answered,
  cell,
  check,
  focused,
  keyToward,
  load,
  pickTool,
  sample,
  startSite,
} from "./harness.mjs";
import { reached } from "./tray.mjs";

const site = await startSite();
after(site.stop);

async function assertSolved(page) {
  assert.match(await page.title(), /^Solved/);
  assert.equal(await focused(page), "solved");
  assert.deepEqual(page.errors, []);
}

for (const game of GAMES) {
  test(`${game.slug}: today's daily, with JavaScript off`, async () => {
    const page = await site.open(`/${game.slug}/daily`, {
      javaScriptEnabled: false,
      reducedMotion: "reduce",
    });
    const report = check(game.slug, await page.getAttribute("a[rel=bookmark]", "href"));
    for (const press of game.presses(report)) {
      await pickTool(page, press.tool);
      await load(page, () => cell(page, press.cell).click());
    }
    await assertSolved(page);
  });

  test(`${game.slug}: by keyboard only`, async () => {
    const { path, presses } = sample(game);
    const page = await site.open(path);
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    const tools = await page
      .locator("[name=tool]")
      .evaluateAll((radios) => radios.map((radio) => radio.value));
    for (const [index, press] of presses.entries()) {
      for (let keys = 0, key; (key = await page.evaluate(keyToward, press.cell)); keys++) {
        assert.ok(keys < 60, `${press.cell} cannot be reached`);
        await page.keyboard.press(key);
      }
      if (press.tool) await page.keyboard.press(`${tools.indexOf(press.tool) + 1}`);
      await answered(page, () => page.keyboard.press(index % 2 ? "Enter" : "Space"));
    }
    await assertSolved(page);
  });

  test(`${game.slug}: by touch, at phone size`, async () => {
    const { path, presses } = sample(game);
    const page = await site.open(path, PHONE);
    for (const press of presses) {
      if (press.tool) await (await reached(page.locator(`#tool-${press.tool}`))).tap();
      await answered(page, () => cell(page, press.cell).tap());
      // A list of moves puts the next one under the finger, and so soon a tap would be half of a double tap.
      if (!(await page.locator("#board[role=grid], #board [role=grid]").count()))
        await page.waitForTimeout(400);
    }
    await assertSolved(page);
  });
}

test("with JavaScript off, Enter on a tool chooses it", async () => {
  const page = await site.open(CATS_BOARD, { javaScriptEnabled: false });
  await pickTool(page, "cross");
  await load(page, () => page.keyboard.press("Enter"));
  assert.equal(await page.textContent("#status"), "Tool: Cross.");
});
