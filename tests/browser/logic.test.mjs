// Logic grid on a phone: clues within reach, sticky headers, and a board that keeps its place.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  DESKTOP,
  PHONE,
  answered,
  button,
  cell,
  check,
  load,
  pawzles,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(() => site.stop());

const { path } = check(
  "logic",
  pawzles(["generate", "logic", "--size", "5x5", "--difficulty", "medium", "--seed", "phone"]),
);
const NO_SCRIPT = { ...PHONE, javaScriptEnabled: false };

/** Whether the middle of an element is on the screen with nothing over it. */
const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

async function pressWithoutScript(page, value) {
  await cell(page, value).focus();
  await load(page, () => page.keyboard.press("Enter"));
}

for (const view of ["Simple", "Full"]) {
  test(`${view} view holds a grid still between moves, beside the clues, without JavaScript`, async () => {
    const page = await site.open(path, NO_SCRIPT);
    if (view === "Full") await load(page, () => button(page, "Full view").click());
    for (const [rows, columns] of ["BA", "CD", "EA"]) {
      const places = [];
      for (const [row, column] of ["11", "55", "32"]) {
        const value = rows + row + columns + column;
        await pressWithoutScript(page, value);
        places.push(await cell(page, `${rows}1${columns}1`).boundingBox());
        for (const part of [
          cell(page, value),
          cell(page, "clue1"),
          page.locator("#status"),
          button(page, "Undo"),
        ]) {
          assert.ok(await isUncovered(part), `${part} after ${value}`);
        }
      }
      for (const { x, y } of places) {
        assert.ok(Math.hypot(x - places[0].x, y - places[0].y) <= 2, JSON.stringify(places));
      }
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

  test(`${view} view never hides the focused cell under the clues or the tools`, async () => {
    const page = await site.open(path, PHONE);
    if (view === "Full") await answered(page, () => button(page, "Full view").click());
    await cell(page, "B1A1").focus();
    const keys =
      view === "Full"
        ? [
            ["ArrowDown", 19],
            ["ArrowUp", 19],
            ["ArrowRight", 19],
            ["ArrowLeft", 19],
          ]
        : [
            ["Tab", 9],
            ["ArrowDown", 4],
            ["Shift+Tab", 9],
          ];
    for (const [key, times] of keys) {
      for (let step = 0; step < times; step++) {
        await page.keyboard.press(key);
        assert.ok(await isUncovered(page.locator(".logic :focus")), `${key} ${step}`);
      }
    }
    assert.deepEqual(page.errors, []);
  });
}

test("the staircase keeps its headers in view as it scrolls", async () => {
  const page = await site.open(path, NO_SCRIPT);
  await load(page, () => button(page, "Full view").click());
  await pressWithoutScript(page, "C3D3");
  assert.ok(
    await page.locator(".staircase").evaluate((box) => box.scrollTop > 0 && box.scrollLeft > 0),
  );
  assert.ok(await isUncovered(page.locator("tr:has(#C3D3) th")));
  const column = await page.locator("td:has(#C3D3)").evaluate((td) => td.cellIndex);
  assert.ok(await isUncovered(page.locator(".staircase thead th").nth(column)));
});

const smaller = check(
  "logic",
  pawzles(["generate", "logic", "--size", "4x4", "--difficulty", "hard", "--seed", "desk"]),
).path;
const SCREENS = [
  ["phone", PHONE, path],
  ["desktop", DESKTOP, smaller],
];

for (const [withScript, name, screen, board] of SCREENS.flatMap((each) => [
  [true, ...each],
  [false, ...each],
])) {
  test(`a hint's cell and its reason are on a ${name} together, JavaScript ${withScript ? "on" : "off"}`, async () => {
    const page = await site.open(board, { ...screen, javaScriptEnabled: withScript });
    const press = (label) =>
      (withScript ? answered : load)(page, () => button(page, label).click());
    for (let hint = 0; hint < 5; hint++) {
      await press("Hint");
      await press("Explain");
      const link = page.getByRole("link", { name: "Find the cell" });
      if (!withScript) await link.click();
      for (const part of [
        page.locator(`.effect${await link.getAttribute("href")}`),
        page.locator("#answer p").first(),
      ]) {
        assert.ok(await isUncovered(part), `${part} in hint ${hint}`);
      }
      await press("Apply hint");
    }
  });
}

test("Check leaves the grids where they are", async () => {
  const page = await site.open(path, PHONE);
  await page.evaluate(() => scrollTo(0, 1000));
  // By its place, since Playwright would scroll to the button itself.
  const { x, y } = await button(page, "Check").boundingBox();
  await answered(page, () => page.touchscreen.tap(x + 9, y + 9));
  assert.equal(await page.evaluate(() => scrollY), 1000);
});
