// Notes, annotations and typed lines with the script, and the markup that NVDA needs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./accessible.mjs";
import { CATS_BOARD, PHONE, answered, assertInView, cell, startSite } from "./harness.mjs";

const site = await startSite();
after(site.stop);

async function type(page, line) {
  await page.focus("#command");
  await page.fill("#command", line);
  return answered(page, () => page.keyboard.press("Enter"));
}

test("a note and a choice are made in place, and do not move the board", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  const place = await cell(page, "A1").boundingBox();
  await type(page, "note: blue is in row 1");
  await page.click("#menu summary");
  await answered(page, () => page.click("[name=take]"));
  for (const name of ["D2", "E2"]) await answered(page, () => cell(page, name).click());
  assert.match(await cell(page, "D2").getAttribute("aria-label"), /one of D2 and E2/);
  await page.click("#notes summary");
  await assertInView(page, "#notes li");
  await assertAccessible(page);
  assert.deepEqual(await cell(page, "A1").boundingBox(), place);
  assert.match(await answered(page, () => page.click("#notes li button")), /Removed/);
});

test("a line leans on a press, and “next level” goes there", async () => {
  const page = await site.open("/network/levels/1");
  await answered(page, () => cell(page, "A1").click());
  assert.match(await type(page, "lock it"), /Locked A1/);
  await page.fill("#command", "next level");
  await page.keyboard.press("Enter");
  await page.waitForURL(/levels\/2$/);
});

// NVDA's `shouldPassThrough` enters focus mode for a focused cell, or for anything inside a toolbar.
for (const game of ["cats", "network", "logic"])
  test(`${game}: a focused cell meets NVDA's rule for focus mode, after a move too`, async () => {
    const page = await site.open(`/${game}/levels/1`);
    const first = page.locator(".stage button[name=cell]").first();
    await answered(page, () => first.click());
    await first.focus();
    const session = await page.context().newCDPSession(page);
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    const isFocused = ({ properties }) => properties?.some(({ name }) => name === "focused");
    const roles = [];
    let node = nodes.findLast(isFocused);
    for (; node; node = nodes.find(({ nodeId }) => nodeId === node.parentId))
      roles.push(node.role.value);
    assert.equal(roles[0], "button");
    assert.ok(roles.includes("grid") && roles.includes("toolbar"), roles.join(" "));
  });
