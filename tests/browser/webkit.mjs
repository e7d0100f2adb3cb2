// Debian's WebKitGTK on a screen of its own, through plain WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const KEYS = {
  Tab: "\ue004",
  Enter: "\ue006",
  Shift: "\ue008",
  Space: " ",
  ArrowLeft: "\ue012",
  ArrowUp: "\ue013",
  ArrowRight: "\ue014",
  ArrowDown: "\ue015",
};
const PATIENCE_MS = 30000;

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

async function until(isReady, what) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isReady()); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`);
  }
}

export async function startWebKit() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(createInterface(screen.stdout), "line");
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), "pawzles-webkit-"))];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${display}`,
    NO_AT_BRIDGE: "1",
    // There is no graphics card.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const quit = () => {
    for (const program of [driver, screen]) program.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };

  let address = `http://127.0.0.1:${port}`;
  const ask = async (path, body, method = "POST") => {
    const signal = AbortSignal.timeout(2 * PATIENCE_MS);
    const response = await fetch(address + path, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await until(() => ask("/status", undefined, "GET").catch(() => false), "WebKitWebDriver");
    address += `/session/${(await ask("/session", { capabilities: {} })).sessionId}`;
    await ask("/window/rect", { width: 1200, height: 900 });
  } catch (error) {
    quit();
    throw error;
  }

  const evaluate = (action, ...args) =>
    ask("/execute/sync", { script: `return (${action})(...arguments)`, args });
  return {
    evaluate,
    goto: (url) => ask("/url", { url }),
    waitFor: (isReady, ...args) => until(() => evaluate(isReady, ...args), `${isReady} of ${args}`),

    /** Clicks the middle of an element, whatever lies there. */
    async click(selector, nth = 0) {
      const point = await evaluate(
        (wanted, index) => {
          const box = document.querySelectorAll(wanted)[index].getBoundingClientRect();
          return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
        },
        selector,
        nth,
      );
      const presses = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [{ type: "pointerMove", duration: 0, ...point }, ...presses];
      await ask("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },

    /** Takes a key as Playwright names it, such as `Shift+Tab`. */
    async press(chord) {
      const keys = chord.split("+").map((key) => KEYS[key] ?? key);
      const strokes = (type) => keys.map((value) => ({ type, value }));
      const actions = [...strokes("keyDown"), ...strokes("keyUp").reverse()];
      await ask("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },

    stop: () => ask("", undefined, "DELETE").finally(quit),
  };
}
