// Presses that are not meant do nothing, and leaving a page loses nothing.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  CATS_BOARD,
  GAMES,
  PHONE,
  answered,
  button,
  cell,
  check,
  finger,
  load,
  marked,
  middle,
  pawzles,
  pickTool,
  recordPosts,
  revision,
  sample,
  startSite,
  tapAt,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const MOVE = "table button[name=cell], #moves button";
const asked = (posts) => posts.map((post) => post.get("action") ?? post.get("cell"));

/** Sends a line, whose answer shows that all that was sent before it has been answered too. */
const askStatus = (page) =>
  answered(page, () => page.locator(MOVE).first().press("s", { delay: 100 }));

async function logicEditor() {
  const { path } = sample({ ...(await import("./games/logic.mjs")), slug: "logic" });
  const page = await site.open(`/logic/make?copy=${path.split("/").pop()}`, PHONE);
  await load(page, () => button(page, "Start from a copy").click());
  return page;
}

/** The second tap is 150 ms after the first by its own stamp, and lands on the reply. */
async function doubleTap(page, control) {
  await control.scrollIntoViewIfNeeded();
  const [point, at] = [await middle(control), Date.now()];
  await answered(page, () => tapAt(page, point, at));
  await tapAt(page, point, at + 150);
}

for (const game of GAMES) {
  test(`${game.slug}: a double tap or click on Suppose or Take back acts once`, async () => {
    const page = await site.open(sample(game).path, PHONE);
    const posts = recordPosts(page);
    for (const more of await page.locator("[for=more-tools]:visible").all()) await more.click();
    await doubleTap(page, button(page, "Suppose"));
    const { x, y } = await middle(button(page, "Take back"));
    await answered(page, () => page.mouse.click(x, y));
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await askStatus(page);
    assert.deepEqual(asked(posts), ["suppose", "take-back", null]);
  });

  test(`${game.slug}: of held keys, only Undo and Redo repeat`, async () => {
    const page = await site.open(sample(game).path);
    const posts = recordPosts(page);
    for (const key of ["i", "u"]) {
      await page.locator(MOVE).first().focus();
      const repeat = () => page.keyboard.down(key);
      await answered(page, repeat);
      for (let left = 2; left; left--) await (key === "u" ? answered(page, repeat) : repeat());
      await page.keyboard.up(key);
    }
    assert.deepEqual(asked(posts), ["suppose", "undo", "undo", "undo"]);
  });

  test(`${game.slug}: a link waits for queued moves, and Back finds a half-typed line`, async () => {
    const { path, presses } = sample(game);
    const page = await site.open(path);
    let release;
    const held = new Promise((open) => (release = open));
    await page.route(`**${path}`, (route) => held.then(() => route.continue()));
    await page.locator(`button[name=cell][value="${presses[0].cell}"]`).press("Enter");
    for (const key of ["u", "y", "t"]) await page.keyboard.press(key);
    await page.keyboard.type("half a li");
    await page.locator("a[href='/']").first().click();
    await load(page, async () => release());
    await page.goBack();
    await revision(page, 3);
    assert.equal(await page.inputValue("#command"), "half a li");
  });
}

test("a double tap on a clue's Remove removes one clue", async () => {
  const page = await logicEditor();
  const posts = recordPosts(page);
  await doubleTap(page, page.locator("[name=drop]").first());
  await answered(page, () => button(page, "Redo").press("Enter"));
  assert.deepEqual(
    posts.flatMap((post) => post.getAll("drop")),
    ["1"],
  );
});

test("an editor's unsent words outlast a link, on a phone that does not ask", async () => {
  const page = await logicEditor();
  page.on("dialog", (dialog) => dialog.accept());
  const words = { "#command": "The cat is not", "#story": "Once upon a" };
  for (const [box, text] of Object.entries(words)) await page.fill(box, text);
  await load(page, () => page.getByRole("link", { name: "Start another" }).click());
  await page.goBack();
  for (const [box, text] of Object.entries(words)) assert.equal(await page.inputValue(box), text);
});

