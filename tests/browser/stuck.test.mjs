// Screenshots of our own boards, sent back through the page for someone who is stuck.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible } from "./accessible.mjs";
import {
  DESKTOP,
  PHONE,
  answered,
  button,
  cell,
  check,
  load,
  marked,
  startSite,
} from "./harness.mjs";

const site = await startSite();
after(site.stop);

const BOARD = "/cats/p/1QyNIE3cBLt4nUkvL90gngAA";
const regions = (puzzle) => check("cats", puzzle).puzzle.rows;
const file = (buffer) => ({ name: "screenshot", mimeType: "image/png", buffer });

async function screenshot(device, options) {
  const page = await site.open(BOARD, device);
  await answered(page, () => cell(page, "F5").click());
  await answered(page, () => cell(page, "B2").click({ button: "right" }));
  await page.evaluate(() => document.activeElement.blur());
  return page.screenshot({ animations: "disabled", ...options });
}

test("a screenshot of our own page is read, light or dark, as PNG or JPEG", async () => {
  for (const [device, options] of [
    [DESKTOP, {}],
    [
      { ...DESKTOP, colorScheme: "dark" },
      { type: "jpeg", quality: 60 },
    ],
    [{ ...PHONE, deviceScaleFactor: 3, colorScheme: "dark" }, {}],
    [
      { ...PHONE, deviceScaleFactor: 2 },
      { type: "jpeg", quality: 60 },
    ],
  ]) {
    const report = check("cats", await screenshot(device, options));
    assert.deepEqual(report.puzzle.rows, regions(site.url + BOARD));
    assert.deepEqual(report.marks.cats, ["F5"]);
    assert.ok(report.marks.crosses.includes("B2"));
  }
});

test("it is three taps from Home to a hint, and one more with no script", async () => {
  const picture = file(await screenshot({ ...PHONE, deviceScaleFactor: 2 }));
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open("/", { ...PHONE, javaScriptEnabled });
    await load(page, () => page.getByRole("link", { name: /Stuck on a Queens/ }).click());
    if (javaScriptEnabled) await assertAccessible(page);
    await page.setInputFiles("#picture", picture);
    if (!javaScriptEnabled) await button(page, "Read the picture").click();
    await page.waitForURL(/cats\/p\//);
    assert.equal(await marked(page, "cat"), "F5");
    assert.ok(await button(page, "Hint").isVisible());
  }
});

test("a picture is pasted, or dropped as WebP", async () => {
  const bytes = [...(await screenshot(DESKTOP))];
  for (const way of ["paste", "drop"]) {
    const page = await site.open("/cats/make?stuck", DESKTOP);
    await page.evaluate(
      async ([bytes, way]) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const canvas = new OffscreenCanvas(picture.width, picture.height);
        canvas.getContext("2d").drawImage(picture, 0, 0);
        const blob = await canvas.convertToBlob({
          type: way === "drop" ? "image/webp" : "image/png",
          quality: 0.8,
        });
        const data = new DataTransfer();
        data.items.add(new File([blob], "picture"));
        const options = { clipboardData: data, dataTransfer: data, bubbles: true };
        document.body.dispatchEvent(
          new (way === "drop" ? DragEvent : ClipboardEvent)(way, options),
        );
      },
      [bytes, way],
    );
    await page.waitForURL(/cats\/p\//);
    assert.equal(await marked(page, "cat"), "F5");
  }
});

test("a file past the limit is refused on the page, with the script and without", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open("/cats/make?stuck", { ...DESKTOP, javaScriptEnabled });
    await page.setInputFiles("#picture", file(Buffer.alloc(14 << 20)));
    if (!javaScriptEnabled) await button(page, "Read the picture").click();
    await page.locator("main :is(.error, #status)", { hasText: "larger than 10 MB" }).waitFor();
  }
});
