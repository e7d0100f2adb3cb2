// Suppose and drills, by the keys.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./accessible.mjs";
import { CATS_BOARD, GAMES, PHONE, answered, assertInView, cell } from "./harness.mjs";
import { html, marked, startSite } from "./harness.mjs";

const site = await startSite();
after(site.stop);

test("I supposes, and B, Z and J end it", async () => {
  const page = await site.open(CATS_BOARD);
  for (const [key, at, state] of [
    ["b", "A1", "empty"],
    ["z", "A1", "crossed"],
    ["j", "B1", "cat"],
  ]) {
    await cell(page, at).focus();
    assert.match(await answered(page, () => page.keyboard.press("i")), /pencil/);
    await answered(page, () => cell(page, at).click());
    assert.match(await cell(page, at).getAttribute("aria-label"), /^supposed cat/);
    await answered(page, () => page.keyboard.press(key));
    assert.ok((await marked(page, state)).split(" ").includes(at), key);
  }
});

for (const { slug } of GAMES)
  test(`${slug}: a drill shows its task, and then Next drill, on a phone's one screen`, async () => {
    const [drills] = (await html(`${site.url}/${slug}/tips`)).match(/\/[\w/-]+\/drill\b/);
    const page = await site.open(drills, PHONE);
    await assertInView(page, "#status");
    await assertAccessible(page);
    await answered(page, () => page.click("#hint"));
    await answered(page, () => page.click("#apply"));
    await assertInView(page, "#next-drill");
    await assertAccessible(page);
    const finished = page.url();
    await page.click("#next-drill");
    await page.waitForURL((url) => !finished.startsWith(url.href));
    assert.deepEqual(page.errors, []);
  });
