// Every game is solved in w3m and in lynx, run in a terminal of tmux's, by pressing its cell buttons.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { GAMES, html, sample, startServer } from "./harness.mjs";

const server = await startServer();
const home = mkdtempSync(join(tmpdir(), "w3m-"));
const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" };
const tmux = (...args) =>
  execFileSync("tmux", ["-S", join(home, "socket"), ...args], { env, encoding: "utf8" });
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
  assert.fail(`The browser never got there:\n${screen}`);
}

/** Where a control comes among a page's links and controls, from 1, as w3m counts them. */
function ordinal(page, id) {
  const controls = page.match(/<(a [^>]*href=|button|input|textarea)[^>]*>/g);
  return 1 + controls.findIndex((tag) => tag.includes(` id="${id}"`));
}

for (const game of GAMES) {
  test(`${game.slug}: in w3m`, async () => {
    const { path, presses } = sample(game);
    const options = ["-o", "show_cookie=0", "-o", "vi_prec_num=1"];
    tmux(
      "new-session",
      "-d",
      "-s",
      game.slug,
      "-x",
      "80",
      "-y",
      "400",
      "w3m",
      ...options,
      server.url + path,
    );
    // A second player makes the same moves, to learn where each control is and what should be shown.
    const agent = { "user-agent": "w3m" };
    let page = await html(server.url + path, undefined, agent);
    const press = (id) => tmux("send-keys", "-t", game.slug, "-l", `${ordinal(page, id)}[\r`);
    let screen = await screenOnceIt(game.slug, (shown) => shown.includes("Undo Redo"));
    assert.doesNotMatch(screen, /\[ \]/, "a tick box is showing");
    for (const { tool, cell } of presses) {
      if (tool) press(`tool-${tool}`);
      press(cell);
      const action = page
        .match(/<form id="board"[^>]* action="([^"]*)"/)[1]
        .replaceAll("&amp;", "&");
      page = await html(server.url + action, { cell, ...(tool && { tool }) }, agent);
      // Only a visitor with no session gets this field. By now w3m has one.
      page = page.replace(/<input [^>]*name="nonce"[^>]*>/g, "");
      const status = page.match(/id="status">([^<]*)/)[1].replace(/^Solved in .*/, "Solved in");
      const before = screen;
      screen = await screenOnceIt(
        game.slug,
        (shown) => shown !== before && shown.replace(/\s+/g, " ").includes(status),
      );
    }
    // The status is painted before the rest of the page.
    screen = await screenOnceIt(game.slug, (shown) => shown.includes("Solved!"));
    assert.doesNotMatch(screen, /Nothing is saved/);
  });
}

for (const game of GAMES) {
  test(`${game.slug}: in lynx, in the layout for listening`, async () => {
    const { path, presses } = sample(game);
    const [session, settings] = [`lynx-${game.slug}`, join(home, "lynx.cfg")];
    // Its notes are shown for no time, but an alert would stay on the screen and fail the test.
    const lines = [
      "DEFAULT_KEYPAD_MODE:LINKS_AND_FIELDS_ARE_NUMBERED",
      "INFOSECS:0",
      "MESSAGESECS:0",
      "ALERTSECS:60",
    ];
    writeFileSync(settings, lines.join("\n") + "\n");
    const options = [`-cfg=${settings}`, "-accept_all_cookies", "-tna", "-display_charset=utf-8"];
    tmux(
      "new-session",
      "-d",
      "-s",
      session,
      "-x",
      "160",
      "-y",
      "400",
      "lynx",
      ...options,
      server.url + path,
    );
    const press = (number) => tmux("send-keys", "-t", session, "-l", `${number}g\r\r`);
    await screenOnceIt(session, (shown) => shown.includes("[1]Layout for listening"));
    press(1);
    let screen = await screenOnceIt(session, (shown) =>
      /Standard layout[^]*Show solution/.test(shown),
    );
    const tools = [...(await html(server.url + path)).matchAll(/name="tool" value="(\w+)"/g)].map(
      ([, key]) => key,
    );
    const numberOf = (value) => screen.match(new RegExp(`\\(\\[(\\d+)\\]${value}\\)`))[1];
    for (const { tool, cell } of presses) {
      // The tools come just before Undo.
      if (tool) press(numberOf("undo") - tools.length + tools.indexOf(tool));
      press(numberOf(cell));
      const top = (text) => text.slice(0, text.indexOf("Command"));
      const before = top(screen);
      screen = await screenOnceIt(
        session,
        (shown) => top(shown) !== before && /Standard layout[^]*Restart/.test(shown),
      );
    }
    assert.match(screen, /Solved in/);
  });
}
