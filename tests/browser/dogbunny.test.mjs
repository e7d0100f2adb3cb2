// What only Dog and bunnies asks of a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { presses } from "./games/dogbunny.mjs";
import {
  PHONE,
  SIDEWAYS,
  answered,
  assertInView,
  cell,
  check,
  focused,
  load,
  middle,
  revision,
  startSite,
  tapAt,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const ORIGINAL = "/dogbunny/levels/40";
/** The bunny's one-way path to the carrot strands the dog. */
const TRAP = "/dogbunny/levels/13";
const NO_SCRIPT = { ...PHONE, javaScriptEnabled: false };
const LEVELS = Array.from({ length: 40 }, (_, index) => index + 1).filter(
  (level) => process.env.PAWZLES_MATRIX !== "sample" || [3, 27, 35].includes(level),
);

const arrow = (page, value) => page.locator(`.arrow label[for="${value}"]`);
const place = (page, number) => page.locator(".clearing").nth(number - 1);
const solution = async (page) =>
  presses(check("dogbunny", await page.getAttribute("a[rel=bookmark]", "href")));
const moveCount = async (page) => Number(await page.inputValue("#board [name=rev]"));

let lastTap = { x: 0, y: 0, at: 0 };

/** A tap at a point, whatever lies there. It is never so soon as to make a double tap. */
async function tapMiddle(page, locator) {
  const point = await middle(locator);
  const isNear = Math.hypot(point.x - lastTap.x, point.y - lastTap.y) < 30;
  if (isNear) await sleep(Math.max(0, lastTap.at + 400 - Date.now()));
  await page.touchscreen.tap(point.x, point.y);
  lastTap = { ...point, at: Date.now() };
}

/** Skips the animals' hops, and the moment for which a second tap is ignored. */
const settle = (page) =>
  page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));

/** Runs in the page: what is wrong with the controls that match, as a finger would find them. */
function faultsOfControls(selector) {
  const moveOf = (element) => element?.htmlFor ?? element?.closest("button")?.value;
  const faults = [];
  const shown = [...document.querySelectorAll(selector)].filter(
    (control) => control.getBoundingClientRect().width,
  );
  for (const control of shown) {
    if (control.matches("button")) control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const hit = moveOf(document.elementFromPoint(x + width / 2, y + height / 2));
    if (hit !== moveOf(control)) faults.push(`${moveOf(control)} makes ${hit}`);
    if (Math.min(width, height) < 24) faults.push(`${moveOf(control)} is ${width} by ${height}`);
  }
  const arrows = shown.filter((control) => control.closest(".arrow"));
  const boxes = arrows.map((each) => each.getBoundingClientRect());
  boxes.forEach((one, index) => {
    const overlaps = (other) =>
      one.left < other.right &&
      other.left < one.right &&
      one.top < other.bottom &&
      other.top < one.bottom;
    if (boxes.slice(0, index).some(overlaps)) faults.push(`${arrows[index].htmlFor} overlaps`);
  });
  const moves = document.querySelectorAll("#moves button").length;
  if (arrows.length && arrows.length !== moves) faults.push(`${arrows.length} of ${moves} arrows`);
  if (!shown.length) faults.push("no controls");
  return faults;
}

const AT_REST = "#moves button, .map label";

const assertAllInView = (page, selectors) =>
  Promise.all(selectors.map((selector) => assertInView(page, selector)));

test("every daily of a fortnight fits a phone with its status and tools, either way up", async () => {
  for (const options of [NO_SCRIPT, { ...SIDEWAYS, javaScriptEnabled: false }]) {
    const page = await site.open("/", options);
    for (let day = 1; day <= 14; day++) {
      await page.goto(`/dogbunny/daily/2026-12-${String(day).padStart(2, "0")}`);
      await assertAllInView(page, [".map", "#status", "#goal", "#undo", "#hint"]);
      assert.deepEqual(await page.evaluate(faultsOfControls, AT_REST), [], `day ${day}`);
      assert.equal(await page.evaluate(() => scrollY), 0);
    }
  }
});

test("with no script, every control of every level makes its own move, and the map stays still", async () => {
  const page = await site.open("/", NO_SCRIPT);
  for (const level of LEVELS) {
    await page.goto(`/dogbunny/levels/${level}`);
    const map = await page.locator(".map").boundingBox();
    const moves = await solution(page);
    for (const { cell: move } of moves) {
      await settle(page);
      assert.deepEqual(await page.evaluate(faultsOfControls, AT_REST), [], `${level}: ${move}`);
      await load(page, () => tapMiddle(page, arrow(page, move)));
      assert.deepEqual(await page.locator(".map").boundingBox(), map, `${level}: ${move}`);
    }
    assert.match(await page.title(), /^Solved/, `level ${level}`);
    assert.equal(await moveCount(page), moves.length);
  }
});

