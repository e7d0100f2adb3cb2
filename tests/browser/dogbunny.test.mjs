// What only Dog and bunnies asks of a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { presses } from "./games/dogbunny.mjs";
import { PHONE, answered, cell, check, focused, load, startSite } from "./harness.mjs";

const site = await startSite();
after(site.stop);

const ORIGINAL = "/dogbunny/levels/40";
const pointer = (page, value) => page.locator(`.map label[for="${value}"]`);
const solution = async (page) =>
  presses(check("dogbunny", await page.getAttribute("a[rel=bookmark]", "href")));

for (const [name, control] of Object.entries({ buttons: cell, "pointers on the map": pointer })) {
  test(`the original is solved at par on a phone with no script, by the ${name}`, async () => {
    const page = await site.open(ORIGINAL, {
      ...PHONE,
      javaScriptEnabled: false,
      reducedMotion: "reduce",
    });
    const moves = await solution(page);
    const map = await page.locator(".map").boundingBox();
    for (const move of moves.slice(0, -1)) {
      await load(page, () => control(page, move.cell).tap());
      assert.equal(await focused(page), "moves");
      assert.deepEqual(await page.locator(".map").boundingBox(), map, `after ${move.cell}`);
    }
    await load(page, () => control(page, moves.at(-1).cell).tap());
    assert.match(await page.title(), /^Solved/);
    assert.match(await page.textContent("#score"), /26 moves, par 26/);
  });
}

test("with the script an animal hops, and the focus goes to the next moves", async () => {
  const page = await site.open(ORIGINAL);
  const [first] = await solution(page);
  await page.evaluate(() =>
    addEventListener(
      "transitionrun",
      ({ target }) => (window.hopper = target.getAttribute("class")),
    ),
  );
  assert.match(
    await answered(page, () => pointer(page, first.cell).click()),
    /^Dog from tree to well\. Closed: house to boat\./,
  );
  await page.waitForFunction(() => window.hopper === "animal");
  assert.equal(await focused(page), "moves");
  assert.deepEqual(page.errors, []);
});

test("a node of the state tree opens its position", async () => {
  const page = await site.open(`${ORIGINAL}/tree`, PHONE);
  await load(page, () => page.locator(".tree a:has(circle[r='10'])").tap());
  assert.equal(await page.locator("#way li").count(), 26);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
