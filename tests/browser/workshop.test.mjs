// Making and sharing puzzles in Chromium, and axe on every state of the workshop.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LOOKS, assertAccessible } from "./accessible.mjs";
import {
  GAMES,
  PHONE,
  answered,
  inTurn,
  button,
  cell,
  check,
  focused,
  load,
  pickTool,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const LEAVING = ["Play-test", "Play with hints", "Publish"];

/** The script answers an editor's press in place. */
async function submit(page, action, leaves = false) {
  const isPatched = !leaves && (await page.locator("#live").count());
  await (isPatched ? answered : load)(page, action);
}

const click = (page, name) =>
  submit(page, () => button(page, name).first().click(), LEAVING.includes(name));
const follow = (page, name) =>
  load(page, () => page.getByRole("link", { name, exact: true }).first().click());
const tick = (page, name, value) => page.check(`input[name="${name}"][value="${value}"]`);

async function press(page, tool, cells) {
  await pickTool(page, tool);
  for (const value of cells) {
    await submit(page, () => cell(page, value).click());
    assert.equal(await focused(page), value);
  }
}

/** Conrad Barski's puzzle of 2022. */
const SQUARES = {
  bone: "A1",
  boat: "C1",
  house: "B2",
  flower: "E2",
  tree: "B3",
  well: "D3",
  carrot: "C4",
};
const PATHS = [
  { ends: ["house", "bone"], somebody: ["carrot"] },
  { ends: ["house", "boat"], somebody: ["tree"] },
  { ends: ["house", "tree"], somebody: ["bone", "flower"] },
  { ends: ["well", "carrot"], nobody: ["bone"] },
  { ends: ["well", "tree"] },
  { ends: ["well", "flower"] },
  { ends: ["bone", "boat"], tool: "one-way" },
  { ends: ["flower", "boat"], tool: "one-way" },
  { ends: ["carrot", "tree"], tool: "one-way" },
];
const ANIMALS = {
  dog: ["tree"],
  bunny: ["house", "boat"],
  "dog-goal": ["bone"],
  "bunny-goal": ["carrot", "carrot"],
};

async function buildTheOriginal(page) {
  const squares = (names) => names.map((name) => SQUARES[name]);
  await click(page, "Start blank");
  for (const [name, square] of Object.entries(SQUARES)) {
    await press(page, "place", [square]);
    await tick(page, "pictured", name);
    await click(page, "Set the name");
  }
  for (const { ends, tool = "path", ...conditions } of PATHS) {
    await press(page, tool, squares(ends));
    for (const [who, names] of Object.entries(conditions)) {
      for (const name of names)
        await page
          .getByRole("group", { name: `Open only while ${who} is at` })
          .getByLabel(name)
          .check();
      await click(page, "Save the path");
    }
  }
  for (const [tool, names] of Object.entries(ANIMALS)) await press(page, tool, squares(names));
}

test("the original is built from blank with JavaScript off, published, and solved by someone else", async () => {
  const options = { ...PHONE, javaScriptEnabled: false, reducedMotion: "reduce" };
  const author = await site.open("/dogbunny/make", options);
  await buildTheOriginal(author);
  assert.match(await author.textContent("#verdict"), /26 moves.*150 positions, 12 of them dead/);
  assert.equal(await author.locator(".tree button").count(), 150);
  const draft = new URL(author.url()).pathname;
  const { puzzle, moves } = check("dogbunny", await author.inputValue("#export-0"));
  await author.fill("#title", "The original");
  await tick(author, "where", "gallery");
  await click(author, "Publish");

  const player = await site.open("/gallery", options);
  await follow(player, "The original");
  const work = new URL(player.url()).pathname;
  await follow(player, "Play The original");
  const number = (place) => puzzle.nodes.indexOf(place) + 1;
  for (const { animal, from, to } of moves) {
    await load(player, () => cell(player, `${animal[0]}${number(from)}-${number(to)}`).click());
  }
  assert.match(await player.title(), /^Solved/);

  for (const path of [draft, `${draft}/publish`, `${work}/unlist`, `${work}/delete`]) {
    const answer = await player.request.post(path, {
      form: { tool: "remove", cell: "A1" },
      headers: { origin: site.url },
    });
    assert.ok([403, 404].includes(answer.status()), `${path}: ${answer.status()}`);
  }
  await author.goto(draft);
  assert.match(await author.textContent("#verdict"), /26 moves/);
  await player.goto("/gallery");
  await follow(player, "The original");
});

test("Enter on a tool presses no cell", async () => {
  for (const [game, tool] of [
    ["network", "cross"],
    ["dogbunny", "bunny"],
  ]) {
    const page = await site.open(`/${game}/make`, { javaScriptEnabled: false });
    await click(page, "Start blank");
    await pickTool(page, tool);
    await load(page, () => page.keyboard.press("Enter"));
    assert.match(await page.title(), /^Tool: /);
    assert.equal(await focused(page), `tool-${tool}`);
  }
});

const LONG = "W".repeat(40);
const filling = (fields, name) => async (page) => {
  for (const [field, text] of Object.entries(fields)) await page.fill(`[name="${field}"]`, text);
  await click(page, name);
};

/** For each game, the steps from a blank draft through the states of its own editor. */
const STATES = {
  cats: {
    painted: (page) => press(page, null, ["B2"]),
    refused: filling({ size: "99" }, "Resize"),
  },
  network: {
    drawing: (page) => press(page, "join", ["A1", "B1"]),
    walled: (page) => press(page, "wall", ["C1", "C2"]),
    filled: (page) => click(page, "Fill the rest"),
    scrambled: (page) => click(page, "Scramble"),
    refused: filling({ size: "99" }, "Set size and mode"),
  },
  logic: {
    "long words": filling({ "name-2": LONG, "items-2": `${LONG}\n猫\n👩‍🚀` }, "Save the words"),
    "tick boxes": (page) => click(page, "Is not"),
    menus: (page) => click(page, "Apart"),
    refused: (page) => click(page, "Add the clue"),
    proposal: (page) => click(page, "Make it unique"),
    clues: (page) => click(page, "Make this change"),
    correcting: (page) => click(page, "Correct clue 1"),
    "play-test": (page) => click(page, "Play-test"),
    stuck: (page) => page.goto("/logic/make?stuck"),
    reading: filling(
      { puzzle: "age: 1, 2\nname: Alan, Bo\n1. Al is shy.\n2. Ala is older than Bo." },
      "Check puzzle",
    ),
  },
  dogbunny: {
    naming: (page) => press(page, "place", ["A1", "C2"]),
    "long name": filling({ own: LONG }, "Set the name"),
    "open path": (page) => press(page, "path", ["A1", "C2"]),
    "no goal": (page) => press(page, "dog", ["A1"]),
    refused: (page) => submit(page, () => cell(page, "E4").click()),
    tree: (page) => press(page, "dog-goal", ["C2"]),
    "play-test": (page) => click(page, "Play-test"),
  },
};

for (const [turn, { slug: game }] of GAMES.entries()) {
  for (const options of inTurn(LOOKS, turn + 1)) {
    test(`${game}: every state of its editor, ${options.colorScheme}`, async () => {
      const page = await site.open(`/${game}/make`, options);
      const steps = {
        "start page": () => {},
        "unreadable paste": filling({ puzzle: "nonsense" }, "Check puzzle"),
        blank: () => click(page, "Start blank"),
        ...STATES[game],
        generated: async () => {
          await page.goto(`/${game}/make`);
          await click(page, "Start from a generated puzzle");
          await page.click("#exports summary");
        },
      };
      for (const [state, step] of Object.entries(steps)) {
        await step(page);
        await assertAccessible(page, state);
      }
    });
  }
}

for (const options of inTurn(LOOKS, 0)) {
  test(`the gallery and the player's page, ${options.colorScheme}`, async () => {
    const page = await site.open("/me", options);
    await assertAccessible(page, "a newcomer's page");
    for (const { slug: game } of GAMES) {
      await page.goto(`/${game}/make`);
      await click(page, "Start from a generated puzzle");
      await tick(page, "where", "gallery");
      await filling({ title: LONG, author: LONG }, "Publish")(page);
    }
    const work = `/gallery/${new URL(page.url()).pathname.split("/").at(-1)}`;
    for (const path of ["/gallery", work, `${work}/delete`, "/me/delete", "/me"]) {
      assert.equal((await page.goto(path)).status(), 200, path);
      await assertAccessible(page, path);
    }
    await click(page, "Get a recovery code");
    await assertAccessible(page, "a recovery code");
    await assertAccessible(await site.open(work, options), "a visitor's view of a work");
  });
}