for (const lost of ["request", "reply"])
  test(`a reload loses no queued move and repeats none, when a ${lost} is lost`, async () => {
    const page = await site.open(CATS_BOARD, PHONE);
    page.on("dialog", (dialog) => dialog.accept());
    await answered(page, () => cell(page, "B1").tap());
    let arrive;
    const arrived = new Promise((done) => (arrive = done));
    const lose = async (route) => arrive(lost === "reply" && (await route.fetch()));
    await page.route(`**${CATS_BOARD}`, lose, { times: 1 });
    for (const name of ["D2", "A3", "E4"]) await cell(page, name).tap();
    await arrived;
    await page.reload();
    await revision(page, 4);
    await page.reload();
    await askStatus(page);
    assert.equal(await marked(page, "cat"), "B1 D2 A3 E4");
    await revision(page, 4);
  });

test("a tap just after a quick drag acts, on a board that scrolls", async () => {
  const puzzle = pawzles(["generate", "logic", "--seed", "1", "--size", "5x5"]);
  const page = await site.open(check("logic", puzzle).path, PHONE);
  await page.waitForTimeout(400);
  const [touch, start] = [await finger(page), await middle(cell(page, "B2A1"))];
  const next = await middle(cell(page, "B4A1"));
  await touch("touchStart", start);
  for (let step = 1; step <= 6; step++)
    await touch("touchMove", { ...start, x: start.x + 21 * step });
  await touch("touchEnd");
  await tapAt(page, next, Date.now() + 150);
  await revision(page, 2);
});

test("the banner about a lost link takes no tap from what lies under it", async () => {
  const page = await site.open(CATS_BOARD, PHONE);
  await page.context().setOffline(true);
  await cell(page, "B1").tap();
  const point = await middle(page.locator("#trouble:visible"));
  const hit = await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).id, point);
  assert.notEqual(hit, "trouble");
});

test("a touch on a grid that is still gliding marks nothing", async () => {
  const puzzle = pawzles(["generate", "logic", "--seed", "1", "--size", "5x5"]);
  const page = await site.open(check("logic", puzzle).path, PHONE);
  const posts = recordPosts(page);
  const [touch, start] = [await finger(page), await middle(cell(page, "B4A2"))];
  await touch("touchStart", start);
  for (const rise of [20, 40, 60]) await touch("touchMove", { ...start, y: start.y - rise });
  await touch("touchEnd");
  // A real glide may be over too soon on a busy machine, so this one lasts until the finger lifts.
  await page.evaluate(() => {
    const glide = setInterval(() => document.dispatchEvent(new Event("scroll")), 10);
    addEventListener("pointerdown", () => document.dispatchEvent(new Event("scroll")));
    addEventListener("click", () => clearInterval(glide));
  });
  await page.waitForTimeout(1000);
  await tapAt(page, start);
  await askStatus(page);
  assert.deepEqual(asked(posts), [null]);
});

test("a click with Control, as Safari sends it, presses once", async () => {
  const page = await site.open(CATS_BOARD);
  const posts = recordPosts(page);
  await pickTool(page, "cat");
  await cell(page, "B2").hover();
  await page.mouse.down();
  await answered(page, () => cell(page, "B2").dispatchEvent("contextmenu", { ctrlKey: true }));
  await page.mouse.up();
  await askStatus(page);
  assert.deepEqual(asked(posts), ["B2", null]);
  assert.equal(await marked(page, "cat"), "");
});

for (const javaScriptEnabled of [true, false]) {
  test(`a double tap answers one question, ${javaScriptEnabled ? "with" : "without"} the script`, async () => {
    const options = { ...PHONE, javaScriptEnabled, reducedMotion: "reduce" };
    const page = await site.open("/logic/make", options);
    const lists = "name: Ida, Joe, Kim\npet: cat, dog, fish";
    await page.fill("[name=puzzle]", `${lists}\n1. Ida fears the dog.\n2. Joe grooms the cat.`);
    await load(page, () => button(page, "Check puzzle").click());
    const [first, posts] = [page.locator("#answer-1-1"), recordPosts(page)];
    if (javaScriptEnabled) {
      await doubleTap(page, first);
      await answered(page, () => button(page, "Redo").press("Enter"));
    } else {
      await first.tap({ trial: true });
      // The clock of animations stops, so that the test does not race the moment of a double tap.
      const device = await page.context().newCDPSession(page);
      await device.send("Animation.setPlaybackRate", { playbackRate: 0 });
      await load(page, () => first.press("Enter"));
      await first.scrollIntoViewIfNeeded();
      const { x, y } = await middle(first);
      await page.touchscreen.tap(x, y);
      await load(page, () => button(page, "Redo").press("Enter"));
    }
    assert.deepEqual(
      posts.flatMap((post) => post.getAll("answer")),
      ["1-1"],
    );
  });
}
