// A newcomer's pages on a phone: each game's lesson and rules, and Home.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LOOKS, assertAccessible } from "./accessible.mjs";
import {
  GAMES,
  PHONE,
  SIDEWAYS,
  assertInView,
  inTurn,
  load,
  middle,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const MARKED = "button.asked, button.hinted";
const SCREENS = { upright: PHONE, sideways: SIDEWAYS };

async function assertWholeSentence(page) {
  await assertInView(page, "#status");
  const cut = await page.$eval("#status", (line) => line.scrollHeight - line.clientHeight);
  assert.ok(cut <= 1, `the sentence is cut at ${page.url()}`);
}

for (const [turn, { slug }] of GAMES.entries()) {
  for (const [name, screen] of Object.entries(SCREENS)) {
    test(`${slug}: the lesson is one screen that stays still, ${name}, with no script`, async () => {
      const page = await site.open(`/${slug}/learn`, { ...screen, javaScriptEnabled: false });
      const stage = await page.locator(".stage").boundingBox();
      while (await page.locator(MARKED).count()) {
        const other = page.locator("button[name=cell]:not(.asked, .hinted):visible").first();
        if (await other.count()) {
          await load(page, () => other.tap());
          assert.match(await page.textContent("#status"), /^Not that one/);
        }
        await assertWholeSentence(page);
        for (const part of [MARKED, ".stage", "#command"]) await assertInView(page, part);
        assert.deepEqual(await page.locator(".stage").boundingBox(), stage);
        const { x, y } = await middle(page.locator(MARKED));
        await load(page, () => page.touchscreen.tap(x, y));
        assert.doesNotMatch(await page.textContent("#status"), /^Not that one/);
      }
      await assertWholeSentence(page);
      await assertInView(page, "a:text('Play level 1')");
      assert.deepEqual(await page.context().cookies(), []);
    });
  }

  test(`${slug}: the rules and the way to the lesson are on a phone's first screen`, async () => {
    const page = await site.open(`/${slug}/rules`, PHONE);
    await assertInView(page, "article > ol:first-of-type");
    await assertInView(page, `a[href="/${slug}/learn"]`);
  });

  for (const look of inTurn(LOOKS, turn)) {
    test(`${slug}: the lesson passes axe, ${look.colorScheme}`, async () => {
      const page = await site.open(`/${slug}/learn`, look);
      await assertAccessible(page, "at the start");
      await page.fill("#command", "nonsense");
      await load(page, () => page.keyboard.press("Enter"));
      await assertAccessible(page, "misread");
      while (await page.locator(MARKED).count()) await load(page, () => page.click(MARKED));
      await assertAccessible(page, "at the end");
    });
  }
}

test("at 400% zoom no lesson or path of levels scrolls sideways", async () => {
  const page = await site.open("/", { viewport: { width: 320, height: 200 } });
  for (const path of GAMES.flatMap(({ slug }) => [`/${slug}/learn`, `/${slug}/levels`])) {
    await page.goto(path);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, path);
  }
});

test("on a phone, Home has the lesson beside today's puzzle", async () => {
  const page = await site.open("/", PHONE);
  for (const { slug } of GAMES) {
    const [learn, daily] = await Promise.all(
      ["learn", "daily"].map((to) => middle(page.locator(`.daily a[href="/${slug}/${to}"]`))),
    );
    assert.equal(learn.y, daily.y, slug);
  }
});
