// A server and a real Chromium for the tests in this folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { afterEach } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY =
  process.env.PAWZLES_BINARY ??
  fileURLToPath(new URL("../../target/debug/pawzles", import.meta.url));

/** A 5×5 whose cats go on B1, D2, A3, E4 and C5. */
export const CATS_BOARD = "/cats/p/1Kya2lyt1FIA";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 340 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** The games of the binary's registry, in its order. Each has a rules page in the sitemap. */
async function registeredGames() {
  const server = await startServer();
  const sitemap = await html(`${server.url}/sitemap.xml`).finally(server.stop);
  const slugs = [...sitemap.matchAll(/:\d+\/(\w+)\/rules</g)].map(([, slug]) => slug);
  assert.ok(slugs.length, `no game in the sitemap: ${sitemap}`);
  return slugs;
}

/**
 * Each game needs a module in games/. It exports `order`, the options of `generate` for a small
 * puzzle, and `presses(report)`, the list of `{ tool, cell }` that solves the puzzle of a report.
 * GAME=cats narrows the list to one.
 */
export const GAMES = await Promise.all(
  (await registeredGames())
    .filter((slug) => (process.env.GAME ?? slug) === slug)
    .map(async (slug) => ({ slug, ...(await import(`./games/${slug}.mjs`)) })),
);

/**
 * One side of a matrix of tests: all of `cases` or, with PAWZLES_MATRIX=sample, the one whose turn
 * it is. Callers count `turn` up along the other side, so that a sample still has some of each.
 */
export const inTurn = (cases, turn) =>
  process.env.PAWZLES_MATRIX === "sample" ? [cases[turn % cases.length]] : cases;

export const pawzles = (args, input) => execFileSync(BINARY, args, { input, encoding: "utf8" });
export const check = (slug, puzzle) => JSON.parse(pawzles(["check", slug, "--json"], puzzle));

/** A small seeded puzzle: its report, with the presses that solve it. */
export function sample(game, seed = "browser") {
  const report = check(game.slug, pawzles(["generate", game.slug, "--seed", seed, ...game.order]));
  return { ...report, presses: game.presses(report) };
}

export async function startServer() {
  const folder = mkdtempSync(join(tmpdir(), "pawzles-"));
  const args = [
    "serve",
    "--listen",
    "127.0.0.1:0",
    "--log",
    "warn",
    "--no-rate-limit",
    "--database",
    `sqlite://${folder}/site.db`,
  ];
  const server = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(server.stdout), "line");
  const stop = () => {
    server.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  };
  return { url: line.match(/http:\S+/)[0], stop };
}

/** Chromium heeds only the last list of these, so Playwright's own are repeated. */
const DISABLED_FEATURES = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  // Each new window would load these pages of the browser's own, at half a second of CPU.
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxPopup",
];

/** The path of a program. */
export const installed = (name) =>
  process.env.PATH.split(delimiter)
    .map((dir) => join(dir, name))
    .find(existsSync);

/** A server and a browser for the tests of one file. `launchOptions` are Playwright's. */
export async function startSite(launchOptions = {}) {
  const server = await startServer();
  const browser = await chromium.launch({
    executablePath: installed("chromium"),
    args: ["--disable-gpu", "--disable-quic", `--disable-features=${DISABLED_FEATURES}`],
    ...launchOptions,
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  return {
    url: server.url,
    /** A page of a new visitor. `page.errors` collects what its console complains of. */
    async open(path, options = {}) {
      const page = await (
        await browser.newContext({ baseURL: server.url, ...DESKTOP, ...options })
      ).newPage();
      page.setDefaultTimeout(20000);
      page.errors = [];
      page.on(
        "console",
        (message) => message.type() === "error" && page.errors.push(message.text()),
      );
      page.on("pageerror", (error) => page.errors.push(error.message));
      await page.goto(path);
      return page;
    },
    async stop() {
      await browser.close();
      server.stop();
    },
  };
}

/** A page's HTML, after posting `fields` if there are any. No connection is kept to go stale. */
export async function html(url, fields, headers) {
  const form = fields && { method: "POST", body: new URLSearchParams(fields) };
  return (await fetch(url, { headers: { connection: "close", ...headers }, ...form })).text();
}

export const cell = (page, value) => page.locator(`button[name=cell][value="${value}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
/** A control of the board's page, with the menu opened if it is in there. */
export async function tool(page, name) {
  if (!(await button(page, name).count())) await page.click("#menu > summary");
  return button(page, name);
}

export async function assertInView(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const screen = page.viewportSize();
  const fits = x >= 0 && y >= 0 && x + width <= screen.width + 1 && y + height <= screen.height + 1;
  assert.ok(fits, `${selector} is at ${[x, y, width, height]}`);
}

export const focused = (page) => page.evaluate(() => document.activeElement.id);

/** Does something that loads a page, with JavaScript off, and waits for that page. */
export async function load(page, action) {
  await Promise.all([page.waitForEvent("load"), action()]);
}

/** Does something that the script sends, and waits until the answer has been spoken. */
export async function answered(page, action) {
  const before = await page.locator("#live").textContent();
  await action();
  await page.waitForFunction(
    (text) => document.getElementById("live").textContent !== text,
    before,
  );
  return (await page.locator("#live").textContent()).trim();
}

export async function pickTool(page, tool) {
  if (tool) await page.locator(`input[name=tool][value="${tool}"]`).check();
}

export async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The ids of the cells whose labels begin with `state`. */
export const marked = (page, state) =>
  page
    .locator(`button[aria-label^="${state},"]`)
    .evaluateAll((cells) => cells.map((each) => each.id).join(" "));

/** Every cell's mark as it is drawn, previews included. */
export const drawn = (page) =>
  page
    .locator("#board [data-v]")
    .evaluateAll((cells) => cells.map((each) => each.dataset.v).join(""));

export const revision = (page, number) =>
  page.waitForSelector(`#board [name=rev][value="${number}"]`, { state: "attached" });

/** A list that gains the fields of each form that the page posts. */
export function recordPosts(page) {
  const posts = [];
  page.on(
    "request",
    (request) => request.method() === "POST" && posts.push(new URLSearchParams(request.postData())),
  );
  return posts;
}

/** Gives a function that sends the browser one touch event, such as `touch("touchStart", { x, y })`. */
export async function finger(page) {
  const device = await page.context().newCDPSession(page);
  let timestamp;
  return (type, ...touchPoints) => {
    // A frame apart by their own stamps, so that a drag is as quick on any machine.
    timestamp = type === "touchStart" ? Date.now() / 1000 : timestamp + 0.016;
    return device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  };
}

/** Runs in the page: the key that brings the focus one step nearer to a cell: arrows within its grid, else Tab. */
export const keyToward = (value) => {
  const [here, there] = [
    document.activeElement,
    document.querySelector(`button[name=cell][value="${value}"]`),
  ];
  if (here === there) return null;
  const table = there.closest("table");
  if (!table || table !== here.closest("table")) {
    return here.compareDocumentPosition(there) & Node.DOCUMENT_POSITION_FOLLOWING
      ? "Tab"
      : "Shift+Tab";
  }
  const [a, b] = [here, there].map((button) => button.getBoundingClientRect());
  if (Math.abs(a.top - b.top) > 5) return a.top < b.top ? "ArrowDown" : "ArrowUp";
  return a.left < b.left ? "ArrowRight" : "ArrowLeft";
};

/** A tap that carries its own time, so that a double tap is one on any machine. */
export async function tapAt(page, point, at = Date.now()) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: at / 1000 });
  await touch("touchStart", [point]);
  await touch("touchEnd", []);
}
