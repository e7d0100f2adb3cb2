// A board's page is one screen, and without the script it does not seem to move.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  DESKTOP,
  GAMES,
  PHONE,
  SIDEWAYS,
  answered,
  assertInView,
  button,
  cell,
  inTurn,
  load,
  sample,
  startSite,
  tool,
} from "./harness.mjs";
import { reachTool, reached } from "./tray.mjs";

const site = await startSite();
after(site.stop);

const generated = (slug, ...order) => sample({ slug, order, presses: () => [] }).path;
const CELLS = ".stage button[name=cell]";

async function assertOneScreen(page) {
  for (const part of [".stage", "#status", "#tools"]) await assertInView(page, part);
  const scrolling = await page
    .locator("html, .stage .scroller")
    .evaluateAll((frames) =>
      frames
        .filter(
          (frame) =>
            frame.scrollHeight > frame.clientHeight + 1 ||
            frame.scrollWidth > frame.clientWidth + 1,
        )
        .map((frame) => frame.tagName),
    );
  assert.deepEqual(scrolling, []);
}

for (const order of [
  ["cats", "--size", "9"],
  ["network", "--size", "9"],
  ["network", "--size", "9", "--mode", "torus"],
  ["network", "--size", "9", "--mode", "classic"],
]) {
  test(`${order.join(" ")} fits a phone, upright and on its side, also with a hint`, async () => {
    for (const device of [PHONE, SIDEWAYS]) {
      const page = await site.open(generated(...order), device);
      await assertOneScreen(page);
      const { width, height } = await page.locator(CELLS).first().boundingBox();
      assert.ok(Math.min(width, height) >= 24);
      await answered(page, () => button(page, "Hint").tap());
      await assertOneScreen(page);
      await assertInView(page, "#explain");
      const [panel, tools] = await Promise.all(
        ["#answer", "#tools"].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(tools.y - panel.y - panel.height < 12, "the hint has all the room that is left");
    }
  });
}

const DEVICES = Object.entries({ phone: PHONE, desktop: DESKTOP, "phone on its side": SIDEWAYS });

for (const [turn, game] of GAMES.entries()) {
  for (const [name, device] of inTurn(DEVICES, turn)) {
    test(`${game.slug}: with JavaScript off on a ${name}, no action moves the board`, async () => {
      const { path, presses } = sample(game);
      const page = await site.open(path, {
        ...device,
        javaScriptEnabled: false,
        reducedMotion: "reduce",
      });
      const place = () => page.locator(".stage > :last-child").first().boundingBox();
      const start = await place();
      const stays = async (what, action) => {
        await load(page, action);
        const { x, y } = await place();
        assert.ok(Math.hypot(x - start.x, y - start.y) <= 2, `${what} moved it to ${[x, y]}`);
      };
      const play = async (press) => {
        await reachTool(page, press.tool);
        await stays(press.cell, () => cell(page, press.cell).click());
      };
      await play(presses[0]);
      for (const name of ["Undo", "Redo", "Check", "Hint", "Explain", "Close", "Restart"]) {
        await stays(name, async () => (await reached(await tool(page, name))).click());
        await assertInView(page, name === "Explain" ? "#answer" : "#tools");
      }
      for (const line of ["help", "nonsense"]) {
        await page.fill("#command", line);
        await stays(line, () => page.keyboard.press("Enter"));
      }
      // The winning move may put a picture of the answer in the board's place.
      for (const press of presses.slice(0, -1)) await play(press);
      await reachTool(page, presses.at(-1).tool);
      await load(page, () => cell(page, presses.at(-1).cell).click());
      assert.equal(await page.evaluate(() => scrollY), 0);
      for (const part of [".stage", "#solved .primary", "#copy"]) await assertInView(page, part);
      assert.equal(await page.locator("#tools").count(), 0);
    });
  }
}

test("a board too large for a phone stays at its start, or at its end, from press to press", async () => {
  const page = await site.open(generated("network", "--size", "25"), {
    ...PHONE,
    javaScriptEnabled: false,
  });
  for (const names of [
    ["A1", "M15", "C9"],
    ["Y25", "P17", "T20"],
    ["X2", "Q12"],
  ]) {
    await load(page, () => cell(page, names[0]).tap());
    const board = await page.locator(".network").boundingBox();
    for (const name of names) {
      await load(page, () => cell(page, name).tap());
      assert.deepEqual(await page.locator(".network").boundingBox(), board, name);
    }
  }
});

test("a hint's cell is brought into view, with and without the script", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open(generated("network", "--size", "25"), {
      ...PHONE,
      javaScriptEnabled,
    });
    const wait = javaScriptEnabled ? answered : load;
    await wait(page, () => button(page, "Hint").tap());
    for (let hints = 0; hints < 4; hints++) {
      const [hinted, frame] = [
        await page.locator(".in-view").boundingBox(),
        await page.locator(".scroller").boundingBox(),
      ];
      assert.ok(hinted.x >= frame.x && hinted.x + hinted.width <= frame.x + frame.width + 1);
      assert.ok(
        hinted.y >= frame.y && hinted.y + hinted.height <= frame.y + frame.height + 1,
        JSON.stringify({ javaScriptEnabled, hints, hinted, frame }),
      );
      await wait(page, () => button(page, "Apply hint").tap());
      await cell(page, "M13").scrollIntoViewIfNeeded();
      await wait(page, () => page.tap("#answer [for=hint]"));
    }
  }
});
