// Logic grid's screen: what fits, the chosen clue, and a board that keeps its place.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  DESKTOP,
  PHONE,
  answered,
  button,
  cell,
  check,
  focused,
  load,
  middle,
  pawzles,
  startSite,
} from "./harness.mjs";
import { reached } from "./tray.mjs";

const site = await startSite();
after(() => site.stop());

const puzzle = (size, grade) =>
  check(
    "logic",
    pawzles(["generate", "logic", "--size", size, "--difficulty", grade, "--seed", "phone"]),
  );
const SMALL = puzzle("4x4", "hard");
const LARGE = puzzle("5x5", "medium");
const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 340 } };
const NO_SCRIPT = { ...PHONE, javaScriptEnabled: false };
/** The line over the board, as a picture or in words. */
const NEWS = ".meter, .news:not(.with-meter) #status";
const TOOLS = "#tools :is([name=tool], #undo, #hint)";

/** The elements of a selector that are not wholly on the screen with nothing over their middles. */
async function outOfSight(page, selector) {
  assert.ok(await page.locator(selector).count(), `nothing is ${selector}`);
  return page.locator(selector).evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isWithin = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return !isWithin || !element.contains(uppermost);
      })
      .map((element) => element.id || element.textContent),
  );
}

async function assertInSight(page, ...selectors) {
  for (const selector of selectors)
    assert.deepEqual(await outOfSight(page, selector), [], selector);
}

async function assertFits(page, cells) {
  const sides = await page
    .locator(".logic .cell")
    .evaluateAll((all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight)));
  assert.equal(sides.length, cells);
  assert.ok(Math.min(...sides) >= 24, `cells of ${Math.min(...sides)} px`);
  await assertInSight(page, ".logic .cell", ".matches", NEWS, ".direction", TOOLS);
  const overflow = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
  });
  assert.deepEqual(overflow, [0, 0]);
}

/** By its place, since Playwright would first scroll to the element. */
async function tap(page, selector) {
  const { x, y } = await middle(await reached(page.locator(selector)));
  await page.mouse.click(x, y);
}

/** Waits until a box that scrolls has opened at its grid. */
const settle = (page) => page.waitForTimeout(400);

/** Scrolls the grids' box, a little further each time, until it comes to rest with a cell in sight. */
async function swipeTo(page, value) {
  for (let top = 0; top < 4000; top += 140) {
    for (const left of [0, 140, 280, 420]) {
      if (!(await outOfSight(page, `#${value}`)).length) return;
      await page.locator(".logic").evaluate((box, to) => box.scrollTo(to), { left, top });
    }
  }
}

async function chooseInMenu(page, label, wait = load) {
  await page.locator("#menu summary").first().click();
  await wait(page, () => button(page, label).click());
}

for (const [name, screen] of [
  ["upright", PHONE],
  ["on its side", SIDEWAYS],
]) {
  test(`a phone ${name} shows all of a 4×4 with its story and each clue, its status and its tools`, async () => {
    const page = await site.open(SMALL.path, { ...screen, javaScriptEnabled: false });
    await assertInSight(page, ".clue-card header p", ".direction");
    assert.equal(await page.locator(".wording:visible").count(), 0);
    await tap(page, ".to-first");
    for (let clue = 1; clue <= SMALL.puzzle.clues.length; clue++) {
      await assertFits(page, 96);
      await assertInSight(page, `[for=choose${clue}].wording`, `#clue${clue}`);
      assert.equal(await page.locator(".wording:visible").count(), 1);
      await tap(page, ".later:visible");
    }
    assert.ok(await page.locator("#choose1").isChecked());
  });
}

test("a desktop shows all of a 5×5 as a staircase, with all its clues", async () => {
  const page = await site.open(LARGE.path, DESKTOP);
  await assertFits(page, 250);
  await assertInSight(page, ".wording", ".tick");
  const [left, right] = [await middle(cell(page, "B1A5")), await middle(cell(page, "B1E1"))];
  assert.ok(right.y === left.y && right.x - left.x < 30, "the grids are joined");
});

test("arrow keys cross from grid to grid of a staircase", async () => {
  const page = await site.open(LARGE.path, DESKTOP);
  await cell(page, "B5A5").focus();
  const visited = [];
  for (const key of ["Right", "Down", "Left", "Up"]) {
    await page.keyboard.press(`Arrow${key}`);
    visited.push(await focused(page));
  }
  assert.deepEqual(visited, ["B5E1", "C1E1", "C1A5", "B5A5"]);
});