test("with the script, every level is solved by taps on animals and places", async () => {
  const page = await site.open("/", PHONE);
  for (const level of LEVELS) {
    await page.goto(`/dogbunny/levels/${level}`);
    assert.ok(await page.locator(".arrows").isHidden());
    for (const [made, { cell: move }] of (await solution(page)).entries()) {
      const note = `${level}: ${move}`;
      const label = `label[for="${move}"]`;
      const name = (await cell(page, move).getAttribute("aria-label")).replace("Move ", "");
      const animal = page.locator(`.mover:has(${label}) .animal .hit-area`).first();
      const destination = place(page, move.split("-")[1]);
      const isShared = await page.locator(`.shared ${label}`).count();
      await settle(page);
      assert.deepEqual(await page.evaluate(faultsOfControls, AT_REST), [], note);
      // In turn: the animal first, or the place first.
      const taps = made % 2 ? [animal, destination] : [destination, animal].slice(0, 1 + isShared);
      if (taps.length > 1) {
        await tapMiddle(page, taps[0]);
        assert.deepEqual(await page.evaluate(faultsOfControls, ".ways label"), [], note);
      }
      await tapMiddle(page, taps.at(-1));
      await revision(page, made + 1);
      assert.match(await page.title(), new RegExp(`^Solved|^Moved ${name}`), note);
    }
    assert.match(await page.title(), /^Solved/, `level ${level}`);
  }
  assert.deepEqual(page.errors, []);
});

test("with no script, no button moves the map", async () => {
  for (const options of [NO_SCRIPT, { ...SIDEWAYS, javaScriptEnabled: false }]) {
    const page = await site.open(ORIGINAL, options);
    const map = await page.locator(".map").boundingBox();
    const ids = ["d4-5", "undo", "redo", "hint", "explain", "apply", "close", "check", "close"];
    for (const id of ids) {
      await load(page, () => page.tap(`#${id}`));
      assert.deepEqual(await page.locator(".map").boundingBox(), map, `after ${id}`);
    }
  }
});

for (const [name, options] of Object.entries({ "the script": PHONE, "no script": NO_SCRIPT })) {
  test(`a double tap makes one move, with ${name}`, async () => {
    // Two bunnies and a dog start side by side, so a second tap has plenty to hit.
    const { path } = check(
      "dogbunny",
      JSON.stringify({
        nodes: ["house", "tree", "bone", "carrot"],
        edges: ["tree", "bone", "carrot"].map((b) => ({ a: "house", b })),
        start: { dog: "tree", bunnies: ["house", "house"] },
        goal: { dog: "bone", bunnies: ["carrot", "carrot"] },
      }),
    );
    const controls = [(page) => cell(page, "d2-1"), (page) => place(page, 4)];
    if (options === NO_SCRIPT) controls.push((page) => arrow(page, "b1-4"));
    for (const control of controls) {
      for (const isSlowLink of [true, false]) {
        const page = await site.open(path, { ...options, reducedMotion: "reduce" });
        const { x, y } = await middle(control(page));
        const device = await page.context().newCDPSession(page);
        // Stops the clock of animations, so that the test does not race the moment of a double tap.
        await device.send("Animation.setPlaybackRate", { playbackRate: 0 });
        const latency = { offline: false, downloadThroughput: -1, uploadThroughput: -1 };
        await device.send("Network.enable");
        await device.send("Network.emulateNetworkConditions", {
          ...latency,
          latency: isSlowLink ? 400 : 0,
        });
        const at = Date.now();
        // The script goes by the taps' own stamps.
        const tap = (ms) =>
          options === PHONE ? tapAt(page, { x, y }, at + ms) : page.touchscreen.tap(x, y);
        await tap(0);
        if (!isSlowLink) await revision(page, 1);
        await tap(150);
        await revision(page, 1);
        await sleep(900);
        assert.equal(await moveCount(page), 1, `${control}, slow: ${isSlowLink}`);
        assert.match(await page.textContent("#status"), /^Moved (dog|bunny) from/);
      }
    }
  });
}

/** The dog is shut out of the carrot, which the bunny is next to. */
const lane = () =>
  check(
    "dogbunny",
    JSON.stringify({
      nodes: ["house", "tree", "well", "bone", "carrot", "boat"],
      edges: [
        { a: "house", b: "tree" },
        { a: "tree", b: "well" },
        { a: "well", b: "bone" },
        { a: "bone", b: "carrot", nobody_at: ["boat"] },
        { a: "boat", b: "carrot" },
      ],
      start: { dog: "house", bunnies: ["boat"] },
      goal: { dog: "bone", bunnies: ["carrot"] },
    }),
  ).path;

const chooseDog = (page) => tapMiddle(page, page.locator(".animal .hit-area").first());

