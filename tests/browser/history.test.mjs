// Back and reload show the truth, with Chromium's back/forward cache on.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as cats from "./games/cats.mjs";
import { CATS_BOARD, check, startSite } from "./harness.mjs";

const site = await startSite({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
after(site.stop);

/** Playwright loses track of a page that comes from the cache, so this uses DevTools directly. */
async function openTab(path, javaScriptEnabled) {
  const page = await site.open("/help", { javaScriptEnabled });
  const devTools = await page.context().newCDPSession(page);
  const run = async (expression) =>
    (await devTools.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  const find = (selector) => `document.querySelector(${JSON.stringify(selector)})`;

  async function until(condition) {
    for (let tries = 0; tries < 400; tries++, await sleep(50)) {
      // It fails while one page gives way to another.
      if (
        await run(`document.readyState === "complete" && Boolean(${condition})`).catch(() => false)
      )
        return;
    }
    assert.fail(`never ${condition}, at ${await run("location + document.body.innerText")}`);
  }

  /** Loads a new page, and marks the old one so that it can be told apart, also when it returns. */
  async function leave(expression) {
    await run(`document.wasLeft = true; ${expression}`);
    await until("!document.wasLeft");
  }

  const tab = {
    run,
    until,
    shows: (words) =>
      until(`document.querySelector("main").textContent.includes(${JSON.stringify(words)})`),
    attribute: (selector, name) => run(`${find(selector)}.getAttribute("${name}")`),
    go: (to) => leave(`Object.assign(document.createElement("a"), { href: "${to}" }).click()`),
    submit: (selector) => leave(`${find(selector)}.click()`),
    reload: () => leave("location.reload()"),
    async type(line, outcome) {
      await run(`${find("#command")}.value = "${line}"; ${find("#typed button")}.click()`);
      await until(`document.title.startsWith("${outcome}")`);
    },
    async solve() {
      const report = check("cats", await tab.attribute("a[rel=bookmark]", "href"));
      await tab.type(
        cats
          .presses(report)
          .map(({ cell }) => cell)
          .join(" "),
        "Solved",
      );
    },
    /** Goes back to the first visit to a path. */
    async backTo(to) {
      const { entries } = await devTools.send("Page.getNavigationHistory");
      const { id } = entries.find(({ url }) => new URL(url).pathname === to);
      await devTools.send("Page.navigateToHistoryEntry", { entryId: id });
      await until(`location.pathname === "${to}"`);
    },
  };
  await tab.go(path);
  return tab;
}

for (const withScript of [false, true]) {
  const mode = `JavaScript ${withScript ? "on" : "off"}`;

  test(`${mode}: the cache is on, and keeps a page that cannot go stale`, async () => {
    const tab = await openTab("/rules", withScript);
    await tab.go("/tips");
    await tab.backTo("/rules");
    assert.equal(await tab.run("document.wasLeft"), true);
  });

  for (const [list, board, words] of [
    ["/", "/cats/daily", "Solved today’s"],
    ["/cats/levels", "/cats/levels/20", "You have solved 1 of"],
  ]) {
    for (const isKnown of [false, true]) {
      test(`${mode}: Back to ${list} shows ${isKnown ? "a known player's" : "a newcomer's"} solve`, async () => {
        const tab = await openTab(CATS_BOARD, withScript);
        if (isKnown) await tab.type("b1", "Cat placed");
        await tab.go(list);
        await tab.go(board);
        await tab.solve();
        await tab.backTo(list);
        await tab.shows(words);
      });
    }
  }

  test(`${mode}: Back to /me after Delete everything shows no record`, async () => {
    const tab = await openTab("/cats/daily", withScript);
    await tab.solve();
    await tab.go("/me");
    assert.ok(await tab.run(`Boolean(document.querySelector("a[href='/me/delete']"))`));
    await tab.go("/me/delete");
    await tab.submit("main form button");
    await tab.backTo("/me");
    await tab.until(`!document.querySelector("a[href='/me/delete']")`);
  });

  test(`${mode}: a reload of Unlimited before a move keeps its puzzle`, async () => {
    const tab = await openTab("/cats/unlimited", withScript);
    const puzzle = await tab.attribute("a[rel=bookmark]", "href");
    await tab.reload();
    assert.equal(await tab.attribute("a[rel=bookmark]", "href"), puzzle);
  });
}

test("Back to a board shows the moves that were made on it since", async () => {
  const tab = await openTab(CATS_BOARD, true);
  await tab.type("b1", "Cat placed at B1");
  await tab.go("/help?again");
  await tab.go(CATS_BOARD);
  await tab.type("d2", "Cat placed at D2");
  await tab.backTo(CATS_BOARD);
  await tab.until(`performance.getEntriesByType("navigation")[0].type !== "navigate"`);
  assert.match(await tab.attribute("#D2", "aria-label"), /^cat,/);
});

test("a board that is restored from the cache reloads", async () => {
  const tab = await openTab(CATS_BOARD, true);
  await tab.run(
    `document.wasLeft = true; dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))`,
  );
  await tab.until("!document.wasLeft");
});
