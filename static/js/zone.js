// Offers the browser's own time zone, as one button.

import { byId } from "./page.js";

export function offerZone() {
  const form = byId("zone-offer");
  const field = form?.querySelector("input");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!form || !field || !zone || zone === field.value || /(UTC|Unknown)$/.test(zone)) return;

  const button = document.createElement("button");
  button.className = "button";
  button.textContent = `Use my time zone, ${zone.replace(/.*\//, "").replace(/_/g, " ")}`;
  const setting = /** @type {HTMLInputElement | null} */ (byId("zone"));
  if (setting) {
    // Among the settings it saves them all, so that other changes are not lost. Enter in the
    // field presses a form's first submit button, which this must not be.
    button.type = "button";
    button.addEventListener("click", () => {
      setting.value = zone;
      setting.form?.submit();
    });
    byId("your-day")?.append(button);
  } else {
    field.value = zone;
    form.append(button);
    form.hidden = false;
  }
}
