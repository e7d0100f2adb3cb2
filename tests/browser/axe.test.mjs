// axe-core's WCAG 2.2 A and AA rules, on every kind of page and in every state of a board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LOOKS, assertAccessible } from "./accessible.mjs";
import { GAMES, inTurn, answered, cell, sample, startSite, tool } from "./harness.mjs";
import { reachTool, reached } from "./tray.mjs";

const site = await startSite();
after(site.stop);

async function visit(page, paths) {
  for (const path of paths) {
    await page.goto(path);
    await assertAccessible(page);
  }
}

for (const options of LOOKS) {
  const { colorScheme } = options;

  test(`the site's own pages, ${colorScheme}`, async () => {
    await visit(await site.open("/", options), [
      "/",
      "/rules",
      "/tips",
      "/help",
      "/settings?saved",
      "/nowhere",
    ]);
  });
}

for (const [turn, game] of GAMES.entries()) {
  for (const options of inTurn(LOOKS, turn + 1)) {
    const { colorScheme } = options;
    test(`${game.slug}: its pages, ${colorScheme}`, async () => {
      const pages = [
        "daily",
        "levels",
        "archive",
        "rules",
        "tips",
        "tips/example",
        "daily/2026-12-02/answer?at=2",
        "unlimited?size=0",
      ];
      await visit(
        await site.open("/", options),
        pages.map((path) => `/${game.slug}/${path}`),
      );
    });
  }

  for (const options of inTurn(LOOKS, turn)) {
    const { colorScheme } = options;
    test(`${game.slug}: every state of a board, ${colorScheme}`, async () => {
      const { path, presses } = sample(game);
      const page = await site.open(path, options);
      const after = async (state, action) => {
        await answered(page, action);
        await assertAccessible(page, state);
      };
      if (options.hasTouch) await page.click("[for=typing]");
      await page.click("#words summary");
      await reachTool(page, presses[0].tool);
      await after("in mid-game", () => cell(page, presses[0].cell).click());
      // Neighbouring cells, pressed alike, make a conflict in every game that has them.
      for (const nth of [0, 1])
        await answered(page, () =>
          page.locator("button[name=cell]").nth(nth).or(page.locator("#undo")).first().click(),
        );
      await assertAccessible(page, "in conflict");
      await page.click("#menu > summary");
      await assertAccessible(page, "with the menu open");
      await page.keyboard.press("Escape");
      await page.fill("#command", "nonsense");
      await after("misread", () => page.keyboard.press("Enter"));
      const several = (await page.locator("#several").count())
        ? ["Mark several", "Mark one at a time"]
        : [];
      for (const name of [
        "Hint",
        "Explain",
        "Close",
        "Check",
        ...several,
        "Pause",
        "Resume",
        "Show solution",
        "No, keep playing",
        "Restart",
      ]) {
        await after(name, async () => (await reached(await tool(page, name))).click());
      }
      for (const press of presses) {
        await reachTool(page, press.tool);
        await answered(page, () => cell(page, press.cell).click());
      }
      assert.match(await page.title(), /^Solved/);
      await assertAccessible(page, "solved");
      await visit(page, [`/${game.slug}/daily?layout=listening`]);
    });
  }
}

test("at 400% zoom no page scrolls sideways", async () => {
  const page = await site.open("/", { viewport: { width: 320, height: 256 } });
  const boards = GAMES.flatMap(({ slug }) =>
    ["daily", "rules", "archive"].map((path) => `/${slug}/${path}`),
  );
  for (const path of ["/", "/help", "/settings", ...boards]) {
    await page.goto(path);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, path);
  }
});
