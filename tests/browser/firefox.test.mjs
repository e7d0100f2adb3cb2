// Every game is solved in Firefox ESR. Playwright drives only a build of its own, so this uses Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { GAMES, installed, sample, startServer } from "./harness.mjs";

const server = await startServer();
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: installed("firefox-esr"),
  timeout: 120000,
  // Names are not resolved, which stops all background traffic.
  extraPrefsFirefox: { "network.dns.disabled": true },
});
after(() => browser.close().finally(server.stop));

function isUncovered(selector) {
  const control = document.querySelector(selector);
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

for (const game of GAMES) {
  test(`${game.slug}: in Firefox, with Undo and Redo on the way`, async () => {
    const { path, presses } = sample(game);
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(server.url + path);
    await page.waitForSelector("#live");
    let revision = 0;
    const move = async (selector) => {
      // A control may be covered for a moment, against a double tap.
      await page.waitForFunction(isUncovered, {}, selector);
      await page.click(selector);
      await page.waitForSelector(`#board [name=rev][value="${++revision}"]`);
    };
    for (const { tool, cell } of presses) {
      if (tool) await page.click(`#tool-${tool}`);
      await move(`button[name=cell][value="${cell}"]`);
      if (revision === 1) await move("#undo").then(() => move("#redo"));
    }
    assert.match(await page.title(), /^Solved/);
    assert.equal(await page.$eval("#trouble", (banner) => banner.textContent), "");
    assert.deepEqual(errors, []);
    await page.close();
  });
}
