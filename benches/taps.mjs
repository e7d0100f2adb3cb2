// How far the page trails the hand: 40 taps, 100 ms apart, on a 25×25 Network over a 200 ms link.
// Usage: PAWZLES_BINARY=target/release/pawzles node benches/taps.mjs

import { chromium } from "../tests/browser/node_modules/playwright-core/index.mjs";
import { installed, sample, startServer } from "../tests/browser/harness.mjs";

const [TAPS, GAP_MS, ROUND_TRIP_MS, RUNS] = [40, 100, 200, 5];

/** Runs in the page. Gives the time from the last tap until the page has drawn the answer to it. */
async function tap([taps, gapMs]) {
  const turnable = "button[name=cell]:not([aria-label^=cross], [aria-label^=blank])";
  const tiles = [...document.querySelectorAll(turnable)].filter((_, index) => index % 7 === 0);
  const started = performance.now();
  for (let index = 0; index < taps; index++) {
    await new Promise((resume) => setTimeout(resume, started + index * gapMs - performance.now()));
    tiles[index].click();
  }
  while (document.querySelector("#board [name=rev]").value !== String(taps)) {
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - started - (taps - 1) * gapMs;
}

const server = await startServer();
const browser = await chromium.launch({ executablePath: installed("chromium") });
try {
  const { path } = sample({ slug: "network", order: ["--size", "25"], presses: () => [] });
  console.log("| Behind after the last tap | In round trips | Requests | Median reply | Page |");
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const whole = (await (await page.goto(server.url + path)).body()).length;
    const link = await page.context().newCDPSession(page);
    const conditions = { offline: false, downloadThroughput: -1, uploadThroughput: -1 };
    await link.send("Network.enable");
    await link.send("Network.emulateNetworkConditions", { ...conditions, latency: ROUND_TRIP_MS });
    const replies = [];
    page.on("response", (reply) => reply.ok() && replies.push(reply.body()));
    const behindMs = await page.evaluate(tap, [TAPS, GAP_MS]);
    const sizes = (await Promise.all(replies)).map(({ length }) => length).sort((a, b) => a - b);
    const kb = (bytes) => `${Math.round(bytes / 1000)} KB`;
    const figures = [`${Math.round(behindMs)} ms`, (behindMs / ROUND_TRIP_MS).toFixed(1)];
    console.log(
      `| ${[...figures, sizes.length, kb(sizes[sizes.length >> 1]), kb(whole)].join(" | ")} |`,
    );
    await page.close();
  }
} finally {
  await browser.close();
  server.stop();
}
