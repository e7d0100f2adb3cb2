// Every game is solved in WebKitGTK, which has Safari's engine and none of an iPhone's own ways.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CATS_BOARD, GAMES, keyToward, sample, startServer } from "./harness.mjs";
import { startWebKit } from "./webkit.mjs";

const server = await startServer();
const webkit = await startWebKit().catch((error) => {
  server.stop();
  throw error;
});
after(() => webkit.stop().finally(server.stop));

async function open(path) {
  await webkit.goto(server.url + path);
  await webkit.waitFor(() => Boolean(document.getElementById("live")));
  await webkit.evaluate(() => (window.isFirstLoad = true));
}

const revision = (number) =>
  webkit.waitFor((made) => document.querySelector("#board [name=rev]").value === `${made}`, number);

async function assertSolved() {
  const [isFirstLoad, title, trouble] = await webkit.evaluate(() => [
    window.isFirstLoad,
    document.title,
    document.getElementById("trouble").textContent,
  ]);
  assert.match(title, /^Solved/);
  assert.equal(trouble, "");
  assert.ok(isFirstLoad, "the script left a move to the forms");
}

async function tapAnimalThenPlace(move) {
  await webkit.waitFor(
    () => !document.querySelector(".movers").getAnimations({ subtree: true }).length,
  );
  await webkit.click(`.mover:has(label[for="${move}"]) .animal .hit-area`);
  await webkit.click(".map .clearing", move.split("-")[1] - 1);
}

for (const game of GAMES) {
  test(`${game.slug}: in WebKit, by mouse`, async () => {
    const { path, presses } = sample(game, "mouse");
    await open(path);
    for (const [made, { tool, cell }] of presses.entries()) {
      if (tool) await webkit.click(`#tool-${tool}`);
      if (game.slug === "dogbunny") await tapAnimalThenPlace(cell);
      else await webkit.click(`button[name=cell][value="${cell}"]`);
      await revision(made + 1);
    }
    await assertSolved();
  });

  test(`${game.slug}: in WebKit, by keys`, async () => {
    const { path, presses } = sample(game, "keys");
    await open(path);
    const tools = await webkit.evaluate(() =>
      [...document.querySelectorAll("[name=tool]")].map((radio) => radio.value),
    );
    for (const key of ["Tab", "Tab", "Enter"]) await webkit.press(key);
    for (const [made, { tool, cell }] of presses.entries()) {
      for (let keys = 0, key; (key = await webkit.evaluate(keyToward, cell)); keys++) {
        assert.ok(keys < 60, `${cell} cannot be reached`);
        await webkit.press(key);
      }
      if (tool) await webkit.press(`${tools.indexOf(tool) + 1}`);
      await webkit.press(made % 2 ? "Enter" : "Space");
      await revision(made + 1);
    }
    await assertSolved();
  });
}

test("the script outlasts WebKit's limit on changes of address", async () => {
  await open(CATS_BOARD);
  await webkit.evaluate(() => {
    for (let count = 0; count < 100; count++) history.replaceState(null, "", `?spent=${count}`);
  });
  for (const [made, cell] of ["B1", "D2", "A3", "E4", "C5"].entries()) {
    await webkit.click("#tool-cat");
    await webkit.click(`#${cell}`);
    await revision(made + 1);
  }
  await assertSolved();
});
