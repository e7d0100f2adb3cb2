// What a board's page shows on a phone and under zoom: its tools, its hints and its dead ends.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./accessible.mjs";
import { CATS_BOARD, DESKTOP, GAMES, PHONE, answered, assertInView, button } from "./harness.mjs";
import { cell, check, focused, html, inTurn, load, middle, pawzles } from "./harness.mjs";
import { startSite, tool } from "./harness.mjs";
import { reached } from "./tray.mjs";

const site = await startSite();
after(site.stop);

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
const PHONES = [PHONE, phone(390, 664)];
const logic = (...order) =>
  check("logic", pawzles(["generate", "logic", "--seed", "screens", ...order])).path;

/** The boxes of the elements that are wholly on the screen, with nothing over their middles. */
const inSight = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
      const isWithin = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      const uppermost = document.elementFromPoint(left + width / 2, top + height / 2);
      return isWithin && element.contains(uppermost) ? [{ left, top, width, height }] : [];
    }),
  );
const TOOLS = "#tools :is(label, button)";
/** The cell of a hint or of the last move. A solved board may show its answer in place of it. */
const LIT = "#board:not(.won) .in-view";

/** Nothing in the page, the panel or the line over the board scrolls or is cut. */
async function assertUncut(page) {
  const cut = await page
    .locator("html, #answer, #answer .told, #reply, .news:not(.with-meter) p")
    .evaluateAll((parts) =>
      parts
        .filter((part) => part.scrollHeight > part.clientHeight + 2)
        .map((part) => `${part.tagName} by ${part.scrollHeight - part.clientHeight} px`),
    );
  assert.deepEqual(cut, [], `${page.url()}: ${await page.title()}`);
}

async function assertRefusalShown(page) {
  await assertUncut(page);
  assert.equal((await inSight(page, "#status")).length, 1, await page.title());
}

/** Asks for a hint, and goes through all of its steps. */
async function readHint(page) {
  const press = async (selector) => {
    await answered(page, () => page.locator(selector).press("Enter"));
    await assertUncut(page);
    const lit = await page.locator(LIT).count();
    assert.equal((await inSight(page, LIT)).length, lit, await page.title());
  };
  await press("#hint");
  await press("#explain");
  const steps = Number((await page.locator(".stepper").allTextContents())[0]?.match(/\/(\d+)/)[1]);
  for (let step = 1; step < steps; step++) await press("#step-on");
  await press("#apply");
}

for (const [turn, { slug }] of GAMES.entries()) {
  test(`${slug}: a phone has one row of five tools of 44 px, which keep their places`, async () => {
    const page = await site.open(`/${slug}/levels/12`, { ...PHONE, javaScriptEnabled: false });
    const row = await inSight(page, TOOLS);
    assert.equal(row.length, 5);
    for (const { top, width, height } of row) {
      assert.ok(Math.min(width, height) >= 42 && width >= 44, `${width} by ${height}`);
      assert.ok(Math.abs(top - row[0].top) <= 2);
    }
    const suppose = await reached(button(page, "Suppose"));
    const all = await inSight(page, TOOLS);
    assert.equal(all.length, await page.locator(TOOLS).count());
    assert.ok(all.every(({ width }) => width >= 44));
    const { x, y, width, height } = await suppose.boundingBox();
    await load(page, () => suppose.tap());
    assert.deepEqual(await inSight(page, TOOLS), row);
    const isOnEnding = (at) => Boolean(document.elementFromPoint(...at).closest("#endings button"));
    assert.ok(!(await page.evaluate(isOnEnding, [x + width / 2, y + height / 2])));
    await assertUncut(page);
    await load(page, () => page.tap("[for=hint]"));
    assert.match(await page.title(), /^Hint/);
  });

  for (const device of inTurn(PHONES, turn))
    test(`${slug}: no tip's hint is cut at ${device.viewport.width} px`, async () => {
      const tips = new Set((await html(`${site.url}/${slug}/tips`)).match(/[\w/-]+(?=\/drill\b)/g));
      assert.ok(tips.size);
      const page = await site.open("/", device);
      for (const tip of tips) {
        await page.goto(`${tip}/practice`);
        await assertUncut(page);
        await readHint(page);
      }
    });
}

for (const device of inTurn(PHONES, 0))
  test(`no hint of a 6×5 expert is cut at ${device.viewport.width} px`, async () => {
    const page = await site.open(logic("--size", "6x5", "--difficulty", "expert"), device);
    while (!(await page.locator("#solved").count())) await readHint(page);
  });

for (const device of inTurn(PHONES, 0))
  test(`no long refusal is cut at ${device.viewport.width} px`, async () => {
    const page = await site.open("/", device);
    const lines = ["wibble wobble", "z99", "the first one is not the other one"];
    for (const { slug } of GAMES) {
      await page.goto(`/${slug}/levels/40`);
      for (const line of [...lines, "cross the turquoise region", "dog to the moon"]) {
        await page.fill("#command", line);
        await answered(page, () => page.keyboard.press("Enter"));
        await assertRefusalShown(page);
      }
    }
    const [one, other] = ["the long and winding way", "the far side of the moon"];
    const map = {
      nodes: [one, other, "bone", "carrot"],
      edges: [
        { a: one, b: other, somebody_at: ["bone", "carrot"], nobody_at: [one] },
        { a: other, b: "bone" },
        { a: "bone", b: "carrot" },
      ],
      start: { dog: one, bunnies: [other] },
      goal: { dog: one, bunnies: ["carrot"] },
    };
    await page.goto("/dogbunny/make");
    await page.fill("#puzzle", JSON.stringify(map));
    for (const name of ["Check puzzle", "Play-test"])
      await load(page, () => button(page, name).tap());
    await page.locator(".animal .hit-area").first().tap();
    const { x, y } = await middle(page.locator(".clearing").nth(1));
    assert.match(await answered(page, () => page.touchscreen.tap(x, y)), /^The dog cannot.{170}/);
    await assertRefusalShown(page);
  });

