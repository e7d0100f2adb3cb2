// Home, packs and the player's record on a phone: fit, sharing, the zone offer and axe.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./accessible.mjs";
import {
  CATS_BOARD,
  PHONE,
  answered,
  assertInView,
  button,
  check,
  load,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

async function solveCats(page) {
  await page.goto("/cats/daily");
  const { solution } = check("cats", await page.getAttribute("[rel=bookmark]", "href"));
  const cats = solution.map((column, row) => String.fromCharCode(65 + column) + (row + 1));
  await page.waitForTimeout(1100);
  await page.fill("#command", cats.join(" "));
  await page.keyboard.press("Enter");
  await page.waitForSelector("#solved");
}

test("a name in a pack's table breaks only between words", async () => {
  const page = await site.open("/packs", PHONE);
  await page.fill("#pack", "Family");
  await page.fill("#player", "Grandma Wilhelmina Jones");
  await load(page, () => button(page, "Start a pack").click());
  const lines = await page.locator("#today bdi").evaluate((name) => {
    for (const cell of name.closest("tr").querySelectorAll("th ~ td")) cell.textContent = "1:02:03";
    const word = new Range();
    word.setStart(name.firstChild, 8);
    word.setEnd(name.firstChild, 18);
    return word.getClientRects().length;
  });
  assert.equal(lines, 1);
});

async function startPack(page) {
  await page.fill("#pack", "The long-suffering family of Wolfeschleg");
  await page.fill("#player", "W".repeat(24));
  await load(page, () => button(page, "Start a pack").click());
  return page.getAttribute("#invitation", "href");
}

test("the round, the table and the record fit a phone and pass axe", async () => {
  const ann = await site.open("/packs", PHONE);
  await assertAccessible(ann);
  const bob = await site.open(await startPack(ann), { ...PHONE, colorScheme: "dark" });
  await assertAccessible(bob);
  await bob.fill("#player", "Bob");
  await load(bob, () => button(bob, "Join").click());
  const pack = new URL(bob.url()).pathname;
  for (const page of [ann, bob]) {
    await solveCats(page);
    await page.evaluate(() => Promise.all(document.getAnimations().map((it) => it.finished)));
    for (const part of [".place", "#solved .primary"]) await assertInView(page, part);
    for (const path of [pack, `${pack}/manage`, "/me", "/cats/archive", "/"]) {
      await page.goto(path);
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
    }
    for (const part of [".rows", "#copy"]) await assertInView(page, part);
    assert.deepEqual(page.errors, []);
  }
});

test("a replay's status is shown whole on a phone", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  for (const line of ["b1 d2 a3 e4 c5", "restart", "b1 d2 a3 e4 c5"]) {
    await page.fill("#command", line);
    await answered(page, () => page.keyboard.press("Enter"));
  }
  assert.match(await page.textContent("#status"), /This was a replay\.$/);
  const isWhole = (line) => line.scrollHeight <= line.clientHeight + 2;
  assert.ok(await page.locator("#status").evaluate(isWhole));
});

test("Share copies the day, and without the script unfolds it", async () => {
  const page = await site.open("/", { permissions: ["clipboard-read", "clipboard-write"] });
  await solveCats(page);
  await page.goto("/");
  for (const [id, start] of [
    ["copy", /^Pawzles #\d+\n🐾 Cats/u],
    ["copy-words", /^Pawzles number \d+/],
  ]) {
    await page.click(`#${id}`);
    await page.waitForSelector(`#${id}:text("Copied")`);
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), start);
  }
  assert.ok(await page.isHidden("#share"));
  const storageState = await page.context().storageState();
  const plain = await site.open("/", { storageState, javaScriptEnabled: false });
  await plain.click("#copy");
  assert.ok(await plain.isVisible("#share"));
});

test("one tap takes the browser's time zone, on Home and in the settings", async () => {
  const page = await site.open("/cats/levels/1", { timezoneId: "America/Los_Angeles" });
  await page.click("#hint");
  await page.waitForSelector("#explain");
  await page.goto("/");
  await load(page, () => button(page, "Use my time zone, Los Angeles").click());
  assert.equal(await page.textContent("#status"), "Your day now ends at midnight in Los Angeles.");
  assert.equal(await page.locator("#zone-offer").count(), 0);

  const other = await site.open("/settings", { timezoneId: "Asia/Tokyo" });
  await other.check("#theme-dark");
  await load(other, () => button(other, "Use my time zone, Tokyo").click());
  assert.equal(await other.inputValue("#zone"), "Asia/Tokyo");
  assert.ok(await other.isChecked("#theme-dark"));
});

test("Chromium finds the site fit to install", async () => {
  const page = await site.open("/");
  const browser = await page.context().newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});
