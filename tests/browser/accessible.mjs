// axe-core's WCAG 2.2 A and AA rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { DESKTOP, PHONE } from "./harness.mjs";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** The options of the two pages that are scanned: a phone in the light theme, and a dark desktop. */
export const LOOKS = [
  { ...PHONE, colorScheme: "light", reducedMotion: "reduce" },
  { ...DESKTOP, colorScheme: "dark", reducedMotion: "reduce" },
];

export async function assertAccessible(page, state = "") {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const { faults, overflow } = await page.evaluate(async (values) => {
    scrollTo(0, 0);
    // Describing the nodes that pass, and handing them over, would take most of the time.
    const found = await window.axe.run({
      runOnly: { type: "tag", values },
      resultTypes: ["violations"],
    });
    const { scrollWidth, clientWidth } = document.documentElement;
    return {
      faults: found.violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
      ),
      overflow: scrollWidth - clientWidth,
    };
  }, TAGS);
  assert.deepEqual(faults, [], `${page.url()} ${state}`);
  assert.equal(overflow, 0, `${page.url()} ${state} scrolls sideways`);
}