test("a board that scrolls shows all the cells of a hint, where they fit", async () => {
  const page = await site.open(logic("--size", "5x5"), PHONE);
  await answered(page, async () => (await tool(page, "Full")).click());
  const { width, height } = await page.locator(".logic").boundingBox();
  let wide = 0;
  for (let hint = 0; hint < 20; hint++) {
    for (const id of ["#hint", "#explain"]) await answered(page, () => page.press(id, "Enter"));
    const boxes = await page
      .locator(".cell.lit")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const span = (from, to) =>
      Math.max(...boxes.map((box) => box[to])) - Math.min(...boxes.map((box) => box[from]));
    if (span("left", "right") < width - 30 && span("top", "bottom") < height - 30) {
      assert.equal((await inSight(page, ".cell.lit")).length, boxes.length, await page.title());
      wide += span("left", "right") > width / 2 || span("top", "bottom") > height / 2;
    }
    await answered(page, () => page.press("#apply", "Enter"));
  }
  assert.ok(wide, "no hint's cells lay far apart");
});

test("without JavaScript a chain is stepped through by forms, and the board keeps pace", async () => {
  const page = await site.open("/cats/tips/trial/practice", { ...PHONE, javaScriptEnabled: false });
  for (const name of ["Hint", "Explain"]) await load(page, () => button(page, name).tap());
  const links = await page.locator(".chain li").allTextContents();
  assert.ok(links.length > 2);
  for (const [nth, link] of links.entries()) {
    await load(page, () => button(page, "Next step").tap());
    assert.equal(await page.textContent("#status"), `${nth + 1} ${link}`);
    const ghosts = await page
      .locator(".ghost")
      .evaluateAll((all) => all.map((it) => it.dataset.step));
    assert.ok(ghosts.length && ghosts.every((step) => step <= nth + 1));
  }
});

test("a move shows as a picture, and a conflict in words", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  assert.match(await answered(page, () => cell(page, "B1").tap()), /1 of 5 cats/);
  assert.equal(await page.locator(".meter > :not(.to-do)").count(), 1);
  assert.deepEqual(await inSight(page, "#status"), []);
  await answered(page, () => cell(page, "D1").tap());
  assert.equal((await inSight(page, "#status")).length, 1);
  await assertUncut(page);
});

test("on a touch screen the command row opens from the bar", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  assert.deepEqual(await inSight(page, "#command"), []);
  assert.equal(await page.getByRole("textbox", { name: "Type a move" }).count(), 1);
  await page.tap("[for=typing]");
  assert.equal(await focused(page), "command");
  assert.equal((await inSight(page, "#command")).length, 1);
  await assertAccessible(page);
});

for (const { slug } of GAMES)
  test(`${slug}: with cookies refused, the tools and a hint are still on the screen`, async () => {
    const page = await site.open(`/${slug}/levels/12`, { ...PHONE, javaScriptEnabled: false });
    await page.route("**/*", async (route) => {
      await page.context().clearCookies();
      const response = await route.fetch({ maxRedirects: 0 });
      await page.context().clearCookies();
      await route.fulfill({ response, headers: { ...response.headers(), "set-cookie": "" } });
    });
    await load(page, () => page.locator("table [name=cell], #moves button").first().tap());
    await assertUncut(page);
    assert.ok((await inSight(page, "#warning, .unsaved")).length);
    await load(page, () => button(page, "Hint").tap());
    assert.equal(await page.locator("#warning").count(), 1);
    await assertUncut(page);
    await assertInView(page, "#tools");
  });

test("a hint is still open after Back from its tip", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  await answered(page, () => button(page, "Hint").tap());
  await load(page, () => page.getByRole("link", { name: "Read the tip" }).tap());
  await page.goBack();
  await page.waitForSelector("#explain");
});

test("all of a 4×5 staircase is in view at 390 px", async () => {
  const path = logic("--size", "4x5");
  for (const height of [664, 720]) {
    const page = await site.open(path, phone(390, height));
    const cells = await inSight(page, ".logic .cell");
    assert.equal(cells.length, 150);
    assert.ok(cells.every(({ width }) => width >= 24));
    await assertUncut(page);
  }
});

for (const { slug } of GAMES)
  test(`${slug}: at 200% zoom a desktop's board is at least half as large again`, async () => {
    const part = slug === "dogbunny" ? ".clearing" : ".stage .cell";
    for (const { width, height } of [DESKTOP.viewport, { width: 1920, height: 1080 }]) {
      const sizes = [];
      for (const zoom of [1, 2]) {
        const viewport = { width: width / zoom, height: height / zoom };
        const page = await site.open(`/${slug}/levels/30`, { viewport });
        sizes.push(zoom * (await page.locator(part).first().boundingBox()).width);
      }
      assert.ok(sizes[1] >= 1.5 * sizes[0], `${sizes} at ${width}`);
    }
  });