test("a phone gets the simple view of a 5×5, and a tablet the staircase", async () => {
  const phone = await site.open(LARGE.path, PHONE);
  await assertInSight(phone, ".pair.current .cell", ".pair.current .name", TOOLS);
  assert.equal((await outOfSight(phone, ".logic .cell")).length, 225);
  const tablet = await site.open(LARGE.path, { ...PHONE, viewport: { width: 768, height: 1024 } });
  await assertFits(tablet, 250);
});

test("the small map leads to each grid, and shows which one is in view", async () => {
  const page = await site.open(LARGE.path, NO_SCRIPT);
  await settle(page);
  let here = ".pair.x0.y0";
  for (const grid of [".x2.y1", ".x0.y3", ".x3.y0", ".x0.y0"]) {
    await tap(page, `${here} .overview ${grid}`);
    here = `.pair${grid}`;
    await assertInSight(page, `${here} .cell`, `${here} .overview .here${grid}`, TOOLS);
  }
  const joined = await site.open(LARGE.path, DESKTOP);
  assert.equal(await joined.locator(".overview:visible").count(), 0);
});

test("a tall phone lists the story and several clues under the whole staircase", async () => {
  const page = await site.open(SMALL.path, { ...NO_SCRIPT, viewport: { width: 390, height: 800 } });
  await assertFits(page, 96);
  await assertInSight(page, ".clue-card header p", "#clue1", "#clue2", "#clue3");
  const last = `#clue${SMALL.puzzle.clues.length}`;
  await load(page, () => page.tap(last));
  await assertInSight(page, last, ".logic .cell", TOOLS);
});

test("choosing a clue lights its rows and columns, without JavaScript", async () => {
  const page = await site.open(SMALL.path, { ...DESKTOP, javaScriptEnabled: false });
  const { categories, clues } = SMALL.puzzle;
  const shortName = (item) => {
    const [name, label] = item.split(":");
    const at = categories.findIndex((category) => category.name === name);
    return "ABCD"[at] + (categories[at].items.indexOf(label) + 1);
  };
  for (const [index, { items }] of clues.entries()) {
    await page.locator(".wording").nth(index).click();
    const cells = await page.locator(".logic .cell").evaluateAll((all) =>
      all.map((each) => {
        const isLit = (part) => getComputedStyle(each.closest(part)).backgroundImage !== "none";
        return [each.id, isLit("tr"), isLit("td")];
      }),
    );
    const named = items.map(shortName);
    const wanted = ([id]) => [id, named.includes(id.slice(0, 2)), named.includes(id.slice(2))];
    assert.deepEqual(cells, cells.map(wanted));
  }
});

test("All clues stays open across a tick, and closes on the clue that is chosen", async () => {
  const page = await site.open(SMALL.path, NO_SCRIPT);
  await tap(page, ".to-all");
  await load(page, () => tap(page, "#clue2"));
  assert.equal(await page.locator(".wording:visible").count(), SMALL.puzzle.clues.length);
  await tap(page, "[for=choose3].wording");
  await assertFits(page, 96);
  await assertInSight(page, "[for=choose3].wording");
});

for (const [name, board, screen, view, cells] of [
  ["a 4×4 on a phone", SMALL, PHONE, "", ["B1A1", "D4A4", "B2C4"]],
  ["a 4×4 held sideways", SMALL, SIDEWAYS, "", ["B1A1", "D4A4"]],
  ["a 5×5 on a desktop", LARGE, DESKTOP, "", ["B1A1", "E5A5"]],
  ["the simple view on a phone", LARGE, PHONE, "", ["C1D1", "C5D5", "D3E3"]],
  ["the simple view on a desktop", LARGE, DESKTOP, "Simple", ["B1C1", "C5D5", "D3E3"]],
  ["a staircase that scrolls", LARGE, PHONE, "Full", ["C5E5", "B1D1", "B5C5", "E5A5", "C3D3"]],
]) {
  test(`without JavaScript no action moves ${name}, or the chosen clue`, async () => {
    const page = await site.open(board.path, { ...screen, javaScriptEnabled: false });
    if (view) await chooseInMenu(page, view);
    if (screen !== DESKTOP) await tap(page, ".to-first");
    await tap(page, screen === DESKTOP ? "[for=choose2].wording" : ".later:visible");
    for (const [at, value] of cells.entries()) {
      await settle(page);
      await swipeTo(page, value);
      await settle(page);
      await assertInSight(page, `#${value}`);
      const before = await cell(page, value).boundingBox();
      const others =
        at === cells.length - 1 ? ["#clue2", "#undo", "#undo", "#redo", "#check", "#close"] : [];
      for (const control of [`#${value}`, ...others]) {
        await load(page, () => tap(page, control));
        await settle(page);
        const { x, y } = await cell(page, value).boundingBox();
        assert.ok(
          Math.hypot(x - before.x, y - before.y) <= 2,
          `${control}: ${x - before.x}, ${y - before.y}`,
        );
        assert.ok(await page.locator("#choose2").isChecked(), control);
      }
      await assertInSight(page, `tr:has(#${value}) th`, NEWS, "#clue2", TOOLS);
    }
  });
}

