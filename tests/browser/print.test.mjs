// Worksheets, printed to PDF and read back with Poppler and ZBar.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible } from "./accessible.mjs";
import { PHONE, pawzles, startSite } from "./harness.mjs";

const site = await startSite();
// With PAWZLES_PDFS set to a folder, the sheets stay there to be looked at.
const folder = process.env.PAWZLES_PDFS ?? mkdtempSync(join(tmpdir(), "pawzles-"));
after(site.stop);
after(() => process.env.PAWZLES_PDFS || rmSync(folder, { recursive: true }));

const run = (...args) =>
  execFileSync(args[0], args.slice(1), { encoding: "latin1", stdio: "pipe" });

/** Each is a game, the options of `generate`, the sheet's query, and its pages of puzzles. */
const SHEETS = [
  ["cats", "--count 12 --size 8 --difficulty easy", "", 2],
  ["cats", "--count 4 --size 12 --difficulty easy", "", 1],
  ["cats", "--count 2 --size 9 --difficulty easy", "?large=on", 2],
  ["network", "--count 6 --size 5x5 --mode classic", "", 1],
  ["network", "--size 25x25 --mode torus", "", 1],
  ["logic", "--count 4 --size 4x4 --difficulty medium", "", 2],
  ["logic", "--size 5x5 --difficulty medium", "", 1],
  ["dogbunny", "--count 2 --size 6 --difficulty easy", "", 1],
];

for (const [game, order] of [
  ["logic", "--count 6 --size 4x5 --difficulty medium"],
  ["dogbunny", "--count 6 --size 8 --difficulty easy"],
])
  test(`${game}: in large print, each puzzle has its number on its own page`, async () => {
    const page = await site.open(`/${game}/print/${codesOf(game, order)}?large=on&key=off`);
    const path = join(folder, `large-${game}.pdf`);
    await page.pdf({ path, format: "Letter" });
    const printed = run("pdftotext", path, "-").split("\f").slice(0, -1);
    assert.equal(printed.filter((text) => text.includes("Stuck?")).length, 6);
    for (const text of printed) assert.equal(text.includes("Stuck?"), text.includes("Pawzles:"));
  });

function codesOf(game, order) {
  const puzzles = pawzles(["generate", game, "--seed", "print", ...order.split(" ")]);
  const reports = pawzles(["check", game, "--lines", "--json"], puzzles).trim().split("\n");
  return reports.map((report) => JSON.parse(report).path.split("/").pop()).join(".");
}

for (const [nth, [game, order, query, pages]] of SHEETS.entries())
  test(`${game} ${order}${query}: ${pages} pages and the key, on A4 and Letter`, async () => {
    const sheet = `/${game}/print/${codesOf(game, order)}${query}`;
    const page = await site.open(sheet, { colorScheme: "dark" });
    const path = join(folder, `${nth}-${game}.pdf`);
    for (const format of ["Letter", "A4"]) {
      await page.pdf({ path, format, printBackground: true });
      const printed = run("pdftotext", path, "-").split("\f").slice(0, -1);
      const starts = printed.map((text) => text.match(/Pawzles|The key|$/)[0]);
      assert.deepEqual(starts, [...Array(pages).fill("Pawzles"), "The key"], format);
    }
    // No colour, little ink, and codes that lead to the puzzles.
    run("pdftoppm", "-r", "200", "-singlefile", path, path);
    const pixels = readFileSync(`${path}.ppm`).subarray(-3 * 1600 * 2300);
    let ink = 0;
    for (let at = 0; at < pixels.length; at += 3) {
      ink += 255 - pixels[at];
      if (Math.abs(pixels[at] - pixels[at + 2]) > 8) assert.fail("there is colour");
    }
    assert.ok(ink / 255 < 0.1 * (pixels.length / 3));
    const links = await page.locator(".paper:first-child a").allTextContents();
    const scanned = run("zbarimg", "--raw", "-q", "-Sdisable", "-Sqr.enable", `${path}.ppm`);
    assert.deepEqual(scanned.trim().split("\n").sort(), links.sort());
  });

test("the form and the sheet fit a phone and pass axe", async () => {
  for (const path of ["/logic/print", "/logic/print?count=2", "/cats/print?count=6&large=on"]) {
    const page = await site.open(path, { ...PHONE, colorScheme: "dark" });
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
});
