// A careless player on a phone, and a careful twin. The twin makes each move that the player means,
// once, by the plain forms, so the two must always have the same game.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { PHONE } from "../harness.mjs";
import { startLink } from "./link.mjs";
import { installProbe } from "./probe.mjs";

const HELP = /^(hint|explain|apply|check)$/;
const BROWSER_NOISE = /^Failed to load|^Transition was/;
/** Two taps on one spot that are this far apart are both meant. */
const DELIBERATE_MS = 450;

/** Gives a page whose `probe.copy` is the scene, and the scene's path. */
async function begin(site, link, scene, screen) {
  const page = await site.open("about:blank", { ...screen, baseURL: link.url });
  await page.context().addInitScript(installProbe);
  await page.goto("/robots.txt");
  const path = await page.evaluate(async ({ path, firstForm }) => {
    await probe.open(path);
    if (firstForm) await probe.submit(firstForm);
    return probe.copy.querySelector("#board, #draft").getAttribute("action");
  }, scene);
  return { page, path };
}

export class Player {
  /** What has been typed in each box and not sent. */
  typed = {};
  ticked = new Set();
  isSolved = false;
  #lastTap = { x: 0, y: 0, at: 0 };

  static async start(site, scene) {
    const player = Object.assign(new Player(), { scene });
    const links = [0, 1].map(() => startLink(site.url, scene.refusesCookies));
    [player.link, player.twinLink] = await Promise.all(links);
    const [own, twin] = await Promise.all([
      begin(site, player.link, scene, PHONE),
      begin(site, player.twinLink, scene),
    ]);
    [player.page, player.twin] = [own.page, twin.page];
    // An iPhone never asks before it leaves a page.
    player.page.on("dialog", (dialog) => dialog.accept());
    await player.page.goto(own.path);
    player.device = await player.page.context().newCDPSession(player.page);
    return player;
  }

  async stop() {
    await Promise.all([this.page, this.twin].map((page) => page.context().close()));
    for (const link of [this.link, this.twinLink]) link.stop();
  }

  /** One of the controls that `probe.find` gives, chosen by `nth`, from 0 up to 1. */
  async find(selector, nth, options) {
    const found = await this.findAll(selector, { ...options, nth });
    return found[Math.floor(nth * found.length)];
  }

  findAll(selector, options) {
    return this.page.evaluate((values) => probe.find(...values), [selector, options]);
  }

  /** Events carry their own times, so that a gesture is as quick on any machine. */
  touch(type, at, point) {
    const touchPoints = point ? [{ x: point.x, y: point.y }] : [];
    return this.device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints,
      timestamp: at / 1000,
    });
  }

  async tap(point, { isEcho } = {}) {
    const last = this.#lastTap;
    const isNear = Math.hypot(point.x - last.x, point.y - last.y) < 50;
    if (isNear && !isEcho) await sleep(Math.max(0, last.at + DELIBERATE_MS - Date.now()));
    const at = isEcho ? last.at + 150 : Date.now();
    this.#lastTap = { ...point, at };
    const clicks = await this.page.evaluate(() => probe.clicks);
    await this.touch("touchStart", at, point);
    await this.touch("touchEnd", at + 1);
    // A browser may make no click of a tap, which the next check will show.
    await this.page.evaluate((before) => probe.until(() => probe.clicks !== before, 1000), clicks);
  }

  /** Moves a finger along a line, a frame for each part of it. */
  async stroke(from, to, parts) {
    const at = Date.now() - 16 * parts;
    await this.touch("touchStart", at, from);
    for (let part = 1; part <= parts; part++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * part) / parts;
      await this.touch("touchMove", at + 16 * part, { x: along("x"), y: along("y") });
    }
    await this.touch("touchEnd", at + 16 * parts + 1);
    this.#lastTap = { ...to, at: Date.now() };
  }

  /** Has the twin make a move, with the tool that the player holds. */
  async mean(fields) {
    const tools = await this.page.evaluate(() => probe.tools());
    this.isSolved = await this.twin.evaluate((all) => probe.submit(all), [...tools, ...fields]);
  }

  release() {
    return this.page.evaluate(() => probe.releaseReplies());
  }

  async settle() {
    this.link.outage = null;
    await this.release();
    const isQuiet = await this.page.evaluate(() => probe.until(probe.isQuiet));
    if (!isQuiet) throw new Error("The page never stops sending.");
  }

  /** The four things that must hold whenever all is quiet. */
  async check() {
    await this.settle();
    const { shown, saved, trouble, boxes, ticks } = await this.page.evaluate(async () => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      return {
        shown: probe.state(document),
        saved: await probe.savedState(),
        trouble: all("#trouble")[0].textContent,
        boxes: Object.fromEntries(all("input[id]").map(({ id, value }) => [id, value])),
        ticks: all("[name=mark]:checked").map(({ value }) => value),
      };
    });
    const meant = await this.twin.evaluate(() => probe.state(probe.copy));
    const helps = ({ posts }) =>
      new Set(posts.filter((post) => HELP.test(post.get("action"))).map(nameOfHelp));

    const exceptions = this.page.errors.filter((error) => !BROWSER_NOISE.test(error));
    same(
      [...exceptions, ...(trouble.match(/.*went wrong.*/) ?? [])],
      [],
      "The script has stopped.",
    );
    same([...helps(this.link)], [...helps(this.twinLink)], "Help was not as it was asked for.");
    same(shown, saved, "The page does not show what is saved.");
    same(saved, meant, "What has acted is not what was meant.");
    for (const [id, words] of Object.entries(this.typed)) same(boxes[id], words, "Words are gone.");
    same(ticks.sort(), [...this.ticked].sort(), "Ticks are gone.");
  }
}

/** Help counts once in a position, however often its request is sent. */
const nameOfHelp = (post) => `${post.get("action")} at revision ${post.get("rev")}`;

function same(actual, expected, fault) {
  if (isDeepStrictEqual(actual, expected)) return;
  const [is, shouldBe] = [actual, expected].map((value) => JSON.stringify(value));
  throw new Error(`${fault}\n  is:        ${is}\n  should be: ${shouldBe}`);
}