for (const withScript of [true, false]) {
  const wait = withScript ? answered : load;
  const script = `JavaScript ${withScript ? "on" : "off"}`;

  test(`a staircase keeps its headers in view as it scrolls, ${script}`, async () => {
    const page = await site.open(LARGE.path, { ...PHONE, javaScriptEnabled: withScript });
    await chooseInMenu(page, "Full", wait);
    await settle(page);
    for (const value of ["B5C5", "E5A5"]) {
      await cell(page, value).focus();
      await wait(page, () => page.keyboard.press("Enter"));
      await settle(page);
      assert.ok(await page.locator(".staircase").evaluate((box) => box.scrollTop + box.scrollLeft));
      const column = `thead .${value.slice(2).toLowerCase()}`;
      await assertInSight(page, `#${value}`, `tr:has(#${value}) th`, column);
    }
  });

  for (const [name, screen] of [
    ["phone", PHONE],
    ["desktop", DESKTOP],
  ]) {
    test(`a hint's cell and its reason are on a ${name} together, ${script}`, async () => {
      const page = await site.open(LARGE.path, { ...screen, javaScriptEnabled: withScript });
      const press = (label) => wait(page, () => button(page, label).click());
      for (let hint = 0; hint < 4; hint++) {
        await press("Hint");
        await press("Explain");
        await settle(page);
        await assertInSight(page, ".effect.in-view", "#answer h2", "#apply", "#close");
        if (screen === DESKTOP) await assertInSight(page, TOOLS);
        await press("Apply hint");
        await press("Close");
      }
      await assertInSight(page, ".clue-card header p");
    });
  }

  test(`Mark several keeps its ticks across a clue's tick and a hint, ${script}`, async () => {
    const page = await site.open(SMALL.path, { ...PHONE, javaScriptEnabled: withScript });
    await chooseInMenu(page, "Mark several", wait);
    await tap(page, ".to-first");
    for (const value of ["B1A1", "C2D3"]) await page.locator(`#${value}`).check();
    for (const control of ["#clue1", "#hint"]) {
      await wait(page, () => tap(page, control));
      const ticked = await page
        .locator("[name=mark]:checked")
        .evaluateAll((all) => all.map((each) => each.id));
      assert.deepEqual(ticked, ["B1A1", "C2D3"], control);
    }
  });
}

for (const view of ["Simple", "Full"]) {
  test(`${view} view never hides the focused cell`, async () => {
    const page = await site.open(LARGE.path, PHONE);
    await chooseInMenu(page, view, answered);
    await settle(page);
    await cell(page, "B1A1").focus();
    const keys =
      view === "Full"
        ? { ArrowDown: 19, ArrowUp: 19, ArrowRight: 19, ArrowLeft: 19 }
        : { Tab: 9, ArrowDown: 4, "Shift+Tab": 9 };
    for (const [key, times] of Object.entries(keys)) {
      for (let step = 0; step < times; step++) {
        await page.keyboard.press(key);
        await assertInSight(page, ".logic :focus");
      }
    }
    assert.deepEqual(page.errors, []);
  });
}

test("a solved board shows its whole answer table", async () => {
  const page = await site.open(LARGE.path, PHONE);
  const line = LARGE.solution.map(([rank, ...rest]) => `${rank} is ${rest.join(" ")}`).join(", ");
  await page.locator("#command").fill(line);
  await answered(page, () => page.keyboard.press("Enter"));
  await assertInSight(page, ".matches td", "#solved .time");
  const entries = await page.locator(".matches tbody :is(th, td)").allTextContents();
  assert.deepEqual(
    entries.map((entry) => entry.trim()),
    LARGE.solution.flat(),
  );
});
