// The stylesheet that is served means what its source files do.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { GAMES, html, startSite } from "./harness.mjs";

const site = await startSite();
after(site.stop);

const FOLDER = new URL("../../static/css/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");

/** Runs in the page: each rule as Chromium has understood it. */
function parsedRules(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  // Values with `var()` are kept as they were written, so spaces that mean nothing are evened out.
  const even = (text) =>
    text
      .replace(/\s+/g, " ")
      .replace(/ ?([,/*]) ?/g, "$1")
      .replace(/\( /g, "(")
      .replace(/ \)/g, ")")
      .replace(/: /g, ":");
  const picture = /url\((?:"(?:\\.|[^"\\])*"|'[^']*'|[^"')]*)\)/g;
  return [...sheet.cssRules].map((rule) => even(rule.cssText.replace(picture, "url()")));
}

const BOARDS = GAMES.map(({ slug }) => [
  `/${slug}/levels/1`,
  new RegExp(`^(pages/|games/(?!${slug}))`),
]);

const ONLY_IN_PLAY = /^(board\/|games\/(logic-lights|logic-play|dogbunny-moves))/;

for (const [path, leftOut] of [["/help", ONLY_IN_PLAY], ...BOARDS])
  test(`${path}: minifying changes no rule of the stylesheet, and its pictures are inside it`, async () => {
    const imports = [...read("index.css").matchAll(/@import "(.*)";/g)].map(([, name]) => name);
    const games = readdirSync(new URL("games", FOLDER)).map((name) => `games/${name}`);
    const parts = [...imports, ...games.sort(), "print.css"].filter((name) => !leftOut.test(name));
    const source = parts.map(read).join("");
    const page = await site.open(path);
    const served = await html(site.url + (await page.getAttribute("[rel=stylesheet]", "href")));
    const rules = await page.evaluate(parsedRules, served);
    assert.ok(rules.length > 100);
    assert.deepEqual(rules, await page.evaluate(parsedRules, source));
    // A picture that is fetched when it is first needed would be missing offline.
    const pictures = [...served.matchAll(/url\((["'])(.*?)\1\)/g)].map(([, , url]) => url);
    assert.equal(pictures.length, source.split("url(").length - 1);
    for (const url of pictures) {
      assert.match(url, /^data:/);
      await page.evaluate((src) => Object.assign(new Image(), { src }).decode(), url);
    }
  });

test("the two copies of the dark theme are the same", () => {
  const copies = [...read("tokens.css").matchAll(/color-scheme: dark;[^}]*/g)].map(String);
  assert.equal(copies.length, 2);
  assert.equal(copies[0], copies[1]);
});
