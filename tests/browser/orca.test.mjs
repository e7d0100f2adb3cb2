// What the Orca screen reader says in each game, with JavaScript off and on.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import * as cats from "./games/cats.mjs";
import { GAMES, html, inTurn, sample, startServer } from "./harness.mjs";

const TRANSCRIPT = fileURLToPath(new URL("orca_transcript.py", import.meta.url));
const server = await startServer();
after(server.stop);

/** Opens `path` and presses each step's key. What Orca then says must hold the step's words just once. */
function listen(path, withScript, steps) {
  const options = ["--quiet", process.env.ORCA_QUIET ?? "1.2", ...(withScript ? [] : ["--no-js"])];
  const keys = steps.map((step) => step.join("=>"));
  const transcript = execFileSync("python3", [TRANSCRIPT, ...options, server.url + path, ...keys], {
    encoding: "utf8",
  });
  const lines = transcript.trim().split("\n").slice(1);
  steps.forEach(([key, words], index) => {
    if (words)
      assert.equal(
        lines[index].split(words).length - 1,
        1,
        `after ${key}, “${words}” in:\n${transcript}`,
      );
  });
}

/** The first sentence of the status line after a newcomer's first action. */
async function outcome(path, fields) {
  const page = await html(server.url + path, fields);
  return page.match(/<title>([^<.]*)/)[1];
}

/** A Tab for each link in a hint's panel. */
async function linksOfHint(path) {
  const page = await html(server.url + path, { action: "hint" });
  const links = page.includes('id="find"') ? ["Find the cell", "Read the tip"] : ["Read the tip"];
  return links.map((link) => ["Tab", link]);
}

/** Each gives the id to start at and the steps, for a game's sample puzzle. */
const SCENES = {
  "moving speaks the cell, and a press its outcome": async ({ path, presses: [{ cell }] }) => {
    const page = await html(server.url + path);
    const label = page
      .match(new RegExp(`<button[^>]* id="${cell}"[^>]*>`))[0]
      .match(/aria-label="([^"]*)"/)[1];
    return [cell, [["Tab"], ["shift+Tab", label], ["Return", await outcome(path, { cell })]]];
  },
  "Undo, Redo, Check and hints leave the focus where it is needed": async ({ path }) => [
    "undo",
    [
      ["Return", "Nothing to undo"],
      ["Tab", "Redo push button"],
      ["Return", "Nothing to redo"],
      ["Tab", "Suppose push button"],
      ["Tab", "Check push button"],
      ["Return", await outcome(path, { action: "check" })],
      ["shift+Tab", "Hint push button"],
      ["Return", "Hint: "],
      ...(await linksOfHint(path)),
      ["Tab", "Explain push button"],
      ["Return", await outcome(path, { action: "explain" })],
      ...(await linksOfHint(path)),
      ["Tab", "Apply hint push button"],
      ["Return", await outcome(path, { action: "apply" })],
      ["Tab", "Close"],
    ],
  ],
  "a typed line is answered in the box": async ({ path }) => [
    "command",
    [
      ["type:check"],
      ["Return", await outcome(path, { action: "check" })],
      ["type:undp"],
      ["Return", "Did you mean"],
      ["Tab", "Send push button"],
    ],
  ],
  "solving leads to the solved panel": () => [
    "solution",
    [
      ["Return", "It sets no best time"],
      ["Tab", "Yes, show it"],
      ["Return", "Solved, with"],
      ["Tab", "Next puzzle"],
    ],
  ],
  "Suppose says that moves are in pencil": () => ["suppose", [["Return", "moves are in pencil"]]],
};

const mode = (withScript) => `JavaScript ${withScript ? "on" : "off"}`;

for (const [turn, [name, scene]] of Object.entries(SCENES).entries()) {
  for (const withScript of inTurn([true, false], turn)) {
    for (const game of inTurn(GAMES, turn)) {
      test(`${game.slug}, ${mode(withScript)}: ${name}`, async () => {
        const puzzle = sample(game);
        const [startId, steps] = await scene(puzzle);
        listen(`${puzzle.path}#${startId}`, withScript, steps);
      });
    }
  }
}

for (const withScript of inTurn([true, false], 0)) {
  test(`${mode(withScript)}: Pause leads to Resume, and Resume to the board`, () => {
    listen(`${sample(GAMES[0]).path}#pause`, withScript, [
      ["Return", "The clock is stopped"],
      ["Return", "Resumed"],
      ...(withScript
        ? [
            ["Right", "B1"],
            ["Up", "Top edge"],
            ["u", "Nothing to undo"],
          ]
        : [["Tab"], ["Tab"], ["shift+Tab", "Skip past the board link"]]),
    ]);
  });
}

test("an outcome is said once however many cells it changes, in both layouts, on a busy machine", (t) => {
  const spin = "const end = Date.now() + 150000; while (Date.now() < end);";
  const load = [1, 2].map(() => spawn(process.execPath, ["-e", spin]));
  t.after(() => load.forEach((child) => child.kill()));
  const { path, presses } = sample({
    ...cats,
    slug: "cats",
    order: ["--size", "12", "--difficulty", "easy"],
  });
  const cells = presses.map(({ cell }) => cell);
  for (const layout of inTurn(["standard", "listening"], 1)) {
    listen(`${path}?layout=${layout}#command`, true, [
      [`type:${cells[5]}`],
      ["Return", "1 of 12"],
      ["type:undo"],
      ["Return", "Undone"],
      [`type:${cells.slice(0, 7)}`],
      ["Return", "7 of 12"],
    ]);
  }
});

test("the letter keys work on the tools, and in Dog and bunnies on the moves", () => {
  const [grid, dog] = ["cats", "dogbunny"].map((name) =>
    sample(GAMES.find(({ slug }) => slug === name)),
  );
  listen(`${grid.path}#undo`, true, [
    ["Tab", "Redo"],
    ["u", "Nothing to undo"],
  ]);
  listen(`${dog.path}#${dog.presses[0].cell}`, true, [["Return"], ["u", "Undone"]]);
});

test("an editor speaks its cells, a press and a typed line", () => {
  listen("/cats/make#blank", true, [
    ["Return", "A blank draft"],
    ["Tab", "A1"],
    ["Right", "B1"],
    ["Return", "Painted B1 red"],
    ["t", "Type a command"],
    ["type:blue c1-d2"],
    ["Return", "C2 and D2 blue"],
  ]);
});

test("starting a pack, a finished drill and a typed `pack` are heard", async () => {
  listen("/packs#pack", false, [
    ["type:Family"],
    ["Tab", "Your name in it"],
    ["type:Ann"],
    ["Return", "Your pack is started"],
  ]);
  const drill = new URL((await fetch(`${server.url}/cats/tips/squeeze/drill`)).url).pathname;
  const [cell] = (await outcome(drill, { command: "apply" })).match(/[A-Z]\d+/);
  listen(`${drill}#command`, true, [
    ["type:pack"],
    ["Return", "You are in no pack"],
    [`type:x ${cell.toLowerCase()}`],
    ["Return", "Well done"],
  ]);
  listen(`${drill}#${cell}`, false, [["Return", "Well done"]]);
});
