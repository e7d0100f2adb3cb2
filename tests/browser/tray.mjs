// On a phone some tools are in a tray, which More opens.

/** Gives a control back, with the tray opened first if the control is out of sight in there. */
export async function reached(control) {
  const isInTray = await control.evaluate((element) => {
    const holder = element.closest(".tray, .spare");
    return holder !== null && getComputedStyle(holder).clipPath !== "none";
  });
  if (isInTray) await control.page().click("#tools .more");
  return control;
}

/** Takes a tool in hand, from the row or from the tray. A game may have none. */
export async function reachTool(page, tool) {
  if (tool) await (await reached(page.locator(`#tool-${tool}`))).check();
}