test("a tap behind a shut gate says why, and one on a far place walks there", async () => {
  const page = await site.open(lane(), { ...PHONE, reducedMotion: "reduce" });
  const told = (number) => answered(page, () => tapMiddle(page, place(page, number)));
  await chooseDog(page);
  assert.match(await told(5), /^The dog cannot reach the carrot\. The path .* is closed: .*boat/);
  assert.equal(await moveCount(page), 0);
  assert.match(await told(2), /^Moved dog from house to tree/);
  await chooseDog(page);
  assert.match(await told(4), /^Moved dog from tree to bone.*well/);
  assert.equal(await moveCount(page), 2);
});

test("with no script, a tap behind a shut gate says why, and one on a far place walks", async () => {
  const page = await site.open(lane(), NO_SCRIPT);
  const told = async (number) => {
    await settle(page);
    await load(page, () => tapMiddle(page, place(page, number)));
    return page.textContent("#status");
  };
  await chooseDog(page);
  assert.match(await told(5), /^The dog cannot reach the carrot\. The path .* is closed: .*boat/);
  assert.equal(await moveCount(page), 0);
  assert.match(await told(2), /^Moved dog from house to tree/);
  assert.equal(await moveCount(page), 1);
  assert.match(await told(4), /could go to the bone\. Choose one first\.$/);
  await chooseDog(page);
  assert.match(await told(4), /^Moved dog from tree to bone.*well/);
});

test("taps on the map show at once, and are all made after a slow reply", async () => {
  const path = lane();
  const page = await site.open(path, { ...PHONE, reducedMotion: "reduce" });
  let release;
  const held = new Promise((open) => (release = open));
  await page.route(`**${path}`, (route) => held.then(() => route.continue()));
  const dog = page.locator(".animal").first();
  const start = await dog.getAttribute("transform");
  for (const number of [2, 3, 4]) await tapMiddle(page, place(page, number));
  assert.notEqual(await dog.getAttribute("transform"), start);
  assert.equal(await page.locator(".destination .chosen").count(), 3);
  release();
  await revision(page, 3);
  assert.match(await page.textContent("#status"), /^Moved dog from well to bone/);
  assert.equal(await page.locator(".destination .chosen").count(), 0);
});

test("an animal hops, and the focus goes to the next moves", async () => {
  const page = await site.open(ORIGINAL);
  await page.evaluate(() => {
    window.moved = [];
    addEventListener("transitionrun", ({ target }) => window.moved.push(target.classList[0]));
  });
  assert.match(
    await answered(page, () => cell(page, "d4-5").click()),
    /^Moved dog from tree to well\. Closed: house to boat\./,
  );
  await page.waitForFunction(() => ["animal", "leaf"].every((part) => window.moved.includes(part)));
  assert.equal(await focused(page), "moves");
  assert.deepEqual(page.errors, []);
});

test("choosing a gate lights its place, with no script", async () => {
  const page = await site.open(ORIGINAL, { ...NO_SCRIPT, reducedMotion: "reduce" });
  const gate = page.locator(".gate .hue-1").first();
  const opacity = () => gate.locator(".halo").evaluate((halo) => getComputedStyle(halo).opacity);
  assert.equal(await opacity(), "0");
  await tapMiddle(page, gate.locator(".sign"));
  assert.equal(await opacity(), "0.75");
  const [halo, lit] = [gate.locator(".halo"), page.locator(".clearing.hue-1")];
  const [one, other] = [await middle(halo), await middle(lit)];
  assert.ok(Math.hypot(one.x - other.x, one.y - other.y) < 1);
});

test("a lost game's warning and way back are on a phone's screen", async () => {
  const page = await site.open(TRAP, NO_SCRIPT);
  await load(page, () => page.getByRole("button", { name: "house to carrot" }).tap());
  await assertAllInView(page, ["#answer h2", "#rewind"]);
  await page.goto(TRAP);
  await assertAllInView(page, ["#answer h2", "#rewind"]);
  await load(page, () => page.tap("#check"));
  await assertAllInView(page, ["#status", "#rewind"]);
});

test("the state tree fits a phone, and a chosen node stays in view with its position", async () => {
  const page = await site.open(`${ORIGINAL}/tree`, NO_SCRIPT);
  const tree = await page.locator(".tree").boundingBox();
  assert.ok(tree.x >= 0 && tree.x + tree.width <= 360);
  assert.equal(await page.locator(".tree-key svg").count(), 6);
  await load(page, () => page.locator(".tree g:has(circle[r='10']) button").tap());
  assert.equal(await page.locator("#way li").count(), 26);
  await assertAllInView(page, ["#node", "#position"]);
  const [node, card] = await Promise.all(
    ["#node", "#position"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(node.y > card.y + card.height);
});
