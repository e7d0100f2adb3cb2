// Offers the browser's own time zone, as one button.

import { byId } from "./page.js";

/**
 * Browsers still report these zones by their former names.
 * @type {Record<string, string>}
 */
const RENAMED = {
  Asmera: "Asmara",
  Calcutta: "Kolkata",
  Faeroe: "Faroe",
  Godthab: "Nuuk",
  Katmandu: "Kathmandu",
  Kiev: "Kyiv",
  Rangoon: "Yangon",
  Saigon: "Ho_Chi_Minh",
};

/** @param {string} zone */
function cityOf(zone) {
  const city = zone.replace(/.*\//, "");
  return (RENAMED[city] ?? city).replace(/_/g, " ");
}

export function offerZone() {
  const form = byId("zone-offer");
  const field = form?.querySelector("input");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!form || !field || !zone || /(UTC|Unknown)$/.test(zone)) return;
  if (cityOf(zone) === cityOf(field.value)) return;

  const button = document.createElement("button");
  button.className = "button";
  button.textContent = `Use my time zone, ${cityOf(zone)}`;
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
