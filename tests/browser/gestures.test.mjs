// Right click, long press and dragging; and that scrolling is none of them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CATS_BOARD,
  GAMES,
  PHONE,
  answered,
  button,
  cell,
  drawn,
  finger,
  marked,
  middle,
  recordPosts,
  sample,
  startSite,
  tool,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

/** Every board is too tall for this screen, so a finger on it must scroll. */
const SIDEWAYS = { ...PHONE, viewport: { width: 320, height: 120 } };
const LONGER_THAN_A_LONG_PRESS_MS = 700;
const logic = (size) =>
  sample({ slug: "logic", order: ["--size", size, "--difficulty", "easy"], presses: () => [] })
    .path;
const crossIsDrawn = (page, id) => page.waitForSelector(`#${id}[data-v="1"]`);

test("a right click crosses, and a drag crosses or clears a run as one step", async () => {
  const page = await site.open(CATS_BOARD);
  await answered(page, () => cell(page, "E5").click({ button: "right" }));
  const drag = (from, to) =>
    answered(page, async () => {
      const [start, end] = [await middle(cell(page, from)), await middle(cell(page, to))];
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      await page.mouse.move(end.x, end.y);
      await page.mouse.up();
    });
  await drag("A2", "D2");
  await drag("B2", "C2");
  assert.equal(await marked(page, "crossed"), "A2 D2 E5");
  await answered(page, () => button(page, "Undo").click());
  await answered(page, () => button(page, "Undo").click());
  assert.deepEqual([await marked(page, "crossed"), await marked(page, "cat")], ["E5", ""]);
});

test("a long press crosses, its end places no cat, and a tap after a quick drag counts", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  const touch = await finger(page);
  const [e1, a2, a3, a4] = await Promise.all(
    ["E1", "A2", "A3", "A4"].map((id) => middle(cell(page, id))),
  );
  await touch("touchStart", e1);
  await crossIsDrawn(page, "E1");
  await answered(page, () => touch("touchEnd"));
  await answered(page, async () => {
    // As with a real finger, the first move arrives by itself and stays inside the cell.
    await Promise.all([touch("touchStart", a2), touch("touchMove", { ...a2, y: a2.y + 20 })]);
    await Promise.all([touch("touchMove", a3), touch("touchMove", a4), touch("touchEnd")]);
  });
  await answered(page, () => cell(page, "C5").tap());
  assert.deepEqual(
    [await marked(page, "crossed"), await marked(page, "cat")],
    ["E1 A2 A3 A4", "C5"],
  );
});

test("a tap that slips over a border is a tap on the cell where it began", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  const touch = await finger(page);
  const nearRightEdge = async (id) => {
    const { x, y, width } = await cell(page, id).boundingBox();
    return { x: x + width - 2, y: y + 20 };
  };
  const [b1, d2] = [await nearRightEdge("B1"), await nearRightEdge("D2")];
  await answered(page, async () => {
    await touch("touchStart", b1);
    await touch("touchMove", { ...b1, x: b1.x + 7 });
    await touch("touchEnd");
  });
  await answered(page, async () => {
    await page.mouse.move(d2.x, d2.y);
    await page.mouse.down();
    await page.mouse.move(d2.x + 7, d2.y);
    await page.mouse.up();
  });
  assert.deepEqual([await marked(page, "cat"), await marked(page, "crossed")], ["B1 D2", ""]);
});

test("a drag crosses a run with the right button, and after a long press", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  const touch = await finger(page);
  const [a1, c1, a5, c5] = await Promise.all(
    ["A1", "C1", "A5", "C5"].map((id) => middle(cell(page, id))),
  );
  await answered(page, async () => {
    await page.mouse.move(a1.x, a1.y);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(c1.x, c1.y);
    await page.mouse.up({ button: "right" });
  });
  await touch("touchStart", a5);
  await crossIsDrawn(page, "A5");
  await touch("touchMove", c5);
  await answered(page, () => touch("touchEnd"));
  assert.equal(await marked(page, "crossed"), "A1 B1 C1 A5 B5 C5");
});

test("a finger drags along a row of a Logic grid on a phone", async () => {
  const page = await site.open(logic("4x4"), PHONE);
  const touch = await finger(page);
  const cells = page.locator("table button[name=cell]");
  const [first, third] = [await middle(cells.nth(0)), await middle(cells.nth(2))];
  await answered(page, async () => {
    await touch("touchStart", first);
    await touch("touchMove", third);
    await touch("touchEnd");
  });
  assert.match(await drawn(page), /^1110/);
});

