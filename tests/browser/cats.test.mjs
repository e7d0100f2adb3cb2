// What only Cats asks of a browser: two cats per row, and the outlines of its hints.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LOOKS, assertAccessible } from "./accessible.mjs";
import {
  PHONE,
  answered,
  assertInView,
  button,
  cell,
  check,
  load,
  marked,
  pawzles,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const order = ["--mode", "two", "--size", "9", "--difficulty", "easy", "--seed", "browser"];
const report = check("cats", pawzles(["generate", "cats", ...order]));
const cats = report.solution.flatMap((cols, row) =>
  cols.map((col) => `${String.fromCharCode(65 + col)}${row + 1}`),
);

for (const javaScriptEnabled of [false, true]) {
  test(`two per row is solved on a phone, with the script ${javaScriptEnabled ? "on" : "off"}`, async () => {
    const page = await site.open(report.path, { ...PHONE, javaScriptEnabled });
    const tap = (name) => (javaScriptEnabled ? answered : load)(page, () => cell(page, name).tap());
    await tap(cats[0]);
    assert.match(await page.textContent("#status"), /Row 1, 1 of 2\./);
    assert.match(await marked(page, "empty"), /[A-I]1\b/);
    await assertInView(page, ".cats");
    await tap(cats[1]);
    assert.doesNotMatch(await marked(page, "empty"), /[A-I]1\b/);
    await page.fill("#command", cats.slice(2).join(" "));
    await page.press("#command", "Enter");
    await page.waitForSelector("#solved");
  });
}

test("a hint's blocks are outlined, take no tap, and go with the hint", async () => {
  const page = await site.open("/cats/tips/line-pairs/practice", LOOKS[0]);
  await answered(page, () => button(page, "Hint").tap());
  await answered(page, () => button(page, "Explain").tap());
  assert.equal(await page.locator(".outline[data-number]").count(), 4);
  await assertAccessible(page);
  await page.check("[name=tool][value=cross]");
  await answered(page, () => page.locator(".effect:has(.outline)").first().tap());
  await page.waitForSelector("#next-drill");
  assert.equal(await page.locator(".outline").count(), 0);
});
