// Every game is solved in w3m, run in a terminal of tmux's, by pressing its cell buttons.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { GAMES, sample, startServer } from "./harness.mjs";

const server = await startServer();
const home = mkdtempSync(join(tmpdir(), "w3m-"));
const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" };
const tmux = (...args) => execFileSync("tmux", ["-S", join(home, "socket"), ...args], { env, encoding: "utf8" });
after(() => {
  tmux("kill-server");
  server.stop();
  rmSync(home, { recursive: true, force: true });
});

async function screenOnceIt(session, holds) {
  let screen;
  for (let tries = 0; tries < 400; tries++, await sleep(50)) {
    screen = tmux("capture-pane", "-p", "-t", session);
    if (holds(screen)) return screen;
  }
  assert.fail(`w3m never got there:\n${screen}`);
}

for (const game of GAMES) {
  test(`${game.slug}: in w3m`, async () => {
    const { path, presses } = sample(game);
    tmux("new-session", "-d", "-s", game.slug, "-x", "80", "-y", "300", "w3m", "-o", "show_cookie=0", server.url + path);
    const keys = (...sent) => tmux("send-keys", "-t", game.slug, ...sent);
    // w3m's GOTO command takes a fragment, and puts the cursor on the element with that id.
    const press = (id) => keys("U", "C-u", `#${id}`, "Enter", "Enter");
    const above = (screen) => screen.split("Undo Redo")[0].replace(/\d+:\d\d/, "").replace(/\(.\)/g, "");
    let screen = await screenOnceIt(game.slug, (shown) => shown.includes("Undo Redo"));
    for (const { tool, cell } of presses) {
      if (tool) press(`tool-${tool}`);
      press(cell);
      screen = await screenOnceIt(game.slug, (shown) => shown.includes("Undo Redo") && above(shown) !== above(screen));
    }
    await screenOnceIt(game.slug, (shown) => /Solved in \d+/.test(shown) && !shown.includes("Nothing is saved"));
  });
}