/** Runs `gestures`, and shows that they drew no mark and sent nothing. */
async function assertNoMove(page, gestures) {
  const [posts, before] = [recordPosts(page), await drawn(page)];
  await gestures();
  assert.equal(await drawn(page), before);
  // Moves go in order, so whatever the gestures sent has gone once this is answered.
  await page.locator("#undo").focus();
  assert.match(await answered(page, () => page.keyboard.press("Enter")), /^Nothing to undo/);
  assert.equal(posts.length, 1, posts.join("\n"));
}

test("a drag that the browser cancels, or that becomes a pinch, is taken back", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  const touch = await finger(page);
  const [a2, a4, e5] = await Promise.all(["A2", "A4", "E5"].map((id) => middle(cell(page, id))));
  const pinch = () =>
    touch("touchStart", { ...a4, id: 0 }, { ...e5, id: 1 }).then(() => touch("touchEnd"));
  await assertNoMove(page, async () => {
    for (const interrupt of [() => touch("touchCancel"), pinch]) {
      await touch("touchStart", a2);
      await touch("touchMove", a4);
      await crossIsDrawn(page, "A3");
      await interrupt();
    }
  });
});

/** Swipes from near the edge of the cell in the middle of the board, and says if anything scrolled. */
async function swipe(page, touch, [dx, dy], { restMs = 0, stepPx = 14 } = {}) {
  const cells = page.locator(".stage :is(button[name=cell], .clearing)");
  const target = cells.nth(Math.floor((await cells.count()) / 2));
  await target.evaluate(async (element) => {
    element.scrollIntoView({ block: "center", inline: "center" });
    await new Promise((resume) => setTimeout(resume, 150));
    window.hasScrolled = false;
    addEventListener("scroll", () => (window.hasScrolled = true), true);
  });
  const { x, y, width, height } = await target.boundingBox();
  const at = (px) => ({
    x: x + width / 2 + dx * (width / 2 - 3 + px),
    y: y + height / 2 + dy * (height / 2 - 3 + px),
  });
  await touch("touchStart", at(0));
  await sleep(restMs);
  // The last two are at one point, so that the swipe ends with no fling.
  for (const step of [1, 2, 3, 4, 4]) await touch("touchMove", at(step * stepPx));
  await touch("touchEnd");
  return page.evaluate(() => window.hasScrolled);
}

async function assertSwipesOnlyScroll(page) {
  const touch = await finger(page);
  await assertNoMove(page, async () => {
    const scrolls = [];
    // Where nothing scrolls sideways, a swipe along a row is a drag.
    const isWide = await page
      .locator(".stage, .stage *")
      .evaluateAll((all) =>
        all.some(
          (each) =>
            each.scrollWidth > each.clientWidth + 1 && getComputedStyle(each).overflowX === "auto",
        ),
      );
    for (const direction of [
      [0, -1],
      [0, 1],
      [-1, 0],
      [1, 0],
      [-1, -1],
    ])
      if (isWide || direction[1]) scrolls.push(await swipe(page, touch, direction));
    assert.ok(scrolls[0], "a swipe upward scrolls");
    await swipe(page, touch, [0, -1], { restMs: LONGER_THAN_A_LONG_PRESS_MS });
  });
}

for (const game of GAMES) {
  // A map shrinks to fit, so its page scrolls only when it is zoomed.
  const zoomed = { ...PHONE, viewport: { width: 320, height: 256 } };
  const device = game.slug === "dogbunny" ? zoomed : SIDEWAYS;
  test(`${game.slug}: swipes on a board that does not fit only scroll, even after a rest`, async () => {
    await assertSwipesOnlyScroll(await site.open(sample(game).path, device));
  });
}

test("swipes on a staircase too large for its frame only scroll", async () => {
  const page = await site.open(logic("5x5"), PHONE);
  await answered(page, async () => (await tool(page, "Full")).click());
  await assertSwipesOnlyScroll(page);
});

test("a phone turned sideways, or zoomed in, scrolls the board that it swept", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  const device = await page.context().newCDPSession(page);
  for (const pageScaleFactor of [2, 1]) {
    await device.send("Emulation.setPageScaleFactor", { pageScaleFactor });
    await page.waitForSelector(`[data-sweep=${pageScaleFactor === 1 ? "any" : "none"}]`);
  }
  await page.setViewportSize(SIDEWAYS.viewport);
  await assertSwipesOnlyScroll(page);
});
